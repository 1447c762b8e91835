/* Looks things up in the record of a software stack. */
#include "model/environment.h"

#include "base/text.h"

km_environment_record *km_find_environment(km_environment_records environments, const char *name)
{
    KM_EACH(environment, environments)
        if (km_equal(environment->name, name))
            return environment;
    return NULL;
}

km_plugin_record *km_find_plugin(const km_environment_record *environment, const char *name)
{
    for (size_t i = 0; environment && i < environment->plugins.count; i++)
        if (km_equal(environment->plugins.items[i].name, name))
            return &environment->plugins.items[i];
    return NULL;
}

const km_device_record *km_find_device(const km_plugin_record *plugin, const char *id,
                                       const char *name)
{
    for (size_t i = 0; plugin && i < plugin->devices.count; i++)
        if (km_equal(plugin->devices.items[i].id, id) &&
            km_equal(plugin->devices.items[i].name, name))
            return &plugin->devices.items[i];
    return NULL;
}

uint32_t km_device_index(const km_plugin_record *plugin, const km_device_record *device)
{
    return (uint32_t)(device - plugin->devices.items);
}

uint32_t km_device_ordinal(const km_plugin_record *plugin, const km_device_record *device)
{
    uint32_t ordinal = 0;
    for (const km_device_record *earlier = plugin->devices.items; earlier < device; earlier++)
        ordinal += km_equal(earlier->kind, device->kind);
    return ordinal;
}

const char *km_plugin_build_id(const km_plugin_record *plugin)
{
    return plugin ? km_dictionary_get(plugin->libraries, plugin->path) : "";
}

km_strings km_steering_patterns(km_arena *arena, const km_environment_record *environment)
{
    km_strings patterns = {0};
    KM_EACH(plugin, environment->plugins)
        KM_EACH(pattern, plugin->variables)
            KM_APPEND(arena, patterns, *pattern);
    return patterns;
}
