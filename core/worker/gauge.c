/* The sensors of one device: its plugin's, or else those that kmeter knows. */
#include "worker/gauge.h"

#include "base/error.h"
#include "base/text.h"
#include "machine/sensors.h"

km_gauge km_gauge_for(const km_plugin *plugin, uint32_t index, const char *id)
{
    const km_sensors *own = plugin->extension ? plugin->extension(KM_SENSORS) : NULL;
    km_gauge gauge = {.index = index, .card = km_nvml_card(id), .is_cpu = km_equal(id, "cpu")};
    if (own)
        memcpy(&gauge.own, own, KM_MIN(own->size, sizeof gauge.own));
    return gauge;
}

km_status km_gauge_energy(const km_gauge *gauge, double *joules, km_error *error)
{
    if (gauge->own.energy)
        return gauge->own.energy(gauge->index, joules, error);
    if (gauge->card)
        return km_nvml_energy(gauge->card, joules, error);
    return gauge->is_cpu ? km_rapl_energy(KM_POWERCAP_FOLDER, joules, error)
                         : KM_FAIL(error, KM_UNAVAILABLE,
                                   "neither NVML nor the plugin has a counter for this device");
}

void km_gauge_describe(const km_plugin *plugin, uint32_t index, json_t *device)
{
    const km_gauge gauge = km_gauge_for(plugin, index, km_json_get(device, "id"));
    km_error error = KM_NO_ERROR;
    double joules = 0;
    const km_status status = km_gauge_energy(&gauge, &joules, &error);
    json_t *energy = km_json_child(device, "energy");
    km_json_set_status(energy, status, &error);
    if (status == KM_OK)
        km_json_set_text(energy, "source",
                         gauge.own.energy ? "the plugin"
                         : gauge.card     ? "NVML"
                                          : "RAPL");
    if (gauge.card)
        km_nvml_add_facts(gauge.card, km_json_child(device, "facts"));
}

void km_gauge_add_flags(const km_gauge *gauge, json_t *flags)
{
    static const struct {
        uint32_t ailment;
        const char *flag;
    } names[] = {{KM_POWER_LIMITED, "power_limited"},
                 {KM_TOO_HOT, "hot"},
                 {KM_LOW_CLOCK, "low_clock"},
                 {KM_SHARED, "shared_device"}};
    const uint32_t ailments = gauge->own.ailments ? gauge->own.ailments(gauge->index)
                              : gauge->card       ? km_nvml_ailments(gauge->card)
                                                  : 0;
    for (size_t i = 0; i < KM_COUNT(names); i++)
        if (ailments & names[i].ailment)
            json_array_append_new(flags, json_string(names[i].flag));
}
