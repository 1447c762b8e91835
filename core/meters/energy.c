/* The energy meter: the device's power while the kernel runs on, times an iteration's time. */
#include "meters/meter.h"

#include "base/error.h"
#include "meters/nvml.h"
#include "meters/rapl.h"
#include "os/clock.h"
#include "os/threads.h"

#include <math.h>
#include <stdatomic.h>

/* A counter moves in steps of up to 0.1 s, and the power takes a moment to rise. */
static const double settling_s = 0.25, window_s = 1, batch_s = 0.1, poll_pause_s = 0.004;
static const char *const columns[] = {"energy_j", NULL};

static km_status read_counter(const km_device_sensors *sensors, double *joules, km_error *error)
{
    if (sensors->own.energy)
        return sensors->own.energy(sensors->index, joules, error);
    if (sensors->card)
        return km_nvml_energy(sensors->card, joules, error);
    if (sensors->is_cpu)
        return km_rapl_energy(KM_POWERCAP_FOLDER, joules, error);
    return KM_FAIL(error, KM_UNAVAILABLE,
                   "neither NVML nor the plugin has a counter for this device");
}

static km_status probe(const km_device_sensors *sensors, const char **source, km_error *error)
{
    KM_TRY(read_counter(sensors, &(double){0}, error));
    if (sensors->own.energy)
        *source = "the plugin";
    else
        *source = sensors->card ? "NVML" : "RAPL";
    return KM_OK;
}

struct watch {
    const km_device_sensors *sensors;
    double start_s;
    atomic_bool over;
    double joules, seconds; /* between the steps that were seen */
};

/* Counting from one step of the counter to another leaves no part of a step in doubt. */
static void watch_counter(void *context)
{
    struct watch *watch = context;
    double last = NAN, stepped_s = NAN, joules = 0;
    while (read_counter(watch->sensors, &joules, &KM_NO_ERROR) == KM_OK && !watch->over) {
        const double now_s = km_now_s();
        if (joules > last && stepped_s >= watch->start_s) {
            watch->joules += joules - last;
            watch->seconds += now_s - stepped_s;
        }
        stepped_s = joules != last ? now_s : stepped_s;
        last = joules;
        km_sleep(poll_pause_s);
    }
}

static km_status measure(const km_metered_case *metered, km_error *error)
{
    const uint64_t each = (uint64_t)ceil(batch_s / metered->iteration_s);
    const double start_s = km_now_s();
    struct watch watch = {.sensors = metered->sensors, .start_s = start_s + settling_s};
    if (read_counter(metered->sensors, &(double){0}, &KM_NO_ERROR) != KM_OK)
        return KM_OK;
    km_thread *watcher = km_thread_start(watch_counter, &watch);
    if (!watcher)
        return KM_OK;
    double iterations = 0;
    km_status status = KM_OK;
    while (status == KM_OK && km_now_s() < watch.start_s + window_s) {
        status = metered->run(metered->context, each, error);
        iterations += (double)each;
    }
    const double each_s = (km_now_s() - start_s) / iterations;
    watch.over = true;
    km_thread_join(watcher);
    if (watch.seconds > 0)
        km_set_reading(metered->arena, &metered->result->readings, columns[0],
                       watch.joules / watch.seconds * each_s);
    return status;
}

const km_meter km_energy_meter = {
    .name = "energy",
    .probe = probe,
    .pass = measure,
    .pass_s = 1.3,
    .columns = columns,
    .cold_cache_notice =
        "cold cases get no energy_j, since emptying the caches would take most of it",
};
