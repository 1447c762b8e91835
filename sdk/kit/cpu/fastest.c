/* Chooses among bodies that do the same work on the same data. */
#include "cpu/task.h"

#include "tuner/trial.h"

struct entrant {
    km_cpu_task *task;
    km_body *body;
    km_rival rival;
};

static km_status time_entrant(void *opaque, uint64_t iterations, double *ns, km_error *error)
{
    const struct entrant *entrant = opaque;
    entrant->task->body = entrant->body;
    if (entrant->rival.is_cold)
        KM_TRY(km_cpu_task_evict(entrant->task, error));
    const uint64_t start_ns = km_services->now_ns();
    KM_TRY(km_cpu_task_run(entrant->task, iterations, NULL, error));
    *ns = (double)(km_services->now_ns() - start_ns);
    return KM_OK;
}

km_status km_cpu_find_fastest_body(km_cpu_task *task, km_body *const *bodies, int count,
                                   int *fastest, km_setup *setup, km_error *error)
{
    const uint64_t start_ns = km_services->now_ns();
    struct entrant best = {task, bodies[0], {time_entrant, &best, km_is_cold(task->request)}};
    *fastest = 0;
    if (count > 1)
        KM_TRY(km_rival_warm_up(&best.rival, error));
    best.rival.settling_iterations = 0; /* all share the data */
    for (int i = 1; i < count; i++) {
        struct entrant other = {task, bodies[i], best.rival}; /* the data is warm already */
        bool wins = false;
        other.rival.state = &other;
        KM_TRY(km_rival_beats(&other.rival, &best.rival, &wins, error));
        if (wins) {
            best.body = bodies[i];
            *fastest = i;
        }
    }
    km_add_setup_times(setup, 0, km_services->now_ns() - start_ns);
    return KM_OK;
}
