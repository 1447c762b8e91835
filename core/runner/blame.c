/* Repeats the victim alone and after each suspect, in workers whose heap is checked. */
#include "runner/blame.h"

#include "base/text.h"
#include "machine/machine.h"

/* A victim may have a fault of its own that shows only now and then. So it must fail so often after
 * a suspect, and pass as often alone. */
enum { REPEATS = 3 };

struct inquiry {
    km_turn *victim;
    km_arena *arena;
    km_worker_handle worker;
    km_status status; /* of the last failure */
    km_error error;
};

/* A round that is not recorded. */
static bool fails(struct inquiry *inquiry, km_case_state *state)
{
    const km_runner *runner = inquiry->victim->runner;
    km_turn turn = {runner, &inquiry->worker, state, .unrecorded = true};
    if (km_turn_set_up(&turn))
        (void)km_turn_measure(&turn, KM_MEASURE_JOB, 0);
    km_arena_free(&turn.scratch);
    if (!km_status_is_failure(turn.status) || km_must_stop(runner->recorder))
        return false;
    inquiry->status = turn.status;
    inquiry->error = turn.error;
    return true;
}

static bool is_own_fault(struct inquiry *inquiry)
{
    km_worker_end(&inquiry->worker);
    if (!fails(inquiry, inquiry->victim->state))
        return false;
    inquiry->victim->status = inquiry->status;
    inquiry->victim->error = inquiry->error;
    return true;
}

static void convict(const struct inquiry *inquiry, km_case_state *suspect, const char *how)
{
    suspect->status = inquiry->status == KM_WRONG ? KM_WRONG : KM_CRASHED;
    suspect->reason = km_format(inquiry->arena,
                                "it damages its process, as by writing outside its arrays (%s: %s)",
                                how, inquiry->error.message);
    km_save_case(inquiry->victim->runner, suspect, false);
}

/* Returns true once the suspect or the victim has been failed. */
static bool examine(struct inquiry *inquiry, km_case_state *suspect)
{
    km_case_state *victim = inquiry->victim->state;
    for (int i = 0; i < REPEATS; i++) {
        km_worker_end(&inquiry->worker);
        if (fails(inquiry, suspect)) {
            convict(inquiry, suspect, "with the heap's checks on");
            return true;
        }
        if (!fails(inquiry, victim))
            return false;
        if (is_own_fault(inquiry))
            return true;
    }
    convict(inquiry, suspect,
            km_format(inquiry->arena, "%s passes alone, and fails after it",
                      km_kernel_label(inquiry->arena, &victim->target->at)));
    return true;
}

void km_find_culprit(km_turn *victim, const char *reason, km_case_list suspects, km_arena *arena)
{
    km_case_state *state = victim->state;
    km_environment checked = *victim->worker->environment;
    checked.variables = km_with_heap_checks(arena, checked.variables);
    struct inquiry inquiry = {victim, arena, {&checked, victim->worker->store}};
    bool found = is_own_fault(&inquiry);
    state->isolated = true;
    for (size_t i = suspects.count; i-- > 0;) {
        suspects.items[i]->isolated = true;
        found =
            found || (suspects.items[i]->status == KM_OK && examine(&inquiry, suspects.items[i]));
    }
    km_worker_end(&inquiry.worker);
    if (found || km_must_stop(victim->runner->recorder))
        return;
    km_add_once(arena, &state->flags, "failed_once");
    km_notify(victim->runner->notifier,
              "%s on %s failed after other kernels had run in its worker (%s), and passes alone; "
              "none of them did that again",
              km_kernel_label(arena, &state->target->at), state->input->planned->at.input, reason);
}
