/* Picks a plugin's devices by the `devices` key. */
#include "plan/parts.h"

#include "base/text.h"

#include <fnmatch.h>

static bool selects(km_arena *arena, const char *selector, const km_known_device *device)
{
    return km_equal(selector, "all") || km_equal(selector, device->kind) ||
           km_equal(selector, device->id) || km_equal(selector, device->name) ||
           km_equal(selector, km_format(arena, "%u", device->index)) ||
           fnmatch(selector, device->name, FNM_CASEFOLD) == 0;
}

static bool is_first_of_its_model(const km_known_plugin *plugin, const km_known_device *device)
{
    const km_known_device *first = plugin->devices.items;
    while (!km_equal(first->name, device->name))
        first++;
    return first == device;
}

km_known_devices km_select_devices(km_arena *arena, const km_known_plugin *plugin,
                                   km_nodes selectors)
{
    km_known_devices selected = {0};
    KM_EACH(device, plugin->devices) {
        bool wanted = !selectors.count && is_first_of_its_model(plugin, device);
        KM_EACH(selector, selectors)
            wanted |= selects(arena, (*selector)->text, device);
        if (wanted)
            KM_APPEND(arena, selected, *device);
    }
    return selected;
}
