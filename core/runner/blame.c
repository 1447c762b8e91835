/* Repeats each suspect and then the victim, in a worker whose heap is checked. */
#include "runner/blame.h"

#include "base/text.h"
#include "machine/machine.h"

/* Returns the failure of a round that is not recorded, or KM_OK. */
static km_status try_out(const km_runner *runner, km_worker_handle *worker, km_case_state *state,
                         km_error *error)
{
    km_turn turn = {runner, worker, state, .unrecorded = true};
    if (km_turn_set_up(&turn))
        (void)km_turn_measure(&turn, KM_MEASURE_JOB, 0);
    km_arena_free(&turn.scratch);
    *error = turn.error;
    return km_status_is_failure(turn.status) && !km_must_stop(runner->recorder) ? turn.status
                                                                                : KM_OK;
}

static bool convict(const km_turn *victim, km_case_state *suspect, km_arena *arena)
{
    const km_runner *runner = victim->runner;
    km_environment checked = *victim->worker->environment;
    checked.variables = km_with_heap_checks(arena, checked.variables);
    km_worker_handle worker = {&checked, victim->worker->store};
    km_error error = KM_NO_ERROR;
    km_status status = try_out(runner, &worker, suspect, &error);
    const char *how = "with the heap's checks on";
    if (status == KM_OK) {
        status = try_out(runner, &worker, victim->state, &error);
        how = km_format(arena, "%s passes alone, and fails after it",
                        km_kernel_label(arena, &victim->state->target->at));
    }
    km_worker_end(&worker);
    if (status == KM_OK)
        return false;
    suspect->status = status == KM_WRONG ? KM_WRONG : KM_CRASHED;
    suspect->reason =
        km_format(arena, "it damages its process, as by writing outside its arrays (%s: %s)", how,
                  error.message);
    km_save_case(runner, suspect, false);
    return true;
}

void km_find_culprit(const km_turn *victim, const char *reason, km_case_list suspects,
                     km_arena *arena)
{
    km_case_state *state = victim->state;
    bool found = false;
    state->isolated = true;
    for (size_t i = suspects.count; i-- > 0;) {
        suspects.items[i]->isolated = true;
        found = found ||
                (suspects.items[i]->status == KM_OK && convict(victim, suspects.items[i], arena));
    }
    if (found || km_must_stop(victim->runner->recorder))
        return;
    km_add_once(arena, &state->flags, "failed_once");
    km_notify(victim->runner->notifier,
              "%s on %s failed after other kernels had run in its worker (%s), and passes alone; "
              "none of them did that again",
              km_kernel_label(arena, &state->target->at), state->input->planned->at.input, reason);
}
