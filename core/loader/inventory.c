/* Asks a loaded plugin what it finds on this machine. */
#include "loader/inventory.h"

#include "base/glob.h"
#include "base/number.h"
#include "base/text.h"
#include "loader/plugin.h"
#include "os/system.h"

#include <math.h>

struct collector {
    km_inventory inventory;
    km_arena *arena;
    km_plugin_record *record;
};

static void add_device(km_inventory *self, const km_device *device)
{
    const struct collector *collector = (struct collector *)self;
    km_arena *arena = collector->arena;
    const char *id = km_or_empty(device->id), *name = km_or_empty(device->name);
    const bool has_cache = KM_HAS(km_device, device, cache_bytes) && device->cache_bytes;
    KM_APPEND(arena, collector->record->devices,
              {km_copy(arena, km_or_empty(device->kind)),
               km_copy(arena, !*name && km_equal(id, "cpu") ? km_cpu_name() : name),
               km_copy(arena, id), .cache_bytes = has_cache ? (double)device->cache_bytes : NAN});
}

static void add_fact(km_inventory *self, const char *key, const char *value)
{
    const struct collector *collector = (struct collector *)self;
    km_dictionary_set(collector->arena, &collector->record->facts, key, value);
}

/* A plugin for ABI 1.1 or older has no km_device.cache_bytes, and tells it as a fact: "50 MiB". */
static double cache_bytes_in_fact(const char *text)
{
    static const char units[] = "KMG";
    double amount = 0;
    const char *unit = km_scan_double(text, text + strlen(text), &amount);
    return unit && km_matches(" [KMG]iB", unit)
               ? ldexp(amount, 10 * (int)(strchr(units, unit[1]) - units + 1))
               : NAN;
}

static void add_device_fact(km_inventory *self, const char *key, const char *value)
{
    const struct collector *collector = (struct collector *)self;
    const km_device_records devices = collector->record->devices;
    if (!devices.count)
        return;
    km_device_record *device = &devices.items[devices.count - 1];
    km_dictionary_set(collector->arena, &device->facts, key, value);
    if (isnan(device->cache_bytes))
        device->cache_bytes = cache_bytes_in_fact(km_dictionary_get(device->facts, "cache"));
}

km_status km_take_inventory(km_arena *arena, const km_plugin *plugin, km_plugin_record *record,
                            km_error *error)
{
    struct collector collector = {
        {sizeof(km_inventory), 0, add_device, add_fact, add_device_fact}, arena, record};
    if (plugin->describe)
        KM_TRY(km_plugin_status(plugin->describe(&collector.inventory, error)));
    else
        add_device(&collector.inventory,
                   &(km_device){.size = sizeof(km_device), .kind = "cpu", .id = "cpu"});
    return record->devices.count ? KM_OK
                                 : KM_FAIL(error, KM_UNAVAILABLE, "the plugin found no device");
}
