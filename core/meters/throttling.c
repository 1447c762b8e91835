/* The throttling meter: flags for whatever held a device back while it was timed. */
#include "meters/meter.h"

#include "meters/nvml.h"

static const struct {
    uint32_t cause;
    const char *flag;
} flags[] = {{KM_POWER_LIMITED, "power_limited"},
             {KM_TOO_HOT, "hot"},
             {KM_LOW_CLOCK, "low_clock"},
             {KM_SHARED, "shared_device"}};

/* A plugin's sensors cannot tell our own workers from other programs. */
static uint32_t read_causes(const km_device_sensors *sensors, uint32_t siblings)
{
    if (sensors->own.ailments)
        return sensors->own.ailments(sensors->index) & ~(siblings ? (uint32_t)KM_SHARED : 0);
    return sensors->card ? km_nvml_throttling(sensors->card, siblings) : 0;
}

static void add_flags(const km_metered_case *metered)
{
    const uint32_t causes = read_causes(metered->sensors, metered->siblings);
    for (size_t i = 0; i < KM_COUNT(flags); i++)
        if (causes & flags[i].cause)
            KM_APPEND(metered->arena, metered->result->flags, flags[i].flag);
}

const km_meter km_throttling_meter = {.name = "throttling", .after_samples = add_flags};
