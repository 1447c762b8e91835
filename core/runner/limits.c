/* Measures a device's limits, each in a small plan of its own that is not recorded. */
#include "runner/limits.h"

#include "base/error.h"
#include "base/text.h"
#include "config/config.h"
#include "os/interrupt.h"
#include "plan/planner.h"
#include "runner/batches.h"
#include "runner/survey.h"

#include <math.h>

/* A shorter iteration may sit in a cache or be mostly its launch, so the next input is tried. */
static const double long_enough_us = 2000;

struct search {
    const km_runner *runner;
    km_arena *arena;
    const km_target *target; /* one on the device */
    uint32_t limit;          /* KM_CALIBRATES_BANDWIDTH or KM_CALIBRATES_ARITHMETIC */
    km_peak peak;            /* has no `by` until it is found */
    double time_us;
    const char *reason; /* why the last attempt failed */
};

/* A limit is what the device can do, so the better round counts. */
static void take_row(void *context, const km_row *row)
{
    struct search *search = context;
    if (row->status != KM_OK) {
        search->reason =
            km_format(search->arena, "%s/%s: %s", row->plugin, row->kernel, row->reason);
        return;
    }
    const km_numbers rounds = km_numbers_parse(search->arena, row->round_times_us);
    const double rate = search->limit == KM_CALIBRATES_BANDWIDTH ? row->gbytes_s : row->gflops;
    search->time_us = row->time_us;
    KM_EACH(time_us, rounds)
        search->time_us = fmin(search->time_us, *time_us);
    search->peak.rate = rate * row->time_us / search->time_us;
    search->peak.by = km_format(search->arena, "%s/%s on %s", row->plugin, row->kernel, row->input);
}

/* The plan borrows the campaign's environments and catalogs. */
static km_status plan_probe(const struct search *search, km_node *root, km_plan *plan,
                            km_error *error)
{
    static const char *const sampling[][2] = {
        {"rounds", "2"}, {"min_time", "50ms"}, {"timeout", "2m"}, {"roofline", "false"}};
    km_arena *arena = search->arena;
    km_config *config = KM_NEW(arena, km_config, 1);
    for (size_t i = 0; i < KM_COUNT(sampling); i++)
        km_node_set_text(arena, root, sampling[i][0], sampling[i][1]);
    km_node_set_text(arena, root, "devices", search->target->at.device_id);
    if (search->limit == KM_CALIBRATES_ARITHMETIC)
        km_node_set_text(arena, root, "precision", search->target->at.precision);
    KM_TRY(km_config_build(arena, root, (km_strings){0}, config, error));
    config->environments = search->runner->plan->config->environments;
    config->experiments.items->environments.items[0] = search->target->environment;
    return km_plan_build(arena, config, search->runner->plan->catalogs, plan, error);
}

static void probe(struct search *search, const char *workload, const char *kernel,
                  const char *input)
{
    km_arena *arena = search->arena;
    km_error error = KM_NO_ERROR;
    km_node *root = km_new_map(arena);
    km_plan plan;
    km_node_set_text(arena, root, "workload", workload);
    km_node_set_text(arena, root, "inputs", input);
    km_node_set_text(arena, root, "kernels", kernel);
    km_show_progress(search->runner->notifier, 0,
                     km_format(arena, "the roofline of %s", search->target->at.device), "");
    km_status status = plan_probe(search, root, &plan, &error);
    if (status == KM_OK) {
        km_notifier notifier = {{search, .row = take_row}};
        km_recorder recorder;
        km_recorder_start(&recorder, &plan);
        km_measure_plan(
            &(km_runner){&plan, &notifier, &recorder, &(km_resume_state){.run.folder = NULL}}, 0);
        status = km_recorder_finish(&recorder, &error);
        km_recorder_free(&recorder);
        km_arena_free(&notifier.arena);
    }
    if (status != KM_OK)
        search->reason = km_copy(arena, error.message);
}

static bool reaches_device(const struct search *search, const km_plugin_record *plugin)
{
    KM_EACH(device, plugin->devices)
        if (km_equal(device->id, search->target->at.device_id))
            return plugin->status == KM_OK;
    return false;
}

/* The kernel's workload if it measures the limit, else NULL. */
static const km_workload *calibrating_workload(const struct search *search, const km_kernel *kernel)
{
    const km_workload *workload = km_find_workload(
        search->runner->plan->catalogs[search->target->environment], kernel->workload);
    return workload && workload->calibrates == search->limit && workload->calibration ? workload
                                                                                      : NULL;
}

