/* NVML, which is loaded at run time, since its header and library may be absent. */
#include "machine/sensors.h"

#include "base/text.h"

#include <dlfcn.h>

enum { TEXT_BYTES = 96, SM_CLOCK = 1, MEMORY_CLOCK = 2, DIE_SENSOR = 0, SLOWDOWN_THRESHOLD = 1 };
enum {
    POWER_REASONS = 0x4 | 0x80,
    HEAT_REASONS = 0x20 | 0x40,
    WARNING_DEGREES = 3,
    MOST_PROCESSES = 256
};
/* Consumer cards never reach the maximum that they report. */
static const double low_clock_share = 0.75;

static void *library;

/* Calls a function of that signature if the library has it. True on success. */
#define CALL(name, signature, ...)                                                                 \
    (dlsym(library, name) && ((int(*) signature)dlsym(library, name))(__VA_ARGS__) == 0)

void *km_nvml_card(const char *id)
{
    static bool tried, started;
    void *card = NULL;
    if (!km_starts_with(id, "GPU-"))
        return NULL;
    if (!tried)
        started = (library = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL)) &&
                  CALL("nvmlInitWithFlags", (unsigned), 0);
    tried = true;
    return started && CALL("nvmlDeviceGetHandleByUUID", (const char *, void **), id, &card) ? card
                                                                                            : NULL;
}

/* Both give 0 for what the card does not tell. */
static unsigned number_of(void *card, const char *function)
{
    unsigned number = 0;
    return CALL(function, (void *, unsigned *), card, &number) ? number : 0;
}

static unsigned number_for(void *card, const char *function, int which)
{
    unsigned number = 0;
    return CALL(function, (void *, int, unsigned *), card, which, &number) ? number : 0;
}

static void add_amount(json_t *facts, const char *key, double amount, const char *unit)
{
    char text[TEXT_BYTES];
    (void)snprintf(text, sizeof text, "%.0f %s", amount, unit);
    if (amount > 0)
        km_json_set_text(facts, key, text);
}

/* The memory moves two words a clock. */
void km_nvml_add_facts(void *card, json_t *facts)
{
    const double memory_mhz = number_for(card, "nvmlDeviceGetMaxClockInfo", MEMORY_CLOCK),
                 bits = number_of(card, "nvmlDeviceGetMemoryBusWidth");
    json_t *found = json_object();
    char text[TEXT_BYTES];
    unsigned ecc = 0, pending = 0;
    if (CALL("nvmlSystemGetDriverVersion", (char *, unsigned), text, sizeof text))
        km_json_set_text(found, "driver", text);
    if (CALL("nvmlDeviceGetVbiosVersion", (void *, char *, unsigned), card, text, sizeof text))
        km_json_set_text(found, "firmware", text);
    add_amount(found, "max_clock", number_for(card, "nvmlDeviceGetMaxClockInfo", SM_CLOCK), "MHz");
    add_amount(found, "application_clock",
               number_for(card, "nvmlDeviceGetApplicationsClock", SM_CLOCK), "MHz");
    add_amount(found, "memory_clock", memory_mhz, "MHz");
    add_amount(found, "bus_width", bits, "bits");
    add_amount(found, "theoretical_bandwidth", 2e-3 * memory_mhz * bits / 8, "GB/s");
    add_amount(found, "power_limit", number_of(card, "nvmlDeviceGetEnforcedPowerLimit") / 1e3, "W");
    if (CALL("nvmlDeviceGetEccMode", (void *, unsigned *, unsigned *), card, &ecc, &pending))
        km_json_set_text(found, "ecc", ecc ? "on" : "off");
    json_object_update_missing(facts, found);
    json_decref(found);
}

/* In a container our own process has another id here, so all that counts is how many there are. */
static bool is_shared(void *card)
{
    static const char *const lists[] = {"nvmlDeviceGetComputeRunningProcesses_v3",
                                        "nvmlDeviceGetGraphicsRunningProcesses_v3", NULL};
    struct {
        unsigned id;
        unsigned long long bytes;
        unsigned instances[2];
    } processes[MOST_PROCESSES];
    unsigned first = 0;
    KM_EACH_LISTED(list, lists) {
        unsigned count = MOST_PROCESSES;
        if (!CALL(*list, (void *, unsigned *, void *), card, &count, processes) || !count)
            continue;
        if (count > 1 || (first && processes[0].id != first))
            return true;
        first = processes[0].id;
    }
    return false;
}

uint32_t km_nvml_ailments(void *card)
{
    unsigned long long reasons = 0;
    const unsigned clock = number_for(card, "nvmlDeviceGetClockInfo", SM_CLOCK);
    (void)CALL("nvmlDeviceGetCurrentClocksThrottleReasons", (void *, unsigned long long *), card,
               &reasons);
    const unsigned limit =
        number_for(card, "nvmlDeviceGetTemperatureThreshold", SLOWDOWN_THRESHOLD);
    const bool hot =
        (reasons & HEAT_REASONS) ||
        (limit &&
         number_for(card, "nvmlDeviceGetTemperature", DIE_SENSOR) + WARNING_DEGREES >= limit);
    const bool slow =
        clock && clock < low_clock_share * number_for(card, "nvmlDeviceGetMaxClockInfo", SM_CLOCK);
    return (reasons & POWER_REASONS ? KM_POWER_LIMITED : 0) | (hot ? KM_TOO_HOT : 0) |
           (slow ? KM_LOW_CLOCK : 0) | (is_shared(card) ? KM_SHARED : 0);
}

km_status km_nvml_energy(void *card, double *joules, km_error *error)
{
    unsigned long long millijoules = 0;
    if (!CALL("nvmlDeviceGetTotalEnergyConsumption", (void *, unsigned long long *), card,
              &millijoules))
        return KM_FAIL(error, KM_UNAVAILABLE, "NVML has no energy counter for this card");
    *joules = 1e-3 * (double)millijoules;
    return KM_OK;
}
