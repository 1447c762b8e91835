/* Measures a plan in batches: a few prepared inputs, whose cases take their rounds in turn. */
#include "runner/batches.h"

#include "os/clock.h"
#include "plan/cost.h"
#include "runner/prepare.h"
#include "runner/rounds.h"
#include "runner/stopping.h"
#include "runner/turn.h"

enum { MOST_BATCH_INPUTS = 32 };

/* Opens the inputs from `*next` on, and moves it past them. */
static km_open_inputs open_batch(km_preparer *preparer, km_arena *arena, size_t *next)
{
    const km_planned_inputs planned = preparer->runner->plan->inputs;
    km_open_inputs batch = {0};
    for (double bytes = 0;
         *next < planned.count && batch.count < MOST_BATCH_INPUTS && bytes < KM_BATCH_BYTES;
         ++*next) {
        km_open_input *input = km_prepare_input(preparer, arena, &planned.items[*next], bytes > 0);
        if (!input)
            break;
        KM_APPEND(arena, batch, input);
        bytes += input->store == KM_NO_HANDLE ? 0 : input->prepared.bytes;
    }
    return batch;
}

/* Returns false if no case was due. */
static bool measure_next_round(const km_runner *runner, km_arena *arena, km_open_inputs batch,
                               km_random *random)
{
    km_arena scratch = {0};
    const km_schedule schedule = km_schedule_round(&scratch, batch, random);
    KM_EACH(heats, schedule)
        KM_EACH(cases, *heats)
            KM_EACH(state, *cases)
                runner->notifier->progress.expected +=
                    (double)(*state)->times_us.count >= km_least_rounds((*state)->target);
    for (size_t i = 0; i < schedule.count && !km_must_stop(runner->recorder); i++) {
        km_control_sample(&runner->recorder->control);
        km_measure_round(runner, arena, schedule.items[i], random);
    }
    km_arena_free(&scratch);
    return schedule.count > 0;
}

/* No round is begun that would end beyond the budget, if it takes as long as the last. */
static void measure_batch(const km_runner *runner, km_arena *arena, km_open_inputs batch,
                          km_random *random)
{
    const double deadline_s = km_now_s() + km_start_stopping_rule(batch);
    double round_s = 0;
    for (bool busy = true; busy && !km_must_stop(runner->recorder);) {
        const double start_s = km_now_s();
        const bool spent = start_s + round_s > deadline_s;
        if (spent)
            km_end_stopping_rule(batch);
        busy = measure_next_round(runner, arena, batch, random);
        round_s = km_now_s() - start_s;
        busy = busy || (!spent && km_extend_undecided(batch));
    }
}

/* The stores go first, which makes room for the rows on a full disk. */
static void close_batch(const km_runner *runner, km_open_inputs batch)
{
    KM_EACH(input, batch)
        km_os_close((*input)->store);
    KM_EACH(input, batch) {
        km_decide_more_rounds(*input);
        KM_EACH(state, (*input)->cases)
            km_save_case(runner, state, true);
    }
}

void km_measure_plan(const km_runner *runner, uint64_t seed)
{
    const km_planned_inputs inputs = runner->plan->inputs;
    km_preparer preparer = {runner};
    km_random random = km_random_at(seed, 0);
    KM_EACH(input, inputs)
        KM_EACH(target, input->targets)
            runner->notifier->progress.expected +=
                (*target)->status == KM_OK ? km_least_rounds(*target) : 0;
    for (size_t next = 0; next < inputs.count && !km_must_stop(runner->recorder);) {
        km_arena arena = {0};
        const km_open_inputs batch = open_batch(&preparer, &arena, &next);
        /* Rows name inputs that only the record describes, so it is saved before them. */
        km_recorder_save(runner->recorder);
        measure_batch(runner, &arena, batch, &random);
        close_batch(runner, batch);
        km_arena_free(&arena);
    }
    km_arena_free(&preparer.arena);
}
