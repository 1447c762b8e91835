/* Has a worker prepare an input, and opens the cases on it. */
#include "runner/prepare.h"

#include "base/file.h"
#include "base/mapping.h"
#include "base/text.h"
#include "model/complex.h"
#include "plan/sampling.h"
#include "runner/fetch.h"
#include "runner/rows.h"
#include "runner/worker_handle.h"

#include <math.h>

km_request km_input_request(const km_plan *plan, km_job_kind job, const km_planned_input *input,
                            size_t environment)
{
    const km_known_plugin *provider =
        km_provider_of(plan->catalogs[environment], input->at.workload);
    return (km_request){job, .workload = input->at.workload,
                        .provider = provider ? provider->record.path : ""};
}

static void close_store(km_open_input *input)
{
    km_os_close(input->store);
    input->store = KM_NO_HANDLE;
}

static km_status ask_worker(const km_runner *runner, km_arena *arena, km_open_input *input,
                            bool *killed, km_error *error)
{
    const km_planned_input *planned = input->planned;
    const size_t environment = planned->targets.items[0]->environment;
    km_prepare_request wanted = {planned->path,
                                 planned->generator,
                                 km_settings_to_texts(arena, planned->keys),
                                 km_settings_to_texts(arena, planned->parameters),
                                 planned->at.values,
                                 .reorder = planned->at.reorder};
    km_request request = km_input_request(runner->plan, KM_PREPARE_JOB, planned, environment);
    double timeout_s = 60;
    request.prepare = &wanted;
    KM_EACH(target, planned->targets) {
        km_add_once(arena, &wanted.precisions, (*target)->at.precision);
        timeout_s = fmax(timeout_s, 30 * (*target)->sampling.timeout_s);
    }
    km_stop_on_write_error(runner->recorder, km_scratch_open(&input->store, error), error);
    if (input->store == KM_NO_HANDLE)
        return KM_ERROR;

    km_worker_handle worker = {&runner->plan->config->environments.items[environment], input->store,
                               runner->in_process};
    km_reply reply;
    const km_status status =
        km_worker_ask(&worker, arena, &request,
                      timeout_s + (double)km_file_bytes(planned->path) / 1e6, &reply, error);
    if (reply.prepared)
        input->prepared = *reply.prepared;
    km_journal_add_log(&runner->recorder->journal, planned->at.input, worker.printed);
    km_worker_end(&worker);
    *killed = km_worker_was_killed(&worker);
    if (status != KM_OK)
        close_store(input);
    return status;
}

static km_status prepare(const km_runner *runner, km_arena *arena, km_open_input *input,
                         km_error *error)
{
    bool killed = false;
    KM_TRY(km_fetch_input(input->planned, runner->notifier->observer, error));
    km_status status = ask_worker(runner, arena, input, &killed, error);
    if (killed)
        status = ask_worker(runner, arena, input, &killed, error);
    km_name_stream(input->planned, error);
    return status;
}

/* An input that has never been read has only its name to go by. */
static const char *identity_of(const km_runner *runner, km_arena *arena, const km_open_input *input)
{
    const char *hash = km_or_empty(input->prepared.identity),
               *known = km_known_identity(&runner->recorder->inputs, input->planned);
    if (*hash && *input->planned->path)
        return hash;
    return known ? known : km_format(arena, KM_UNREAD "%s", input->planned->at.input);
}

/* Those of `wanted` that no earlier input with that identity has had. `shared` says what two such
 * inputs have in common. */
static km_targets unmeasured(km_preparer *preparer, km_arena *arena,
                             const km_planned_input *planned, km_targets wanted,
                             const char *identity, const char *shared)
{
    km_notifier *notifier = preparer->runner->notifier;
    const size_t number = km_index_number(&preparer->arena, &preparer->contents,
                                          km_content_key(arena, planned, identity));
    if (number == preparer->measured.count) {
        KM_APPEND(&preparer->arena, preparer->measured, wanted);
        KM_APPEND(&preparer->arena, preparer->first_names, planned->at.input);
        return wanted;
    }
    km_targets *measured = &preparer->measured.items[number], all = {0}, fresh = {0};
    KM_EACH(target, *measured)
        KM_APPEND(&preparer->arena, all, *target);
    KM_EACH(target, wanted)
        if (!km_has_target(*measured, *target)) {
            KM_APPEND(arena, fresh, *target);
            KM_APPEND(&preparer->arena, all, *target);
        } else if ((*target)->status == KM_OK) {
            notifier->progress.expected -= km_least_rounds(*target);
        }
    *measured = all;
    if (all.count && fresh.count < wanted.count)
        km_notify(notifier, "%s has the same %s as %s, and is measured once%s", planned->at.input,
                  shared, preparer->first_names.items[number],
                  km_is_same_sampling(all.items[0]->sampling, wanted.items[0]->sampling)
                      ? ""
                      : ", with the rounds, times and meters of the first");
    return fresh;
}

