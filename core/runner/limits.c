/* Measures a device's limits, each in a small campaign of its own. */
#include "runner/limits.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/number.h"
#include "base/text.h"
#include "runner/batch.h"
#include "runner/record.h"
#include "runner/survey.h"
#include "workloads/workloads.h"

#include <math.h>

/* A shorter iteration may sit in a cache or be mostly its launch, so the next input is tried. */
static const double long_enough_us = 2000;

struct search {
    km_campaign *campaign;
    const km_target *target; /* one on the device */
    uint32_t limit;
    double rate, time_us;
    const char *source, *reason;
};

static json_t *entry_for(const km_campaign *campaign, const km_target *target)
{
    return km_limits_record(campaign->record, km_record_host(campaign->record), target->device.id);
}

km_limits km_limits_for(const km_campaign *campaign, const km_target *target)
{
    const json_t *entry = target->effort.roofline ? entry_for(campaign, target) : NULL;
    return (km_limits){km_limit_of(entry, NULL), km_limit_of(entry, target->precision),
                       km_json_number(entry, "cache_bytes", NAN)};
}

/* A limit is what the device can do, so the better round counts. */
static void take_row(void *context, const km_row *row)
{
    struct search *search = context;
    km_arena *arena = &search->campaign->arena;
    if (row->status != KM_OK) {
        search->reason = km_format(arena, "%s/%s: %s", row->plugin, row->kernel, row->reason);
        return;
    }
    const km_numbers rounds = km_numbers_parse(arena, row->round_times_us);
    search->time_us = row->time_us;
    KM_EACH(time_us, rounds)
        search->time_us = fmin(search->time_us, *time_us);
    search->rate = (search->limit == KM_CALIBRATES_BANDWIDTH ? row->gbytes_s : row->gflops) *
                   row->time_us / search->time_us;
    search->source = km_format(arena, "%s/%s on %s", row->plugin, row->kernel, row->input);
}

static km_nodes one_word(km_arena *arena, const char *word)
{
    return km_node_items(arena, km_scalar(arena, word, km_argument_place(arena, "")));
}

/* The probe borrows the campaign's environments and catalogs. */
static void probe(struct search *search, const km_workload *workload, const char *kernel,
                  const char *input)
{
    km_campaign small = {
        .observer = {search, .row = take_row},
        .catalogs = search->campaign->catalogs,
        .config = {.name = "", .environments = search->campaign->config.environments}};
    km_arena *arena = &small.arena;
    km_error error = KM_NO_ERROR;
    km_experiment *experiment = KM_PUSH(arena, small.config.experiments);
    *experiment = (km_experiment){.node = km_argument_place(arena, ""),
                                  .workload = *one_word(arena, workload->name).items,
                                  .inputs = one_word(arena, input),
                                  .kernels = one_word(arena, kernel),
                                  .devices = one_word(arena, search->target->device.id),
                                  .effort = {2, 0.05, 0.1, 120}};
    if (search->limit == KM_CALIBRATES_ARITHMETIC)
        experiment->precisions = one_word(arena, search->target->precision);
    KM_APPEND(arena, experiment->environments, search->target->environment);
    km_campaign_show(search->campaign, 0,
                     km_format(arena, "the roofline of %s", search->target->device.name), "");
    if (km_plan_build(arena, &small.config, small.catalogs, &small.plan, &error) != KM_OK ||
        km_campaign_run(&small, NULL, &error) != KM_OK)
        search->reason = km_copy(&search->campaign->arena, error.message);
    small.catalogs = NULL;
    km_campaign_free(&small);
}

static bool reaches_device(const struct search *search, const km_known_plugin *plugin)
{

    KM_EACH(device, plugin->devices)
        if (km_equal(device->id, search->target->device.id))
            return plugin->status == KM_OK;
    return false;
}

static const km_workload *workload_of(const struct search *search, const km_kernel *kernel)
{
    const km_workload *workload = km_find_workload(
        &search->campaign->catalogs[search->target->environment], kernel->workload);
    return workload && workload->calibrates == search->limit && workload->calibration ? workload
                                                                                      : NULL;
}

