/* Runs a campaign, one batch of inputs after the other. */
#include "runner/batch.h"

#include "base/clock.h"
#include "base/process.h"
#include "runner/record.h"
#include "runner/survey.h"

enum { MOST_BATCH_INPUTS = 32 };

static const double most_batch_bytes = 4e9;

void km_campaign_notice(const km_campaign *campaign, const char *sentence)
{
    if (campaign->observer.notice)
        campaign->observer.notice(campaign->observer.context, sentence);
}

void km_campaign_show(km_campaign *campaign, size_t round, const char *input, const char *plugin)
{
    campaign->progress.round = round;
    campaign->progress.input = input;
    campaign->progress.plugin = plugin;
    if (campaign->observer.progress)
        campaign->observer.progress(campaign->observer.context, campaign->progress);
}

void km_campaign_log(km_campaign *campaign, const char *heading, const char *printed)
{
    if (campaign->writer.folder)
        km_run_add_log(&campaign->writer, heading, printed);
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
    KM_EACH(notice, campaign->plan.notices)
        km_campaign_notice(campaign, *notice);
    return campaign->plan.case_count
               ? KM_OK
               : KM_FAIL(error, KM_ERROR,
                         "nothing can run here; 'kmeter list' says what is missing");
}

static km_status save(km_campaign *campaign, km_error *error)
{
    km_json_set(campaign->record, "control", km_control_summary(&campaign->control));
    return campaign->writer.folder ? km_run_save(&campaign->writer, campaign->record, error)
                                   : KM_OK;
}

static km_status run_batches(km_campaign *campaign, km_error *error)
{
    const km_planned_inputs inputs = campaign->plan.inputs;
    KM_EACH(input, inputs)
        KM_EACH(target, input->targets)
            campaign->progress.expected +=
                (*target)->status == KM_OK ? km_least_rounds(*target) : 0;
    for (size_t next = 0; next < inputs.count && !km_interrupt();) {
        km_input_batch batch = {.campaign = campaign};
        KM_TRY(save(campaign, error));
        while (next < inputs.count && batch.inputs.count < MOST_BATCH_INPUTS &&
               batch.store_bytes < most_batch_bytes && !km_interrupt())
            km_batch_add(&batch, &inputs.items[next++]);
        km_batch_measure(&batch);
        km_batch_finish(&batch);
    }
    return KM_OK;
}

km_status km_campaign_run(km_campaign *campaign, const char *folder, km_error *error)
{
    const double seed =
        campaign->config.seed >= 0 ? campaign->config.seed : (double)(km_now_ns() % 1000000007);
    campaign->random = km_random_at((uint64_t)seed, 0);
    campaign->contents = json_object();
    km_record_start(campaign, seed);
    if (folder)
        KM_TRY(km_run_create(&campaign->writer, folder, campaign->extra_columns, error));
    KM_TRY(run_batches(campaign, error));
    km_record_finish(campaign, !km_interrupt());
    return save(campaign, error);
}

void km_campaign_free(km_campaign *campaign)
{
    km_control_free(&campaign->control);
    km_run_close(&campaign->writer);
    for (size_t i = 0; campaign->catalogs && i < campaign->config.environments.count; i++)
        km_catalog_free(&campaign->catalogs[i]);
    json_decref(campaign->plan.resolved);
    json_decref(campaign->record);
    json_decref(campaign->contents);
    km_arena_free(&campaign->arena);
}
