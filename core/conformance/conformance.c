/* Writes the conformance suite as a config, and runs it. */
#include "conformance/conformance.h"

#include "base/file.h"
#include "base/glob.h"
#include "base/program.h"
#include "base/text.h"
#include "config/override.h"
#include "loader/script.h"
#include "machine/machine.h"
#include "os/library.h"
#include "os/threads.h"
#include "runner/survey.h"

#include <kmeter/precision.h>

enum { FEW_CORES = 8 };

struct suite {
    km_arena *arena;
    const km_conformance_request *request;

    km_catalog catalog;
    const km_known_plugin *plugin;
    km_strings precisions; /* that an override asks for; none for all */
    km_nodes experiments;
};

static km_strings precisions_of(const struct suite *suite, const km_kernel *kernel)
{
    km_strings kept = {0};
    KM_EACH_LISTED(precision, kernel->precisions)
        if (!suite->precisions.count || km_contains(suite->precisions, *precision))
            KM_APPEND(suite->arena, kept, *precision);
    return kept;
}

static const km_node *kernel_item(struct suite *suite, const km_kernel *kernel, bool every_option)
{
    km_node *item = km_new_map(suite->arena);
    km_node_set_text(suite->arena, item, "kernel",
                     km_format(suite->arena, "%s/%s", suite->plugin->record.name, kernel->name));
    KM_EACH_LISTED(option, kernel->options) {
        const km_strings checked = km_strings_of((*option)->checked);
        if (checked.count && (every_option || !(*option)->fallback))
            km_node_set_texts(suite->arena, item, (*option)->name, checked);
    }
    return item;
}

static km_node *add_experiment(struct suite *suite, const km_workload *workload,
                               const km_kernel *kernel, km_strings inputs, bool every_option)
{
    km_node *experiment = km_new_map(suite->arena);
    km_node_set_text(suite->arena, experiment, "workload", workload->name);
    km_node_set_texts(suite->arena, experiment, "inputs", inputs);
    km_node_set(suite->arena, experiment, "kernels", kernel_item(suite, kernel, every_option));
    km_node_set_texts(suite->arena, experiment, "precision", precisions_of(suite, kernel));
    KM_APPEND(suite->arena, suite->experiments, experiment);
    return experiment;
}

static bool has_many_threads(const km_plugin_record *plugin)
{
    KM_EACH(device, plugin->devices)
        if (!km_equal(device->kind, "cpu"))
            return true;
    return km_allowed_cpu_count() > FEW_CORES;
}

/* The last input may give the same case. The settings of the first experiment that has it hold. */
static void add_many_outputs(struct suite *suite, const km_workload *workload,
                             const km_kernel *kernel, km_strings input)
{
    const km_strings busy = km_strings_of(workload->busy_inputs);
    if (busy.count)
        input.items = busy.items + (has_many_threads(&suite->plugin->record) ? busy.count - 1 : 0);
    km_node *experiment = add_experiment(suite, workload, kernel, input, false);
    km_node_set_text(suite->arena, experiment, "precision", precisions_of(suite, kernel).items[0]);
    km_node_set_literal(suite->arena, experiment, "outputs",
                        km_format(suite->arena, "%d", KM_MANY_OUTPUTS));
}

/* NULL if none of the parameters that the kernel has lists values to check. */
static km_node *checked_parameters(struct suite *suite, const km_workload *workload,
                                   const km_kernel *kernel)
{
    km_node *map = km_new_map(suite->arena);
    KM_EACH_LISTED(listed, workload->parameters) {
        const km_option *parameter = *listed;
        if (parameter->checked &&
            (!km_contains(km_strings_of(workload->added_parameters), parameter->name) ||
             km_contains(km_strings_of(kernel->parameters), parameter->name)))
            km_node_set_texts(suite->arena, map, parameter->name,
                              km_strings_of(parameter->checked));
    }
    return map->keys.count ? map : NULL;
}

