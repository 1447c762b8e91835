/* Starts a campaign's folder: afresh, where an earlier run stopped, or from another run's rows. */
#include "runner/resume.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "runner/batch.h"
#include "runner/record.h"

struct resuming {
    km_campaign *campaign;
    km_run run;
    km_arena scratch;
    json_t *inputs;     /* the index of each planned one, by its key as a row's */
    json_t *restarts;   /* the set of inputs that start over */
    size_t left_behind; /* rows that --rerun names, and the config does not have */
};

static const km_planned_input *input_of(struct resuming *resuming, const km_row *row)
{
    const double index =
        km_json_number(resuming->inputs, km_row_input_key(&resuming->scratch, row), -1);
    return index < 0 ? NULL : &resuming->campaign->plan.inputs.items[(size_t)index];
}

/* A plugin that did not load left a glob for a kernel's name, and no device. */
static bool is_planned(const km_campaign *campaign, const km_planned_input *input,
                       const km_row *row)
{
    KM_EACH(listed, input->targets) {
        const km_target *target = *listed;
        if (km_equal(target->plugin->name, row->plugin) &&
            km_matches(row->kernel, target->kernel) &&
            km_equal(target->precision, row->precision) && km_equal(target->cache, row->cache) &&
            km_equal(campaign->config.environments.items[target->environment].name,
                     row->environment) &&
            (!*row->device || (km_equal(target->options, row->options) &&
                               km_equal(target->device.name, row->device))))
            return km_is_to_be_measured(&campaign->manner, row->plugin, target->kernel);
    }
    return false;
}

/* A row goes only if the campaign is about to make it anew, or if it stays in the folder that it is
 * carried from. */
static bool is_to_be_redone(struct resuming *resuming, const km_row *row)
{
    const km_campaign *campaign = resuming->campaign;
    const km_planned_input *input = input_of(resuming, row);
    if (resuming->run.folder == campaign->manner.from) {
        const bool edited = km_is_to_be_measured(&campaign->manner, row->plugin, row->kernel);
        resuming->left_behind += edited && !(input && is_planned(campaign, input, row));
        return edited;
    }
    if (!input)
        return false;
    const bool unread =
        row->status != KM_OK && *input->path && km_was_unread(campaign, &resuming->scratch, input);
    const bool again =
        km_row_has_flag(row, KM_NO_SPACE) ||
        json_object_get(resuming->restarts, km_row_input_key(&resuming->scratch, row)) ||
        (campaign->manner.retry_failed && (unread || km_status_is_failure(row->status))) ||
        (unread && !km_known_identity(campaign, &resuming->scratch, input));
    return again && is_planned(campaign, input, row);
}

static bool ran_elsewhere(struct resuming *resuming, const km_row *row)
{
    const km_planned_input *input = input_of(resuming, row);
    for (size_t i = 0; input && i < input->targets.count; i++)
        if (km_equal(input->targets.items[i]->device.id, row->device_id))
            return !km_equal(row->host, km_record_host(resuming->campaign->record));
    return input != NULL;
}

static void drop_rows(struct resuming *resuming, bool carrying)
{
    km_run *run = &resuming->run;
    const km_planned_inputs inputs = resuming->campaign->plan.inputs;
    bool *kept = KM_NEW(&resuming->scratch, bool, run->rows.count);
    KM_EACH(input, inputs) {
        const km_row named = {
            .workload = input->workload->name, .input = input->name, .values = input->values};
        km_json_set_number(resuming->inputs, km_row_input_key(&resuming->scratch, &named),
                           (double)(input - inputs.items));
    }
    KM_EACH(row, run->rows)
        if (!carrying && km_row_has_flag(row, KM_INTERRUPTED) && ran_elsewhere(resuming, row))
            (void)km_json_mark(resuming->restarts, km_row_input_key(&resuming->scratch, row));
    if (json_object_size(resuming->restarts))
        km_campaign_notice(resuming->campaign, "this is another machine of the same kind, so the "
                                               "inputs that were half done start over");
    KM_EACH(row, run->rows)
        kept[row - run->rows.items] = !is_to_be_redone(resuming, row);
    km_run_keep(run, kept);
    if (resuming->left_behind)
        km_campaign_notice(resuming->campaign,
                           km_format(&resuming->scratch,
                                     "the config lacks %zu of the cases that --rerun names in %s, "
                                     "so they are neither measured nor carried over",
                                     resuming->left_behind, run->folder));
}

static void take_stock(struct resuming *resuming, bool carrying)
{
    km_arena *arena = &resuming->campaign->arena;
    km_earlier *earlier = &resuming->campaign->earlier;
    earlier->finished = json_object();
    earlier->unfinished = json_object();
    KM_EACH(row, resuming->run.rows) {
        const char *key = km_case_key(&resuming->scratch, row->case_id, row->environment);
        if (carrying && !km_row_has_flag(row, KM_CARRIED))
            row->flags = km_format(&resuming->run.arena, "%s%s" KM_CARRIED, row->flags,
                                   *row->flags ? " " : "");
        if (row->status == KM_OK && km_row_has_flag(row, KM_INTERRUPTED) &&
            km_numbers_parse(&resuming->scratch, row->round_times_us).count) {
            km_json_set_number(earlier->unfinished, key, (double)earlier->rows.count);
            KM_APPEND(arena, earlier->rows, km_row_copy(arena, row));
        } else {
            (void)km_json_mark(earlier->finished, key);
        }
    }
}

