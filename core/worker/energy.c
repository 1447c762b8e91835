/* The energy of one iteration: the device's power while the kernel runs on, times its time. */
#include "worker/trial.h"

#include "base/clock.h"

#include <math.h>
#include <stdatomic.h>
#include <threads.h>

/* A counter moves in steps of up to 0.1 s, and the power takes a moment to rise. */
static const double settling_s = 0.25, window_s = 1, batch_s = 0.1;
static const struct timespec poll_pause = {0, 4000000};

struct watch {
    const km_gauge *gauge;
    double start_s;
    atomic_bool over;
    double joules, seconds; /* between the steps that were seen */
};

/* Counting from one step of the counter to another leaves no part of a step in doubt. */
static int watch_counter(void *context)
{
    struct watch *watch = context;
    km_error ignored = KM_NO_ERROR;
    double last = NAN, stepped_s = NAN, joules = 0;
    while (km_gauge_energy(watch->gauge, &joules, &ignored) == KM_OK && !watch->over) {
        const double now_s = km_now_s();
        if (joules > last && stepped_s >= watch->start_s) {
            watch->joules += joules - last;
            watch->seconds += now_s - stepped_s;
        }
        stepped_s = joules != last ? now_s : stepped_s;
        last = joules;
        (void)thrd_sleep(&poll_pause, NULL);
    }
    return 0;
}

km_status km_measure_energy(km_trial *trial, km_batch batch, double *joules, km_error *error)
{
    const uint64_t each = (uint64_t)ceil((double)batch.iterations * batch_s / batch.wall_s);
    const double start_s = km_now_s();
    struct watch watch = {.gauge = &trial->gauge, .start_s = start_s + settling_s};
    double iterations = 0, unused = 0;
    thrd_t thread;
    km_status status = KM_OK;
    if (km_gauge_energy(&trial->gauge, &unused, &KM_NO_ERROR) != KM_OK ||
        thrd_create(&thread, watch_counter, &watch) != thrd_success)
        return KM_OK;
    while (status == KM_OK && km_now_s() < watch.start_s + window_s) {
        status = km_trial_run(trial, each, &batch, error);
        iterations += (double)each;
    }
    const double each_s = (km_now_s() - start_s) / iterations;
    watch.over = true;
    (void)thrd_join(thread, NULL);
    *joules = watch.seconds > 0 ? watch.joules / watch.seconds * each_s : NAN;
    return status;
}