/* A wrapper gets only this, since the kernel inside it has the whole suite. */
static void add_varied_inputs(struct suite *suite, const km_workload *workload,
                              const km_kernel *kernel, km_strings middle)
{
    const km_strings inputs =
        workload->varied_inputs ? km_strings_of(workload->varied_inputs) : middle;
    const km_node *parameters = checked_parameters(suite, workload, kernel);
    if (!parameters && !kernel->wraps)
        return;
    km_node *experiment = add_experiment(suite, workload, kernel, inputs, !kernel->wraps);
    if (parameters)
        km_node_set(suite->arena, experiment, "with", parameters);
    if (!kernel->wraps)
        return;
    KM_EACH_LISTED(dispatch, kernel->dispatches)
        km_node_set_text(suite->arena,
                         add_experiment(suite, workload, kernel,
                                        (km_strings){inputs.items + inputs.count - 1, 1}, false),
                         "dispatch", *dispatch);
}

static km_status add_kernel(struct suite *suite, const km_kernel *kernel, km_error *error)
{
    const km_workload *workload = km_find_workload(suite->catalog, kernel->workload);
    if (!workload)
        return KM_FAIL(error, KM_ERROR,
                       "%s needs the workload '%s'; add the folder of the plugin that brings it to "
                       "KMETER_PLUGIN_PATH",
                       kernel->name, kernel->workload);
    const km_strings inputs = km_strings_of(workload->conformance);
    if (!inputs.count)
        return KM_FAIL(error, KM_ERROR, "the workload '%s' lists no conformance inputs",
                       workload->name);
    const km_strings middle = {inputs.items + inputs.count / 2, 1},
                     last = {inputs.items + inputs.count - 1, 1};
    if (kernel->wraps) {
        add_varied_inputs(suite, workload, kernel, middle);
        return KM_OK;
    }
    if (inputs.count > 1)
        (void)add_experiment(suite, workload, kernel, (km_strings){inputs.items, inputs.count - 1},
                             true);
    add_many_outputs(suite, workload, kernel, last);
    (void)add_experiment(suite, workload, kernel, last, true);
    km_node_set_text(suite->arena, add_experiment(suite, workload, kernel, middle, false), "cache",
                     "cold");
    KM_EACH_LISTED(dispatch, kernel->dispatches)
        km_node_set_text(suite->arena, add_experiment(suite, workload, kernel, last, true),
                         "dispatch", *dispatch);
    add_varied_inputs(suite, workload, kernel, middle);
    return KM_OK;
}

static km_status find_plugin(struct suite *suite, const char *path, km_error *error)
{
    km_strings notices = {0};
    if (km_is_folder(path)) {
        const km_strings files =
            km_glob(suite->arena, path, km_format(suite->arena, "*%s", km_library_suffix));
        return KM_FAIL(error, KM_ERROR, "'%s' is a folder; name the plugin's file, %s", path,
                       files.count
                           ? km_format(suite->arena, "such as '%s'", files.items[0])
                           : km_format(suite->arena, "which ends in %s", km_library_suffix));
    }
    if (!km_exists(path))
        return KM_FAIL(error, KM_ERROR, "there is no plugin file '%s'", path);
    suite->catalog = km_survey(suite->arena, &(km_environment){.plugin_folders = {&path, 1}},
                               &(km_config){0}, &notices);
    suite->plugin = suite->catalog.items;
    if (!suite->plugin->loaded && suite->plugin->record.status == KM_CRASHED && !km_is_script(path))
        return KM_FAIL(
            error, KM_ERROR,
            "%s. To debug it: gdb --args kmeter run --in-process dense:n=1 -k %s --set plugins=%s",
            suite->plugin->record.reason, km_shell_word(suite->arena, suite->plugin->record.name),
            km_shell_word(suite->arena, path));
    if (!suite->plugin->loaded)
        return KM_FAIL(error, KM_ERROR, "%s", suite->plugin->record.reason);
    km_notify(&(km_notifier){suite->request->observer},
              "%s is built for ABI %s, and its descriptor is whole", suite->plugin->record.name,
              suite->plugin->record.abi);
    return KM_OK;
}

