/* `panels` on CUDA and OpenCL: shapes the teams for k, converts, and lists the launches. */
#include "spmm/kernels.h"

#include "formats/panel_slices.h"

enum { VECTOR_BYTES = 16, SINGLE_NUMBERS = 4, TEAM_BITS = 5, FEW_PIECES = 16, GROUP_THREADS = 128 };
enum { NARROWEST_BYTES = 32, FETCHING_BYTES = 128, WIDTHS = 5 };

/* How a team covers a tile of X's columns. */
struct tiling {
    const char *kernel;
    int lane_bits;
    int columns; /* of a tile */
};

/* As panels.cl defines its kernels. */
static struct tiling tiling_for(const km_gpu_task *task, int height)
{
#define NAMES(height)                                                                              \
    {                                                                                              \
        "panels_" #height "_32", "panels_" #height "_64", "panels_" #height "_128",                \
            "panels_" #height "_256", "panels_" #height "_512", "panels_" #height "_singly"        \
    }
    static const char *const names[][WIDTHS + 1] = {NAMES(1), NAMES(2), NAMES(3)};
    const km_spmm *problem = km_spmm_of(task);
    const int64_t row_bytes = problem->k * task->value_bytes,
                  tile_bytes = KM_LESSER(row_bytes, km_choice_number(task->request, "tile"));
    if (problem->layout != KM_ROW_MAJOR)
        return (struct tiling){names[height - 1][WIDTHS], 0, SINGLE_NUMBERS};
    if (row_bytes % VECTOR_BYTES) {
        const int bits = km_lane_bits(tile_bytes / task->value_bytes, SINGLE_NUMBERS);
        return (struct tiling){names[height - 1][WIDTHS], bits, SINGLE_NUMBERS << bits};
    }
    const int width = km_lane_bits(tile_bytes, NARROWEST_BYTES);
    return (struct tiling){names[height - 1][width], height == 1 ? KM_LESSER(width, 3) : width,
                           (NARROWEST_BYTES << width) / (int)task->value_bytes};
}

static km_status add_pieces(km_gpu_task *task, const km_panel_slices *slices,
                            km_gpu_argument partials)
{
    const int64_t k = km_spmm_of(task)->k, count = slices->split_count,
                  long_count = km_move_long_splits_first(slices->splits, count, FEW_PIECES);
    const int tile_bits = km_lane_bits(KM_LESSER(k, 8), 1);
    return km_gpu_add_launch(
        task,
        (km_gpu_launch){
            "panels", "add_panel_pieces",
            long_count + km_gpu_groups_for(task, (count - long_count) << tile_bits),
            .local_bytes = km_gpu_scratch(task, 1), .groups_y = km_divide_up(k, 1 << tile_bits),
            KM_ARGUMENTS(KM_INT(count), KM_INT(long_count), KM_INT(tile_bits),
                         KM_UPLOAD(task, slices->splits, count), partials, KM_GPU_DENSE(task))});
}

/* Fetching the matrix ahead pays only where X's rows are long, and one tile covers them. */
static km_status launch(km_gpu_task *task, const km_panel_slices *slices, int height,
                        struct tiling tiling)
{
    const int64_t k = km_spmm_of(task)->k, teams = 1 << (TEAM_BITS - tiling.lane_bits);
    const int threads = KM_LESSER(task->gpu->group, GROUP_THREADS);
    const km_gpu_argument partials =
        km_gpu_upload(task, NULL, slices->buffer_rows * k, km_gpu_sum_bytes(task));
    km_gpu_add_launch(
        task,
        (km_gpu_launch){
            "panels", tiling.kernel, km_divide_up(slices->count << TEAM_BITS, threads), threads,
            .groups_y = km_divide_up(k, tiling.columns),
            KM_ARGUMENTS(KM_INT(slices->count), KM_INT(tiling.lane_bits),
                         KM_INT(k <= tiling.columns && k * task->value_bytes >= FETCHING_BYTES),
                         KM_UPLOAD(task, slices->heads, slices->count),
                         KM_UPLOAD(task, slices->rows, slices->count * teams * height),
                         KM_UPLOAD(task, slices->columns, slices->steps * teams),
                         KM_UPLOAD_VALUES(task, slices->values, slices->steps * teams * height),
                         partials, KM_GPU_DENSE(task))});
    return add_pieces(task, slices, partials);
}

static km_status build(km_gpu_task *task, km_error *error)
{
    const int height = km_option_of(task->request, "height");
    const struct tiling tiling = tiling_for(task, height);
    const int teams = 1 << (TEAM_BITS - tiling.lane_bits);
    const km_slice_shape shape = {teams, task->gpu->has_warps ? teams : 1,
                                  km_option_of(task->request, "depth"), -1};
    km_panel_slices slices;
    KM_TRY(km_panel_slices_build(&task->pool, km_spmm_of(task)->matrix, height, shape, &slices,
                                 error));
    return launch(task, &slices, height, tiling);
}

static const km_option rows = KM_INTEGER_OPTION("height", "1", 1, KM_TALLEST_PANEL,
                                                "rows of a panel, at most", "1", "2", "3");
static const km_option tile =
    KM_CHOICE_OPTION("tile", "512", KM_WORDS("32", "64", "128", "256", "512"),
                     "bytes of a row of X that a team takes, at most", "128", "512");
static const km_option depth =
    KM_INTEGER_OPTION("depth", "32", 1, 1024, "teams share a panel that has more columns", NULL);

const km_kernel km_gpu_spmm_panels = KM_GPU_SPMM(
    build, .name = "panels", .help = "rows that share their loads from X, with Y in registers",
    .options = KM_OPTIONS(&rows, &tile, &depth));
