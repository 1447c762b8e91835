/* SpMV kernels that skip work, or misbehave towards their process. UNRULY_LOG names a file in which
 * they leave traces. */
#include "plain_product.h"

#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/file.h>
#include <unistd.h>

/* What one kernel leaves to the next in its process. */
static bool damaged, served_good, spinning, fresh_input;
static int lock = -1;

static bool is(const struct state *state, const char *name)
{
    return strcmp(state->task->kernel_data, name) == 0;
}

static void trace(const char *what, long number)
{
    const char *path = getenv("UNRULY_LOG");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file)
        return;
    (void)fprintf(file, "%s %ld\n", what, number);
    (void)fclose(file);
}

static void *spin(void *unused)
{
    for (volatile bool ever = true; ever;)
        continue;
    return unused;
}

static void leave_something(const struct state *state)
{
    pthread_t thread;
    if (is(state, "thread"))
        spinning = pthread_create(&thread, NULL, spin, NULL) == 0;
    if (is(state, "rounding"))
        (void)fesetround(FE_UPWARD);
    if (is(state, "daemon") && fork() == 0) {
        (void)setsid();
        trace("daemon", getpid());
        (void)sleep(100);
        _exit(0);
    }
    if (is(state, "stops"))
        trace("worker", getpid());
    damaged |= is(state, "vandal");
    served_good |= is(state, "good");
}

static void iterate(struct state *state, uint64_t iteration)
{
    const bool fresh = fresh_input;
    volatile double *y = state->output;
    const bool has_rows = state->task->problem->output_bytes;
    fresh_input = false;
    if (is(state, "lazy") || (is(state, "first") && iteration > 0) ||
        (is(state, "stale") && fresh) || (is(state, "remembers") && !fresh))
        return;
    multiply(state);
    if (is(state, "race") && has_rows && ++state->calls % 101 == 0)
        y[0] += 1;
    if (is(state, "overrun"))
        ((volatile unsigned char *)state->output)[state->task->problem->output_bytes + 1] ^=
            state->calls == 1;
}

/* Its own fault shows in every other process, starting with the first that has served `good`. */
static bool is_moody(void)
{
    static int mood = -1;
    if (mood < 0 && (served_good || access("mood", F_OK) == 0)) {
        FILE *file = fopen("mood", "a");
        mood = file && ftell(file) % 2 == 0;
        if (file)
            (void)(fputc('.', file) + fclose(file));
    }
    return mood > 0;
}

static km_status run(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    struct state *state = opaque;
    (void)timing;
    if (!is(state, "race") && ++state->calls == 1)
        leave_something(state);
    if ((is(state, "victim") && damaged) || (is(state, "moody") && is_moody()))
        abort();
    if (is(state, "good") && (spinning || fegetround() != FE_TONEAREST))
        trace("disturbed", 0);
    if (is(state, "dear_calls") || is(state, "stops"))
        (void)usleep(is(state, "stops") ? 20000 : 300);
    if (is(state, "segfaults"))
        (void)raise(SIGSEGV);
    if (is(state, "exclusive") && lock < 0)
        return KM_FAIL(error, KM_ERROR, "it has no lock");
    for (volatile uint64_t i = 0; i < iterations; i++)
        iterate(state, i);
    return KM_OK;
}

/* Like a card in exclusive mode, `exclusive` serves one process at a time. */
static km_status set_up_unruly(const km_case *task, km_setup *setup, km_error *error)
{
    if (strcmp(task->kernel_data, "exclusive") == 0 && lock < 0) {
        lock = open("lock", O_CREAT | O_RDWR, 0600);
        if (flock(lock, LOCK_EX | LOCK_NB) != 0)
            return KM_FAIL(error, KM_UNAVAILABLE, "the device is busy");
    }
    return set_up(task, setup, error);
}

static km_status write_noting(void *state, uint32_t vector, const void *bytes, km_error *error)
{
    fresh_input |= vector == KM_INPUT || is(state, "remembers");
    return write_vector(state, vector, bytes, error);
}

static km_status copy_out_lazily(void *state, void *output, km_error *error)
{
    if (is(state, "lazy"))
        multiply(state);
    return copy_out(state, output, error);
}

#define KERNEL(kernel_name)                                                                        \
    &(const km_kernel)                                                                             \
    {                                                                                              \
        .size = sizeof(km_kernel), .workload_version = 1, .workload = "spmv",                      \
        .name = #kernel_name, .data = #kernel_name, .precisions = WORDS("f64"),                    \
        .setup = set_up_unruly, .run = run, .verify = copy_out_lazily, .teardown = tear_down,      \
        .write = write_noting                                                                      \
    }

static const km_kernel *const kernels[] = {KERNEL(good),      KERNEL(dear_calls), KERNEL(first),
                                           KERNEL(remembers), KERNEL(lazy),       KERNEL(stale),
                                           KERNEL(race),      KERNEL(overrun),    KERNEL(vandal),
                                           KERNEL(victim),    KERNEL(thread),     KERNEL(rounding),
                                           KERNEL(daemon),    KERNEL(stops),      KERNEL(segfaults),
                                           KERNEL(exclusive), KERNEL(moody),      NULL};

static const km_plugin plugin = PLUGIN(.name = "unruly", .kernels = kernels);

const km_plugin *kmeter_plugin(const km_host *host)
{
    (void)host;
    return &plugin;
}
