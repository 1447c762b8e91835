/* `panels` on CUDA and OpenCL: shapes the teams for k, converts, and lists the launches. */
#include "spmm/kernels.h"

#include "formats/panel_slices.h"

enum { VECTOR_BYTES = 16, SINGLE_NUMBERS = 4, TEAM_BITS = 5, FEW_PIECES = 16 };

/* How a team covers a tile of X's columns. */
struct tiling {
    int numbers; /* of a vector; 1 if X's rows are not made of whole ones */
    int vectors; /* of a thread */
    int lane_bits;
};

static struct tiling tiling_for(const km_gpu_task *task)
{
    const km_spmm *problem = km_spmm_of(task);
    const int numbers = VECTOR_BYTES / (int)task->value_bytes;
    struct tiling tiling = {1, SINGLE_NUMBERS, 0};
    if (problem->layout != KM_ROW_MAJOR)
        return tiling;
    if (problem->k % numbers == 0)
        tiling = (struct tiling){numbers, km_choice_number(task->request, "vectors"), 0};
    tiling.lane_bits =
        km_lane_bits(KM_LESSER(km_divide_up(problem->k, (int64_t)tiling.numbers * tiling.vectors),
                               km_option_of(task->request, "lanes")),
                     1);
    return tiling;
}

static const char *kernel_for(int height, struct tiling tiling)
{
#define NAMES(height)                                                                              \
    {                                                                                              \
        "panels_" #height "_singly", "panels_" #height "_by_1", "panels_" #height "_by_2"          \
    }
    static const char *const names[][3] = {NAMES(1), NAMES(2), NAMES(3), NAMES(4)};
    return names[height - 1][tiling.numbers == 1 ? 0 : tiling.vectors];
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

static km_status launch(km_gpu_task *task, const km_panel_slices *slices, int height,
                        struct tiling tiling)
{
    const int64_t k = km_spmm_of(task)->k, teams = 1 << (TEAM_BITS - tiling.lane_bits),
                  turns = km_option_of(task->request, "turns");
    const km_gpu_argument partials =
        km_gpu_upload(task, NULL, slices->buffer_rows * k, km_gpu_sum_bytes(task));
    km_gpu_add_launch(
        task,
        (km_gpu_launch){
            "panels", kernel_for(height, tiling),
            km_gpu_groups_for(task, km_divide_up(slices->count, turns) << TEAM_BITS),
            .groups_y =
                km_divide_up(k, (int64_t)tiling.numbers * tiling.vectors << tiling.lane_bits),
            KM_ARGUMENTS(KM_INT(slices->count), KM_INT(turns), KM_INT(tiling.lane_bits),
                         KM_UPLOAD(task, slices->heads, slices->count),
                         KM_UPLOAD(task, slices->rows, slices->count * teams * height),
                         KM_UPLOAD(task, slices->columns, slices->steps * teams),
                         KM_UPLOAD_VALUES(task, slices->values, slices->steps * teams * height),
                         partials, KM_GPU_DENSE(task))});
    return add_pieces(task, slices, partials);
}

static km_status build(km_gpu_task *task, km_error *error)
{
    const struct tiling tiling = tiling_for(task);
    const int teams = 1 << (TEAM_BITS - tiling.lane_bits),
              height = km_option_of(task->request, "height");
    const km_slice_shape shape = {teams, task->gpu->has_warps ? teams : 1,
                                  km_option_of(task->request, "depth"), -1};
    km_panel_slices slices;
    KM_TRY(km_panel_slices_build(&task->pool, km_spmm_of(task)->matrix, height, shape, &slices,
                                 error));
    return launch(task, &slices, height, tiling);
}

static const km_option rows =
    KM_INTEGER_OPTION("height", "1", 1, KM_TALLEST_PANEL, "rows of a panel, at most", "1", "3");
static const km_option vectors =
    KM_CHOICE_OPTION("vectors", "1", KM_WORDS("1", "2"),
                     "of 16 bytes, that a thread loads from a row of X", "1", "2");
static const km_option lanes =
    KM_INTEGER_OPTION("lanes", "32", 1, 32, "threads of a team, at most", NULL);
static const km_option depth =
    KM_INTEGER_OPTION("depth", "32", 1, 1024, "teams share a panel that has more columns", NULL);
static const km_option turns =
    KM_INTEGER_OPTION("turns", "2", 1, 64, "slices for each 32 threads", NULL);

const km_kernel km_gpu_spmm_panels = KM_GPU_SPMM(
    build, .name = "panels", .help = "rows that share their loads from X, with Y in registers",
    .options = KM_OPTIONS(&rows, &vectors, &lanes, &depth, &turns));
