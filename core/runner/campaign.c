/* Runs a campaign, one batch of inputs after the other. */
#include "runner/batch.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "plan/cost.h"
#include "runner/limits.h"
#include "runner/record.h"
#include "runner/resume.h"
#include "runner/survey.h"

enum { MOST_BATCH_INPUTS = 32 };

void km_campaign_notice(const km_campaign *campaign, const char *sentence)
{
    if (campaign->observer.notice)
        campaign->observer.notice(campaign->observer.context, sentence);
}

void km_campaign_notice_once(km_campaign *campaign, const char *key, const char *sentence)
{
    if (km_json_mark(campaign->said, key))
        km_campaign_notice(campaign, sentence);
}

void km_campaign_show(km_campaign *campaign, size_t round, const char *input, const char *plugin)
{
    campaign->progress.round = round;
    campaign->progress.input = input;
    campaign->progress.plugin = plugin;
    if (campaign->observer.progress)
        campaign->observer.progress(campaign->observer.context, campaign->progress);
}

bool km_campaign_stops(const km_campaign *campaign)
{
    return km_interrupt() || *campaign->fault.message;
}

void km_campaign_note(km_campaign *campaign, km_status status, const km_error *error)
{
    if (status != KM_OK && !*campaign->fault.message)
        campaign->fault = *error;
}

km_status km_campaign_plan(km_campaign *campaign, const km_node *root, km_error *error)
{
    km_arena *arena = &campaign->arena;
    const km_config *config = &campaign->config;
    km_strings notices = {0};
    KM_TRY(km_config_build(arena, root, &campaign->config, error));
    campaign->catalogs = KM_NEW(arena, km_catalog, config->environments.count);
    for (size_t i = 0; i < config->environments.count; i++)
        km_survey(arena, &config->environments.items[i], config, &campaign->catalogs[i], &notices);
    KM_EACH(notice, notices)
        km_campaign_notice(campaign, *notice);
    KM_TRY(km_plan_build(arena, config, campaign->catalogs, &campaign->plan, error));
    const bool empty = !campaign->plan.case_count;
    if (campaign->manner.shard.count)
        campaign->split = km_plan_keep_shard(arena, &campaign->plan, campaign->manner.shard);
    KM_EACH(notice, campaign->plan.notices)
        km_campaign_notice(campaign, *notice);
    return empty ? KM_FAIL(error, KM_UNAVAILABLE,
                           "nothing can run here; 'kmeter list' says what is missing")
                 : KM_OK;
}

/* Rows name inputs that only the record describes, so it is saved before they are measured. */
static void save_record(km_campaign *campaign)
{
    km_error error = KM_NO_ERROR;
    km_record_update(campaign);
    km_campaign_note(campaign, km_journal_save_record(&campaign->journal, campaign->record, &error),
                     &error);
}

static void fold(km_campaign *campaign, bool now)
{
    km_error error = KM_NO_ERROR;
    km_campaign_note(campaign, km_journal_fold(&campaign->journal, now, &error), &error);
}

static void run_batches(km_campaign *campaign)
{
    const km_planned_inputs inputs = campaign->plan.inputs;
    KM_EACH(input, inputs)
        KM_EACH(target, input->targets)
            campaign->progress.expected +=
                (*target)->status == KM_OK ? km_least_rounds(*target) : 0;
    for (size_t next = 0; next < inputs.count && !km_campaign_stops(campaign);) {
        km_input_batch batch = {.campaign = campaign};
        fold(campaign, false);
        while (next < inputs.count && batch.inputs.count < MOST_BATCH_INPUTS &&
               batch.store_bytes < KM_BATCH_BYTES && km_batch_add(&batch, &inputs.items[next]))
            next++;
        save_record(campaign);
        km_batch_measure(&batch);
        km_batch_finish(&batch);
    }
}

km_status km_campaign_run(km_campaign *campaign, const char *folder, km_error *error)
{
    const double seed =
        campaign->config.seed >= 0 ? campaign->config.seed : (double)(km_now_ns() % 1000000007);
    campaign->random = km_random_at((uint64_t)seed, 0);
    campaign->contents = json_object();
    campaign->said = json_object();
    km_record_start(campaign, seed);
    if (folder)
        KM_TRY(km_campaign_open_folder(campaign, folder, error));
    if (folder && campaign->plan.case_count)
        km_campaign_notice(campaign, km_format(&campaign->arena, "measuring %zu case%s into %s",
                                               campaign->plan.case_count,
                                               km_plural(campaign->plan.case_count), folder));
    km_find_limits(campaign);
    run_batches(campaign);
    fold(campaign, true);
    km_record_finish(campaign, !km_campaign_stops(campaign) && !campaign->has_gaps);
    save_record(campaign);
    return *campaign->fault.message ? KM_FAIL(error, KM_ERROR, "%s", campaign->fault.message)
                                    : KM_OK;
}

void km_campaign_free(km_campaign *campaign)
{
    json_t *const owned[] = {
        campaign->plan.resolved,     campaign->record, campaign->input_records,
        campaign->contents,          campaign->said,   campaign->earlier.finished,
        campaign->earlier.unfinished};
    km_control_free(&campaign->control);
    km_journal_close(&campaign->journal);
    for (size_t i = 0; campaign->catalogs && i < campaign->config.environments.count; i++)
        km_catalog_free(&campaign->catalogs[i]);
    for (size_t i = 0; i < KM_COUNT(owned); i++)
        json_decref(owned[i]);
    km_arena_free(&campaign->arena);
}
