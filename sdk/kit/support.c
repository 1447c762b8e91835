/* Helpers for descriptors, options and facts. */
#include "support.h"

const km_host *km_services;
const char *const km_both_precisions[] = {"f32", "f64", NULL};
const char *const km_complex_precisions[] = {"f32", "f64", "c64", "c128", NULL};
const char *const km_half_precisions[] = {"f32", "f64", "f16", "bf16", NULL};
const char *const km_all_precisions[] = {"f32", "f64", "f16", "bf16", "c64", "c128", NULL};

void kmeter_kit_start(const km_host *host)
{
    km_services = host;
}

const km_precision *km_precision_of_size(const km_precision *preferred, uint32_t bytes)
{
    if (preferred && preferred->bytes == bytes)
        return preferred;
    for (size_t i = 0; km_precision_at(i); i++)
        if (km_precision_at(i)->bytes == bytes && !km_precision_at(i)->is_complex)
            return km_precision_at(i);
    return NULL;
}

int km_choice_number(const km_case *task, const char *name)
{
    const km_setting *setting = km_setting_named(task->settings, name);
    return setting ? (int)strtol(setting->text, NULL, 10) : 0;
}

void km_add_fact(km_inventory *inventory, km_fact_fn add, const char *key, const char *format, ...)
{
    char value[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    add(inventory, key, value);
}

void km_add_size_fact(km_inventory *inventory, const char *key, int64_t bytes)
{
    int unit = 1;
    if (bytes >= (int64_t)10 << 30)
        unit = 3;
    else if (bytes >= 4 << 20)
        unit = 2;
    if (bytes > 0)
        km_add_fact(inventory, inventory->add_device_fact, key, "%lld %ciB",
                    (long long)bytes >> 10 * unit, " KMG"[unit]);
}

void km_set_detail(km_setup *setup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(setup->detail, sizeof setup->detail, format, arguments);
    va_end(arguments);
}

void km_add_setup_times(km_setup *setup, uint64_t upload_ns, uint64_t tuning_ns)
{
    if (!KM_HAS(km_setup, setup, tuning_ns))
        return;
    setup->upload_ns += upload_ns;
    setup->tuning_ns += tuning_ns;
}