/* Complex files that differ only in their imaginary parts are one input in a real precision. */
static km_targets new_targets(km_preparer *preparer, km_arena *arena,
                              const km_planned_input *planned, const char *identity)
{
    const char *real_identity = km_real_identity(arena, identity);
    if (km_equal(real_identity, identity))
        return unmeasured(preparer, arena, planned, planned->targets, identity, "content");
    km_targets in_real = {0}, in_complex = {0}, fresh = {0};
    KM_EACH(target, planned->targets)
        if (km_is_complex((*target)->at.precision))
            KM_APPEND(&preparer->arena, in_complex, *target);
        else
            KM_APPEND(&preparer->arena, in_real, *target);
    in_real = unmeasured(preparer, arena, planned, in_real, real_identity, "real parts");
    in_complex = unmeasured(preparer, arena, planned, in_complex, identity, "content");
    KM_EACH(target, planned->targets)
        if (km_has_target(in_real, *target) || km_has_target(in_complex, *target))
            KM_APPEND(arena, fresh, *target);
    return fresh;
}

/* Restores the rounds that an earlier run has of the case. Returns false if the case is finished,
 * or if it cannot run now: a failure of today must not replace those rounds. */
static bool resume_case(const km_runner *runner, km_arena *arena, km_case_state *state)
{
    const km_resume_state *earlier = runner->earlier;
    const char *key = km_case_key(arena, state->id, state->target->at.environment);
    const size_t place = km_lookup_get(&earlier->unfinished, key);
    if (place == KM_ABSENT)
        return !km_index_has(&earlier->finished, key);
    if (state->status == KM_OK)
        km_case_restore(arena, state, &earlier->run.rows.items[place]);
    runner->recorder->has_gaps |= state->status != KM_OK;
    return state->status == KM_OK;
}

/* `status` and `reason` are those of the preparation. */
static void open_cases(km_preparer *preparer, km_arena *arena, km_open_input *input,
                       const char *identity, km_status status, const char *reason)
{
    const km_targets targets = new_targets(preparer, arena, input->planned, identity);
    KM_EACH(listed, targets) {
        const km_target *target = *listed;
        km_case_state state = {.target = target,
                               .input = input,
                               .id = km_case_id(arena, input->planned, identity, target),
                               .status = status != KM_OK ? status : target->status,
                               .reason = status != KM_OK ? reason : target->reason,
                               .detail = ""};
        const bool open = resume_case(preparer->runner, arena, &state);
        const double spared = open && status == KM_OK ? (double)state.times_us.count : INFINITY;
        if (open)
            KM_APPEND(arena, input->cases, state);
        if (target->status == KM_OK)
            preparer->runner->notifier->progress.expected -= fmin(spared, km_least_rounds(target));
    }
}

/* A warning without a flag may come from many inputs, and a campaign shows it once. */
static void tell_warnings(km_notifier *notifier, km_arena *arena, const km_open_input *input)
{
    KM_EACH(warning, input->prepared.warnings) {
        if (!*warning->sentence)
            continue;
        const char *sentence =
            km_format(arena, "%s: %s", input->planned->at.input, warning->sentence);
        km_notify_once(notifier, *warning->flag ? sentence : warning->sentence, sentence);
    }
}

static void log_input(const km_runner *runner, const km_planned_input *planned,
                      const char *identity)
{
    if (km_log_input(&runner->recorder->inputs, planned, identity))
        km_notify(runner->notifier,
                  "%s has changed, so it is measured anew; its earlier rows stay, under other ids",
                  planned->at.input);
}

void km_identify_input(const km_runner *runner, const km_planned_input *planned)
{
    km_arena arena = {0};
    km_open_input input = {planned, KM_NO_HANDLE};
    km_show_progress(runner->notifier, 0, planned->at.input, "");
    if (prepare(runner, &arena, &input, &KM_NO_ERROR) == KM_OK &&
        *km_or_empty(input.prepared.identity))
        log_input(runner, planned, input.prepared.identity);
    close_store(&input);
    km_arena_free(&arena);
}

km_open_input *km_prepare_input(km_preparer *preparer, km_arena *arena,
                                const km_planned_input *planned, bool may_wait)
{
    const km_runner *runner = preparer->runner;
    km_error error = KM_NO_ERROR;
    km_open_input *input = KM_NEW(arena, km_open_input, 1);
    *input = (km_open_input){planned, KM_NO_HANDLE};
    km_show_progress(runner->notifier, 0, planned->at.input, "");
    const km_status status = prepare(runner, arena, input, &error);
    if (km_must_stop(runner->recorder) || (input->prepared.out_of_space && may_wait)) {
        close_store(input);
        return NULL;
    }
    const char *identity = identity_of(runner, arena, input);
    runner->recorder->has_gaps |= input->prepared.out_of_space;
    tell_warnings(runner->notifier, arena, input);
    log_input(runner, planned, identity);
    open_cases(preparer, arena, input, identity, status, km_copy(arena, error.message));
    return input;
}
