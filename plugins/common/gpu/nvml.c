/* Facts from NVML, which is loaded at run time, since its header and library may be absent. */
#include "gpu/device.h"

#include <dlfcn.h>

enum { TEXT_BYTES = 96, SM_CLOCK = 1, MEMORY_CLOCK = 2 };

km_uuid_text km_gpu_uuid_text(const unsigned char bytes[16])
{
    km_uuid_text uuid = {"GPU"};
    char *end = uuid.text + strlen(uuid.text);
    for (int i = 0; i < 16; i++)
        end += sprintf(end, "%s%02x", i == 0 || (i >= 4 && i <= 10 && i % 2 == 0) ? "-" : "",
                       bytes[i]);
    return uuid;
}

/* Calls a function of that signature if the library has it. True on success. */
#define CALL(library, name, signature, ...)                                                        \
    (dlsym(library, name) && ((int(*) signature)dlsym(library, name))(__VA_ARGS__) == 0)

static void add_card_facts(void *library, void *card, km_inventory *inventory)
{
    static const struct {
        const char *key, *function;
        int clock;
    } clocks[] = {
        {"max_clock", "nvmlDeviceGetMaxClockInfo", SM_CLOCK},
        {"application_clock", "nvmlDeviceGetApplicationsClock", SM_CLOCK},
        {"memory_clock", "nvmlDeviceGetMaxClockInfo", MEMORY_CLOCK},
    };
    char text[TEXT_BYTES];
    unsigned number = 0, pending = 0;
    if (CALL(library, "nvmlDeviceGetVbiosVersion", (void *, char *, unsigned), card, text,
             sizeof text))
        inventory->add_device_fact(inventory, "firmware", text);
    for (size_t i = 0; i < sizeof clocks / sizeof *clocks; i++)
        if (CALL(library, clocks[i].function, (void *, int, unsigned *), card, clocks[i].clock,
                 &number))
            km_add_fact(inventory, inventory->add_device_fact, clocks[i].key, "%u MHz", number);
    if (CALL(library, "nvmlDeviceGetEnforcedPowerLimit", (void *, unsigned *), card, &number))
        km_add_fact(inventory, inventory->add_device_fact, "power_limit", "%u W", number / 1000);
    if (CALL(library, "nvmlDeviceGetEccMode", (void *, unsigned *, unsigned *), card, &number,
             &pending))
        inventory->add_device_fact(inventory, "ecc", number ? "on" : "off");
}

void km_add_nvml_facts(km_inventory *inventory, const char *id)
{
    char text[TEXT_BYTES];
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL), *card = NULL;
    if (!library || !CALL(library, "nvmlInitWithFlags", (unsigned), 0))
        return;
    if (CALL(library, "nvmlSystemGetDriverVersion", (char *, unsigned), text, sizeof text))
        inventory->add_device_fact(inventory, "driver", text);
    if (CALL(library, "nvmlDeviceGetHandleByUUID", (const char *, void **), id, &card))
        add_card_facts(library, card, inventory);
}