static void try_plugin(struct search *search, km_known_plugin *plugin)
{
    km_arena *arena = &search->campaign->arena;
    KM_EACH_LISTED(kernel, plugin->declared->kernels)
        if (workload_of(search, *kernel))
            km_survey_devices(
                arena, &search->campaign->config.environments.items[search->target->environment],
                plugin);
    KM_EACH_LISTED(kernel, plugin->declared->kernels) {
        const km_workload *workload = workload_of(search, *kernel);
        if (search->source || !workload ||
            (search->limit == KM_CALIBRATES_ARITHMETIC &&
             !km_contains(km_strings_of((*kernel)->precisions), search->target->precision)) ||
            !reaches_device(search, plugin))
            continue;
        const km_strings inputs = km_split(arena, workload->calibration, " ");
        KM_EACH(input, inputs)
            if (input == inputs.items || (search->source && search->time_us < long_enough_us))
                probe(search, workload, km_format(arena, "%s/%s", plugin->name, (*kernel)->name),
                      *input);
    }
}

/* A plugin that is made for this kind of device comes first. */
static void find_limit(km_campaign *campaign, const km_target *target, uint32_t limit,
                       json_t *parent, const char *key)
{
    struct search search = {campaign, target, limit};
    if (json_object_get(parent, key) ||
        !km_json_mark(campaign->said,
                      km_format(&campaign->arena, "%s\n%s", target->device.id, key)))
        return;
    for (int native = 1; native >= 0; native--)
        KM_EACH(plugin, campaign->catalogs[target->environment].plugins)
            if (!search.source && km_equal(plugin->usual_kind, target->device.kind) == native &&
                !km_interrupt())
                try_plugin(&search, plugin);
    if (km_interrupt())
        return;
    if (search.source)
        km_json_set(parent, key,
                    json_pack("{sfso}", limit == KM_CALIBRATES_BANDWIDTH ? "gbytes_s" : "gflops",
                              search.rate, "by", km_json_text(search.source)));
    else if (search.reason || limit == KM_CALIBRATES_BANDWIDTH)
        km_campaign_notice(
            campaign,
            km_format(&campaign->arena, "the roofline of %s lacks its %s limit: %s",
                      target->device.name, key,
                      search.reason ? search.reason : "no plugin measures it on this device"));
}

/* The largest that any plugin tells, as in "50 MiB". */
static double cache_bytes_of(const km_catalog *catalog, const char *id)
{
    static const char units[] = "KMG";
    double largest = NAN, amount = 0;
    KM_EACH(plugin, catalog->plugins)
        KM_EACH(device, plugin->devices) {
            const char *text = km_json_get(
                           json_object_get(
                               json_array_get(json_object_get(plugin->record, "devices"),
                                              device->index),
                               "facts"),
                           "cache"),
                       *rest = km_scan_double(text, text + strlen(text), &amount);
            if (km_equal(device->id, id) && rest && km_matches(" [KMG]iB", rest))
                largest =
                    fmax(largest, amount * pow(1024, (double)(strchr(units, rest[1]) - units + 1)));
        }
    return largest;
}

static void find_limits_for(km_campaign *campaign, const km_target *target)
{
    json_t *entry = entry_for(campaign, target);
    if (!entry) {
        entry = json_pack("{sososo}", "host", km_json_text(km_record_host(campaign->record)),
                          "device_id", km_json_text(target->device.id), "device",
                          km_json_text(km_physical_name(&campaign->arena, campaign->record,
                                                        target->device.id, target->device.name)));
        json_array_append_new(json_object_get(campaign->record, "limits"), entry);
    }
    find_limit(campaign, target, KM_CALIBRATES_BANDWIDTH, entry, "bandwidth");
    find_limit(campaign, target, KM_CALIBRATES_ARITHMETIC, km_json_child(entry, "arithmetic"),
               target->precision);
    km_json_set_number(entry, "cache_bytes",
                       cache_bytes_of(&campaign->catalogs[target->environment], target->device.id));
}

void km_find_limits(km_campaign *campaign)
{
    km_targets seen = {0};
    KM_EACH(input, campaign->plan.inputs)
        KM_EACH(listed, input->targets) {
            const km_target *target = *listed;
            bool fresh = target->status == KM_OK && target->effort.roofline;
            KM_EACH(other, seen)
                fresh &= !km_equal((*other)->device.id, target->device.id) ||
                         !km_equal((*other)->precision, target->precision);
            if (!fresh)
                continue;
            KM_APPEND(&campaign->arena, seen, target);
            find_limits_for(campaign, target);
        }
}