/* The C library checks its heap in it. */
static const km_node *checking_environment(km_arena *arena)
{
    const km_strings checks = km_with_heap_checks(arena, (km_strings){0});
    km_node *environments = km_new_map(arena), *environment = km_new_map(arena),
            *variables = km_new_map(arena);
    KM_EACH(check, checks)
        km_node_set_text(arena, variables, km_copy_n(arena, *check, strcspn(*check, "=")),
                         strchr(*check, '=') + 1);
    km_node_set(arena, environment, "env", variables);
    km_node_set(arena, environments, "default", environment);
    return environments;
}

static bool sets_precision(const char *assignment)
{
    return km_starts_with(assignment, "precision=");
}

/* A plugin's workload may have precisions of its own. */
static bool is_precision(const struct suite *suite, const char *name)
{
    KM_EACH_LISTED(kernel, suite->plugin->declared->kernels)
        if (km_contains(km_strings_of((*kernel)->precisions), name))
            return true;
    return km_precision_named(name) != NULL;
}

/* Workloads differ in their precisions, so this override narrows each experiment's own. */
static km_status read_precisions(struct suite *suite, km_error *error)
{
    const km_node *map = km_new_map(suite->arena);
    KM_EACH(assignment, suite->request->overrides)
        if (sets_precision(*assignment))
            KM_TRY(km_node_override(suite->arena, &map, *assignment, error));
    const km_nodes items = km_node_items(suite->arena, km_node_get(map, "precision"));
    KM_EACH(item, items) {
        const km_strings names = km_split(suite->arena, (*item)->text, ", ");
        KM_EACH(name, names) {
            if (!is_precision(suite, *name))
                return KM_REJECT(*item, error, "'%s' is no precision", *name);
            KM_APPEND(suite->arena, suite->precisions, *name);
        }
    }
    return KM_OK;
}

static km_status write_config(struct suite *suite, const km_node **root, km_error *error)
{
    static const char *const settings[][2] = {
        {"devices", "all"}, {"rounds", "1"}, {"max_time", "0s"}, {"roofline", "false"}};
    const char *path = km_path_real(suite->arena, suite->request->path);
    KM_TRY(find_plugin(suite, path, error));
    KM_TRY(read_precisions(suite, error));

    KM_EACH_LISTED(kernel, suite->plugin->declared->kernels)
        if (km_selects_kernel(suite->request->kernels, suite->plugin->record.name,
                              (*kernel)->name) &&
            precisions_of(suite, *kernel).count)
            KM_TRY(add_kernel(suite, *kernel, error));
    if (!suite->experiments.count)
        return KM_FAIL(error, KM_ERROR, "%s has no kernel to check%s", suite->plugin->record.name,
                       suite->precisions.count ? " in that precision" : "");
    km_node *map = km_new_map(suite->arena);
    for (size_t i = 0; i < KM_COUNT(settings); i++)
        km_node_set_text(suite->arena, map, settings[i][0], settings[i][1]);
    km_node_set_text(suite->arena, map, "plugins", path);
    km_node_set(suite->arena, map, "environments", checking_environment(suite->arena));
    km_node_set_list(suite->arena, map, "experiments", suite->experiments);
    *root = map;
    KM_EACH(assignment, suite->request->overrides)
        if (!sets_precision(*assignment))
            KM_TRY(km_node_override(suite->arena, root, *assignment, error));
    return KM_OK;
}

km_status km_conformance_run(const km_conformance_request *request, km_error *error)
{
    km_campaign campaign = {.observer = request->observer};
    struct suite suite = {.arena = &campaign.arena, .request = request};
    const km_node *root = NULL;
    km_status status = write_config(&suite, &root, error);
    if (status == KM_OK)
        status = km_campaign_plan(&campaign, root, error);
    if (status == KM_OK)
        status = km_campaign_run(&campaign, NULL, error);

    km_campaign_free(&campaign);
    return status;
}
