/* Checks that a plugin's descriptor has all that the interface asks for. */
#include "loader/plugin.h"

#include "base/error.h"
#include "base/text.h"
#include "loader/options.h"

static km_status check_name(const char *name, const char *role, km_error *error)
{
    if (km_is_name(name))
        return KM_OK;
    return KM_FAIL(error, KM_ERROR,
                   "%s needs its size set, and a name of letters, digits, '_', '-' and '.'", role);
}

static km_status check_options(km_arena *arena, km_options options, km_error *error)
{
    const km_setting *setting = NULL;
    KM_EACH_LISTED(listed, options) {
        const km_option *option = *listed;
        KM_TRY(check_name(option->name, "an option", error));
        if (km_option_named(options, option->name) != option || km_equal(option->name, "kernel") ||
            km_equal(option->name, "generate"))
            return KM_FAIL(error, KM_ERROR, "the option name '%s' is taken", option->name);
        if (option->type == KM_CHOICE && !km_strings_of(option->choices).count)
            return KM_FAIL(error, KM_ERROR, "the option '%s' has no choices", option->name);
        if (option->fallback && !km_option_is_axis(option))
            KM_TRY(km_at("a default is not valid",
                         km_option_parse(arena, option, option->fallback, &setting, error), error));
    }
    return KM_OK;
}

static km_status check_kernel(km_arena *arena, const km_plugin *plugin, const km_kernel *kernel,
                              km_error *error)
{
    if (!km_is_name(kernel->workload) || !km_strings_of(kernel->precisions).count)
        return KM_FAIL(error, KM_ERROR, "a kernel needs a workload and a precision");
    if (!kernel->setup || !kernel->run || !kernel->verify || !kernel->teardown || !kernel->write)
        return KM_FAIL(error, KM_ERROR, "a kernel needs setup, run, verify, teardown and write");
    if (km_plugin_kernel(plugin, kernel->workload, kernel->name) != kernel)
        return KM_FAIL(error, KM_ERROR, "two kernels of one workload have this name");
    return check_options(arena, kernel->options, error);
}

static km_status check_workload(km_arena *arena, const km_workload *workload, km_error *error)
{
    if (!workload->prepare || !workload->open || !workload->fill || !workload->judge ||
        !km_strings_of(workload->precisions).count)
        return KM_FAIL(error, KM_ERROR,
                       "a workload needs prepare, open, fill, judge and a precision");
    KM_EACH_LISTED(column, workload->columns)
        KM_TRY(check_name((*column)->name, "a column", error));
    KM_EACH_LISTED(generator, workload->generators) {
        KM_TRY(check_name((*generator)->name, "a generator", error));
        KM_TRY(check_options(arena, (*generator)->keys, error));
    }
    return check_options(arena, workload->parameters, error);
}

km_status km_plugin_validate(km_arena *arena, const km_plugin *plugin, km_error *error)
{
    KM_TRY(check_name(plugin->name, "a plugin", error));
    KM_EACH_LISTED(kernel, plugin->kernels) {
        KM_TRY(check_name((*kernel)->name, "a kernel", error));
        KM_TRY(km_at((*kernel)->name, check_kernel(arena, plugin, *kernel, error), error));
    }
    KM_EACH_LISTED(workload, plugin->workloads) {
        KM_TRY(check_name((*workload)->name, "a workload", error));
        KM_TRY(km_at((*workload)->name, check_workload(arena, *workload, error), error));
    }
    return KM_OK;
}
