/* The ids of a plan's cases, and looking things up in it. */
#include "plan/plan.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "model/complex.h"
#include "workloads/workloads.h"

#include <inttypes.h>

/* The ids of released results rest on the texts of these three functions. */
const char *km_target_key(km_arena *arena, const km_target *target)
{
    const km_coordinates *at = &target->at;
    return km_format(arena, "%s/%s\n%s\n%s\n%s\n%s %u%s", at->plugin, at->kernel, at->options,
                     at->precision, at->cache, target->device_kind, target->device_ordinal,
                     km_added_axes_key(arena, at, KM_SETTING_AXES));
}

const char *km_content_key(km_arena *arena, const km_planned_input *input, const char *identity)
{
    return km_format(arena, "%s\n%s\n%s%s", input->at.workload, identity, input->at.values,
                     input->added_key);
}

/* The letter keeps a spreadsheet from reading the id as a number. */
const char *km_case_id(km_arena *arena, const km_planned_input *input, const char *identity,
                       const km_target *target)
{
    if (!km_is_complex(target->at.precision))
        identity = km_real_identity(arena, identity);
    const char *text =
        km_format(arena, "%s\n%s", km_content_key(arena, input, identity), target->key);
    return km_format(arena, "c%016" PRIx64, km_hash_text(text));
}

const char *km_recorded_path(km_arena *arena, const km_planned_input *input)
{
    if (input->stream)
        return km_format(arena, KM_PIPE "%s", input->stream);
    return *input->path ? km_path_absolute(arena, input->path) : "";
}

bool km_is_gone(const km_planned_input *input)
{
    return *input->path && !input->member && !km_exists(input->path);
}

void km_name_stream(const km_planned_input *input, km_error *error)
{
    for (int i = 0; input->stream && i < 2; i++) { /* a message may name it twice */
        const km_error cause = *error;
        const char *found = strstr(cause.message, input->path);
        if (found)
            km_explain(error, "%.*s%s%s", (int)(found - cause.message), cause.message,
                       input->stream, found + strlen(input->path));
    }
}

bool km_has_target(km_targets targets, const km_target *target)
{
    KM_EACH(other, targets)
        if ((*other)->environment == target->environment && km_equal((*other)->key, target->key))
            return true;
    return false;
}

double km_least_rounds(const km_target *target)
{
    return target->sampling.rounds ? target->sampling.rounds : KM_LEAST_AUTO_ROUNDS;
}

const km_known_plugin *km_provider_of(km_catalog catalog, const char *workload)
{
    KM_EACH(plugin, catalog)
        if (km_workload_named(plugin->declared->workloads, workload) &&
            !km_workload_named(km_builtin_workloads(), workload))
            return plugin;
    return NULL;
}

const km_workload *km_find_workload(km_catalog catalog, const char *name)
{
    const km_known_plugin *provider = km_provider_of(catalog, name);
    return km_workload_named(provider ? provider->declared->workloads : km_builtin_workloads(),
                             name);
}

bool km_is_on_cpu(const km_target *target)
{
    return km_equal(target->device_kind, "cpu");
}
