/* Adds the kernels that a plugin's own kernels bring with them. */
#include "loader/wrappers.h"

#include "base/text.h"
#include "loader/descriptor.h"

static const char *const *shared_precisions(km_arena *arena, const km_kernel *a, const km_kernel *b)
{
    km_strings shared = {0};
    KM_EACH_LISTED(name, a->precisions)
        if (km_contains(km_strings_of(b->precisions), *name))
            KM_APPEND(arena, shared, *name);
    return shared.items;
}

/* NULL if the two do not fit together. */
static const km_kernel *wrap(km_arena *arena, const km_kernel *declared, const km_kernel *inner)
{
    km_kernel *wrapper = km_kernel_widen(arena, declared);
    wrapper->name = inner->name;
    wrapper->help = inner->help;
    wrapper->options = inner->options;
    wrapper->dispatches = inner->dispatches;
    wrapper->precisions = shared_precisions(arena, inner, wrapper);
    const bool fits = wrapper->precisions && km_equal(km_or_empty(wrapper->wraps), inner->workload);
    return fits ? wrapper : NULL;
}

static bool has_kernel_like(const km_plugin *plugin, const km_kernel *wanted)
{
    KM_EACH_LISTED(kernel, plugin->kernels)
        if (km_equal((*kernel)->name, wanted->name) &&
            km_equal((*kernel)->workload, km_or_empty(wanted->workload)))
            return true;
    return false;
}

const km_plugin *km_add_wrappers(km_arena *arena, const km_plugin *plugin)
{
    KM_LIST(const km_kernel *) all = {0};
    KM_EACH_LISTED(kernel, plugin->kernels)
        KM_APPEND(arena, all, *kernel);
    KM_EACH_LISTED(kernel, plugin->kernels)
        KM_EACH_LISTED(declared, (*kernel)->wrappers) {
            const km_kernel *wrapper = wrap(arena, *declared, *kernel);
            if (wrapper && !has_kernel_like(plugin, wrapper))
                KM_APPEND(arena, all, wrapper);
        }
    km_plugin *whole = KM_NEW(arena, km_plugin, 1);
    *whole = *plugin;
    whole->kernels = all.items;
    return whole;
}
