/* For each dense workload, a right kernel and some with a slip; and sensors that a variable
 * sets. */
#include "host_vectors.h"

#include "../../plugins/fft/fft.h"

#include <complex.h>
#include <kmeter/checking.h>
#include <kmeter/fma.h>
#include <kmeter/nbody.h>
#include <kmeter/sensors.h>

static const km_host *services;

static int slips(const struct state *state, const char *name)
{
    return strcmp(state->task->kernel_data, name) == 0;
}

static double in(const struct state *state, int64_t index)
{
    return state->task->problem->precision[1] == '3' ? ((const float *)state->input)[index]
                                                     : ((const double *)state->input)[index];
}

static void out(const struct state *state, int64_t index, double value)
{
    km_put(km_precision_named(state->task->problem->precision), state->output, index,
           slips(state, "in_f32") ? (float)value : value);
}

static void push_body(const struct state *state, int64_t i)
{
    const km_nbody *system = state->task->problem->data;
    const int64_t place = 4 * i, velocity = 4 * (system->bodies + i),
                  sources = system->bodies - (i == 7 && slips(state, "one_pair_less"));
    double field[3] = {0};
    for (int64_t j = 0; j < sources; j++) {
        const double d[] = {in(state, place) - in(state, 4 * j),
                            in(state, place + 1) - in(state, 4 * j + 1),
                            in(state, place + 2) - in(state, 4 * j + 2)};
        const double square = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + system->softening;
        for (int axis = 0; axis < 3; axis++)
            field[axis] += in(state, 4 * j + 3) * d[axis] / (square * sqrt(square));
    }
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3, last = (axis + 2) % 3;
        const double turn = in(state, velocity + next) * system->field[last] -
                            in(state, velocity + last) * system->field[next];
        const double speed = in(state, velocity + axis) +
                             system->step * in(state, velocity + 3) *
                                 (field[axis] + (slips(state, "mirrored") ? -turn : turn));
        out(state, velocity + axis, speed);
        out(state, place + axis,
            in(state, place + axis) +
                system->step * (slips(state, "old_velocity") ? in(state, velocity + axis) : speed));
    }
    out(state, place + 3, in(state, place + 3));
    out(state, velocity + 3, in(state, velocity + 3));
}

static void step_bodies(const struct state *state)
{
    for (int64_t i = 0; i < ((const km_nbody *)state->task->problem->data)->bodies; i++)
        push_body(state, i);
}

static void run_chains(const struct state *state)
{
    const km_fma *chains = state->task->problem->data;
    const double a = slips(state, "only_adds") ? 1 : in(state, chains->chains),
                 b = in(state, chains->chains + 1);
    for (int64_t i = 0; i < chains->chains; i++) {
        double x = in(state, i);
        for (int64_t step = slips(state, "one_step_less"); step < chains->steps; step++)
            x = x * a + b;
        out(state, i, x);
    }
}

static void copy(const struct state *state)
{
    const uint64_t bytes = state->task->problem->input_bytes;
    for (uint64_t i = 0; i < bytes - slips(state, "one_byte_less"); i++)
        ((volatile char *)state->output)[i] =
            ((const char *)state->input)[slips(state, "half_twice") ? i % (bytes / 2 + 1) : i];
}

static void transform(const struct state *state)
{
    const km_fft *fft = state->task->problem->data;
    const double turn = (slips(state, "inverse") ? 2 : -2) * M_PI / (double)fft->points;
    for (int64_t at = 0; at < fft->batch * fft->points; at++) {
        const int64_t k = at % fft->points, first = slips(state, "first_signal_only") ? 0 : at - k;
        double complex sum = 0;
        for (int64_t n = 0; n < fft->points; n++)
            sum += (in(state, 2 * (first + n)) + I * in(state, 2 * (first + n) + 1)) *
                   cexp(I * turn * (double)(n * k % fft->points));
        out(state, 2 * at, creal(sum));
        out(state, 2 * at + 1, cimag(sum));
    }
}

HOST_RUN(step_bodies)
HOST_RUN(run_chains)
HOST_RUN(copy)
HOST_RUN(transform)

#define KERNEL(of, work, slip, ...)                                                                \
    HOST_KERNEL(.workload = #of, .name = #slip, .data = #slip, .precisions = WORDS(__VA_ARGS__),   \
                .setup = set_up, .run = run_##work)

static const km_kernel *const kernels[] = {
    KERNEL(nbody, step_bodies, right, "f32", "f64"),
    KERNEL(nbody, step_bodies, one_pair_less, "f32", "f64"),
    KERNEL(nbody, step_bodies, mirrored, "f32", "f64"),
    KERNEL(nbody, step_bodies, old_velocity, "f32", "f64"),
    KERNEL(nbody, step_bodies, in_f32, "f64"),
    KERNEL(fma, run_chains, right, "f32", "f64"),
    KERNEL(fma, run_chains, one_step_less, "f32", "f64"),
    KERNEL(fma, run_chains, only_adds, "f32", "f64"),
    KERNEL(fma, run_chains, in_f32, "f64"),
    KERNEL(transfer, copy, right, "u8"),
    KERNEL(transfer, copy, one_byte_less, "u8"),
    KERNEL(transfer, copy, half_twice, "u8"),
    KERNEL(launch, copy, right, "u32"),
    KERNEL(launch, copy, one_byte_less, "u32"),
    KERNEL(fft, transform, right, "f32", "f64"),
    KERNEL(fft, transform, inverse, "f32", "f64"),
    KERNEL(fft, transform, first_signal_only, "f32", "f64"),
    KERNEL(fft, transform, in_f32, "f64"),
    NULL,
};

static uint32_t ailments(uint32_t index)
{
    (void)index;
    return getenv("SLIPS_WATTS") ? KM_TOO_HOT | KM_SHARED : 0;
}

/* A counter that moves every 20 ms. */
static km_status energy(uint32_t index, double *joules, km_error *error)
{
    const char *watts = getenv("SLIPS_WATTS");
    (void)index;
    if (!watts)
        return KM_FAIL(error, KM_UNAVAILABLE, "the meter is unplugged");
    *joules = strtod(watts, NULL) * 0.02 * floor((double)services->now_ns() / 2e7);
    return KM_OK;
}

static const void *extension(const char *name)
{
    static const km_sensors sensors = {sizeof sensors, 0, ailments, energy};
    return strcmp(name, KM_SENSORS) == 0 ? &sensors : NULL;
}

static const km_plugin plugin = PLUGIN(.name = "slips", .kernels = kernels, .extension = extension);

const km_plugin *kmeter_plugin(const km_host *host)
{
    services = host;
    return &plugin;
}