/* Without its identity, which of an input's cases are done shows only once it is prepared. */
static km_targets missing_targets(struct resuming *resuming, const km_planned_input *input)
{
    km_campaign *campaign = resuming->campaign;
    km_arena scratch = {0};
    const char *identity = km_known_identity(campaign, &scratch, input);
    const bool carries_all =
        json_is_true(json_object_get(json_object_get(campaign->record, "from"), "complete"));
    km_targets missing = {0};
    KM_EACH(listed, input->targets) {
        const km_target *target = *listed;
        if (identity &&
            json_object_get(campaign->earlier.finished,
                            km_target_key(campaign, &scratch,
                                          km_case_id(&scratch, input, identity, target), target)))
            continue;
        if (km_is_to_be_measured(&campaign->manner, target->plugin->name, target->kernel))
            KM_APPEND(&campaign->arena, missing, target);
        else
            campaign->has_gaps |= identity || !carries_all;
    }
    km_arena_free(&scratch);
    return missing;
}

static void prune_plan(struct resuming *resuming)
{
    km_plan *plan = &resuming->campaign->plan;
    km_planned_inputs inputs = {0};
    plan->case_count = 0;
    KM_EACH(input, plan->inputs) {
        km_planned_input rest = *input;
        rest.targets = missing_targets(resuming, input);
        plan->case_count += rest.targets.count;
        if (rest.targets.count)
            KM_APPEND(&resuming->campaign->arena, inputs, rest);
    }
    plan->inputs = inputs;
    const km_earlier *earlier = &resuming->campaign->earlier;
    const size_t kept = json_object_size(earlier->finished);
    km_campaign_notice(resuming->campaign,
                       km_format(&resuming->scratch, "%zu case%s kept from %s, %zu to measure%s",
                                 kept, km_plural(kept), resuming->run.folder, plan->case_count,
                                 earlier->rows.count ? km_format(&resuming->scratch,
                                                                 ", of which %zu have some rounds",
                                                                 earlier->rows.count)
                                                     : ""));
}

static km_status check_globs(const km_campaign *campaign, const char *flag, km_strings patterns,
                             km_error *error)
{
    KM_EACH(pattern, patterns) {
        bool found = !campaign->plan.inputs.count;
        KM_EACH(input, campaign->plan.inputs)
            for (size_t i = 0; i < input->targets.count && !found; i++)
                found = km_names_kernel(*pattern, input->targets.items[i]->plugin->name,
                                        input->targets.items[i]->kernel);
        if (!found)
            return KM_FAIL(
                error, KM_ERROR,
                "%s '%s' names no kernel of the config; to add one, name a config that has it",
                flag, *pattern);
    }
    return KM_OK;
}

static const char *shard_text(km_arena *arena, const json_t *record)
{
    const json_t *shard = json_object_get(record, "shard");
    return shard ? km_format(arena, "--shard %.0f/%.0f", km_json_number(shard, "index", 0),
                             km_json_number(shard, "count", 0))
                 : "no --shard";
}

static const json_t *experiments_of(const json_t *record)
{
    return json_object_get(json_object_get(record, "config"), "experiments");
}

static km_status take_over(struct resuming *resuming, const char *source, km_error *error)
{
    km_campaign *campaign = resuming->campaign;
    km_run *run = &resuming->run;
    const bool carrying = source == campaign->manner.from;
    KM_TRY(km_run_read(source, run, error));
    const char *then = shard_text(&run->arena, run->record),
               *now = shard_text(&run->arena, campaign->record);
    if (!km_equal(then, now))
        return KM_FAIL(error, KM_ERROR, "'%s' was run with %s, and this command has %s", source,
                       then, now);
    KM_TRY(km_check_same_setting(campaign, run, error));
    if (!carrying && !json_equal(experiments_of(run->record), experiments_of(campaign->record)))
        km_campaign_notice(campaign,
                           "this config differs from the folder's, and takes its place; all rows "
                           "stay, but a case that only the old one asks for is no longer awaited");
    km_record_inherit(campaign, run, carrying);
    drop_rows(resuming, carrying);
    take_stock(resuming, carrying);
    prune_plan(resuming);
    return KM_OK;
}

/* A run that was killed before it had its results.csv starts again. */
static km_status start_folder(struct resuming *resuming, const char *folder, km_error *error)
{
    km_campaign *campaign = resuming->campaign;
    const km_manner *manner = &campaign->manner;
    KM_TRY(check_globs(campaign, "--rerun", manner->rerun, error));
    KM_TRY(check_globs(campaign, "-k", manner->only, error));
    KM_TRY(km_journal_open(&campaign->journal, folder, error));
    const bool resumes = manner->resume && km_journal_has_run(folder);
    if (!resumes)
        KM_TRY(km_run_check_new(folder, error));
    if (resumes &&
        (!manner->from || km_exists(km_path(&resuming->scratch, folder, KM_RESULTS_FILE))))
        KM_TRY(take_over(resuming, folder, error));
    else if (manner->from)
        KM_TRY(take_over(resuming, manner->from, error));
    km_run_add_columns(&resuming->run, campaign->extra_columns);
    json_decref(resuming->run.record);
    resuming->run.record = json_incref(campaign->record);
    campaign->started = true;
    KM_TRY(km_journal_start(&campaign->journal, &resuming->run, error));
    campaign->extra_columns = campaign->journal.extra_columns;
    return KM_OK;
}

km_status km_campaign_open_folder(km_campaign *campaign, const char *folder, km_error *error)
{
    struct resuming resuming = {
        .campaign = campaign, .inputs = json_object(), .restarts = json_object()};
    const km_status status = start_folder(&resuming, folder, error);
    km_run_free(&resuming.run);
    km_arena_free(&resuming.scratch);
    json_decref(resuming.inputs);
    json_decref(resuming.restarts);
    return status;
}
