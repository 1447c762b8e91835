/* Shares out packed CSR's chunks among as many teams as the device holds at once. */
#include "spmv/packed_csr.h"

enum {
    TEAM = 32,
    FLAG_BYTES = 128,     /* of struct team_memory, in packed_csr.cl */
    ALIGNMENT_BYTES = 16, /* that KM_VECTOR_SCRATCH may skip */
    UNIT_REGISTERS = 64 << 10,
    FEWER_THREADS = 128,
    MOST_SCHEDULES = 6
};

struct schedule {
    bool contiguous;
    int threads; /* on a unit */
};

struct grid {
    int64_t groups, teams; /* the second is of one group */
};

/* The threads that packed_csr.cl is compiled for. More would leave each too few registers. */
static int most_threads(const km_gpu_task *task)
{
    const uint32_t bytes = km_gpu_sum_bytes(task);
    return bytes == 4 ? 640 : bytes == 8 ? 512 : 320;
}

static int64_t team_bytes(const km_gpu_task *task)
{
    return FLAG_BYTES + (int64_t)KM_PACKED_CHUNK * 9 / 8 * km_gpu_sum_bytes(task);
}

static int64_t teams_that_fit_a_group(const km_gpu_task *task)
{
    return task->gpu->has_warps ? (task->gpu->local_bytes - ALIGNMENT_BYTES) / team_bytes(task) : 1;
}

/* A unit's teams form as few groups as they can. Then they work on neighbouring chunks, and share
 * lines of x in the unit's cache. */
static struct grid grid_for(const km_gpu_task *task, int64_t chunks, int threads)
{
    const km_gpu *gpu = task->gpu;
    const int64_t unit_teams = KM_LESSER(threads / TEAM, km_divide_up(chunks, gpu->units)),
                  unit_groups = km_divide_up(unit_teams, teams_that_fit_a_group(task)),
                  teams = km_divide_up(unit_teams, unit_groups);
    return (struct grid){KM_LESSER(gpu->units * unit_groups, km_divide_up(chunks, teams)), teams};
}

static km_gpu_launch launch_for(const km_gpu_task *task, const km_packed_csr *packed,
                                km_gpu_argument x, struct schedule schedule)
{
    const struct grid grid = grid_for(task, packed->chunks, schedule.threads);
    int64_t spacing = grid.teams, span = packed->chunks, step = grid.groups * grid.teams;
    if (schedule.contiguous) {
        spacing = span = km_divide_up(packed->chunks, grid.groups);
        step = grid.teams;
    }
    return (km_gpu_launch){"packed_csr",
                           km_is_scaled(km_matrix_of(task)) ? "scaled_packed_csr" : "packed_csr",
                           grid.groups,
                           (int)grid.teams * TEAM,
                           grid.teams * team_bytes(task) + ALIGNMENT_BYTES,
                           .starts_early = km_option_of(task->request, "early"),
                           .most_registers = UNIT_REGISTERS / most_threads(task) / 8 * 8,
                           KM_ARGUMENTS(KM_INT(packed->chunks), KM_INT(spacing), KM_INT(span),
                                        KM_INT(step), packed->headers, packed->records,
                                        packed->values, x, KM_GPU_OUTPUT(task), packed->carries)};
}

/* Fewer threads, in one group, leave more of the unit's cache to x. With much fewer, two groups
 * would fit a unit, and an early launch would pile its groups on the units that finish first. */
static int list_schedules(const km_gpu_task *task, int threads, struct schedule *schedules)
{
    int count = 0;
    do {
        schedules[count++] = (struct schedule){false, threads};
        schedules[count++] = (struct schedule){true, threads};
        threads = (int)KM_LESSER(threads - FEWER_THREADS, teams_that_fit_a_group(task) * TEAM);
    } while (2 * threads > most_threads(task));
    return count;
}

static void report(km_gpu_task *task, struct schedule schedule)
{
    task->setup->tuned = 1;
    km_set_detail(task->setup, "schedule=%s threads=%d",
                  schedule.contiguous ? "contiguous" : "interleaved", schedule.threads);
}

/* The trial runs on whatever x holds, which makes no difference to a GPU's time. */
static km_status add_fastest_schedule(km_gpu_task *task, const km_packed_csr *packed,
                                      km_gpu_argument x, int threads)
{
    struct schedule schedules[MOST_SCHEDULES];
    km_gpu_launch launches[MOST_SCHEDULES];
    const int count = list_schedules(task, threads, schedules);
    for (int i = 0; i < count; i++) {
        launches[i] = launch_for(task, packed, x, schedules[i]);
        report(task, schedules[i]);
        if (task->request->replay && strcmp(task->setup->detail, task->request->replay) == 0)
            return km_gpu_add_launch(task, launches[i]);
    }
    report(task, schedules[km_gpu_add_fastest_launch(task, launches, count)]);
    return task->status;
}

km_status km_schedule_packed_csr(km_gpu_task *task, const km_packed_csr *packed, km_gpu_argument x)
{
    const char *name = km_setting_named(task->request->settings, "schedule")->text;
    const struct schedule schedule = {
        strcmp(name, "contiguous") == 0,
        KM_LESSER(km_option_of(task->request, "threads"), most_threads(task))};
    if (strcmp(name, "auto") == 0)
        return add_fastest_schedule(task, packed, x, schedule.threads);
    return km_gpu_add_launch(task, launch_for(task, packed, x, schedule));
}