static void try_plugin(struct search *search, km_known_plugin *plugin)
{
    km_arena *arena = search->arena;
    const km_target *target = search->target;
    KM_EACH_LISTED(kernel, plugin->declared->kernels)
        if (calibrating_workload(search, *kernel))
            km_survey_devices(
                arena, &search->runner->plan->config->environments.items[target->environment],
                plugin);
    KM_EACH_LISTED(kernel, plugin->declared->kernels) {
        const km_workload *workload = calibrating_workload(search, *kernel);
        const bool has_precision =
            search->limit == KM_CALIBRATES_BANDWIDTH ||
            km_contains(km_strings_of((*kernel)->precisions), target->at.precision);
        if (search->peak.by || !workload || !has_precision ||
            !reaches_device(search, &plugin->record))
            continue;
        const km_strings inputs = km_split(arena, workload->calibration, " ");
        KM_EACH(input, inputs)
            if (input == inputs.items || (search->peak.by && search->time_us < long_enough_us))
                probe(search, workload->name,
                      km_format(arena, "%s/%s", plugin->record.name, (*kernel)->name), *input);
    }
}

/* NULL if it cannot be measured. A plugin that is made for this kind of device comes first. */
static const km_peak *measure_peak(const km_runner *runner, const km_target *target, uint32_t limit)
{
    struct search *search = KM_NEW(&runner->recorder->arena, struct search, 1);
    *search =
        (struct search){runner, &runner->recorder->arena, target, limit, {target->at.precision}};
    for (int native = 1; native >= 0; native--)
        KM_EACH(plugin, runner->plan->catalogs[target->environment])
            if (!search->peak.by && km_equal(plugin->usual_kind, target->device_kind) == native &&
                !km_interrupt())
                try_plugin(search, plugin);
    if (km_interrupt())
        return NULL;
    if (!search->peak.by && (search->reason || limit == KM_CALIBRATES_BANDWIDTH))
        km_notify(runner->notifier, "the roofline of %s lacks its %s limit: %s", target->at.device,
                  limit == KM_CALIBRATES_BANDWIDTH ? "bandwidth" : target->at.precision,
                  search->reason ? search->reason : "no plugin measures it on this device");
    return search->peak.by ? &search->peak : NULL;
}

/* The largest that any plugin tells. */
static double cache_bytes_of(km_catalog catalog, const char *id)
{
    double largest = NAN;
    KM_EACH(plugin, catalog)
        KM_EACH(device, plugin->record.devices)
            if (km_equal(device->id, id))
                largest = fmax(largest, device->cache_bytes);
    return largest;
}

static void add_limits(const km_runner *runner, const km_target *target, bool first_on_device)
{
    km_arena *arena = &runner->recorder->arena;
    km_run_record *record = &runner->recorder->record;
    const km_coordinates *at = &target->at;
    km_limits_record *limits = km_find_limits(record, km_record_host(record), at->device_id);
    if (!limits)
        *(limits = KM_PUSH(arena, record->limits)) =
            (km_limits_record){km_record_host(record), at->device_id,
                               km_physical_name(arena, record, at->device_id, at->device)};
    if (!limits->bandwidth && first_on_device)
        limits->bandwidth = measure_peak(runner, target, KM_CALIBRATES_BANDWIDTH);
    const km_peak *peak = isnan(km_peak_gflops(limits, at->precision))
                              ? measure_peak(runner, target, KM_CALIBRATES_ARITHMETIC)
                              : NULL;
    if (peak)
        KM_APPEND(arena, limits->arithmetic, *peak);
    limits->cache_bytes =
        cache_bytes_of(runner->plan->catalogs[target->environment], at->device_id);
}

void km_measure_limits(const km_runner *runner)
{
    km_arena scratch = {0};
    km_index devices = {0}, precisions = {0};
    KM_EACH(input, runner->plan->inputs)
        KM_EACH(listed, input->targets) {
            const km_target *target = *listed;
            char key[512];
            (void)snprintf(key, sizeof key, "%s\n%s", target->at.device_id, target->at.precision);
            if (target->status == KM_OK && target->sampling.roofline &&
                km_index_add(&scratch, &precisions, key))
                add_limits(runner, target, km_index_add(&scratch, &devices, target->at.device_id));
        }
    km_arena_free(&scratch);
}
