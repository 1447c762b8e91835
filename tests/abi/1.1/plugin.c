/* A plugin that uses all that ABI 1.1 added. Its workload negates `count` numbers. */
#include <kmeter/checking.h>
#include <kmeter/plugin.h>
#include <kmeter/random.h>
#include <kmeter/sensors.h>
#include <kmeter/workload.h>

enum { MOST_NUMBERS = 1000 };

static const km_host *services;

static double input_at(uint32_t trial, int64_t index)
{
    km_random random = km_random_at(trial, (uint64_t)index);
    return 1 + km_random_below(&random, 1000);
}

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    void *count = NULL;
    KM_TRY(store->create(store, "count", sizeof(int64_t), &count, error));
    *(int64_t *)count = (int64_t)km_number(input->keys, "count");
    store->set_column(store, "count", km_number(input->keys, "count"));
    return KM_OK;
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    const int64_t *count = problem->data = store->find(store, "count", NULL);
    (void)error;
    problem->input_bytes = (uint64_t)*count * km_precision_named(problem->precision)->bytes;
    problem->output_bytes = problem->input_bytes;
    problem->flops = (double)*count;
    return KM_OK;
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    for (int64_t i = 0; i < *(const int64_t *)problem->data; i++)
        km_put(km_precision_named(problem->precision), input, i, input_at(trial, i));
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    const km_precision *precision = km_precision_named(problem->precision);
    const int64_t count = *(const int64_t *)problem->data;
    km_tally tally = {0};
    for (int64_t i = 0; i < count; i++)
        km_tally_add(&tally, i, km_load(precision, output, i),
                     (km_expected){-input_at(trial, i), precision->roundoff});
    return km_tally_verdict(&tally, "y", count, error_ratio, error);
}

static const km_option count_key = {sizeof(km_option), KM_INTEGER, "count", "numbers", NULL, 1,
                                    MOST_NUMBERS};
static const km_generator generator = {sizeof(km_generator), 0, "negate", "seeded numbers",
                                       (const km_option *const[]){&count_key, NULL}};
static const km_column count_column = {sizeof(km_column), KM_TRAIT, "count", "numbers"};

static const km_workload workload = {
    .size = sizeof(km_workload),
    .version = 1,
    .name = "negate",
    .help = "y = -x",
    .precisions = KM_REAL_PRECISIONS,
    .generators = (const km_generator *const[]){&generator, NULL},
    .columns = (const km_column *const[]){&count_column, NULL},
    .conformance = (const char *const[]){"negate:count=700", NULL},
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .speed_column = "time_us",
    .size_column = "count",
    .counting = "a sign is 1 FLOP",
};

/* One case is set up at a time, so the state can be static. */
static const km_problem *current;
static double vectors[2][MOST_NUMBERS];

static km_status set_up(const km_case *task, km_setup *setup, km_error *error)
{
    (void)error;
    current = task->problem;
    setup->state = vectors;
    return KM_OK;
}

static km_status run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    const km_precision *precision = km_precision_named(current->precision);
    (void)state, (void)timing, (void)error;
    while (iterations--)
        for (volatile int64_t i = 0; i < *(const int64_t *)current->data; i++)
            km_put(precision, vectors[KM_OUTPUT], i, -km_load(precision, vectors[KM_INPUT], i));
    return KM_OK;
}

static km_status verify(void *state, void *output, km_error *error)
{
    (void)state, (void)error;
    memcpy(output, vectors[KM_OUTPUT], current->output_bytes);
    return KM_OK;
}

static km_status put(void *state, uint32_t vector, const void *bytes, km_error *error)
{
    (void)state, (void)error;
    memcpy(vectors[vector], bytes, current->input_bytes);
    return KM_OK;
}

static void tear_down(void *state)
{
    (void)state;
}

static const km_kernel kernel = {.size = sizeof(km_kernel),
                                 .workload_version = 1,
                                 .workload = "negate",
                                 .name = "loop",
                                 .precisions = KM_REAL_PRECISIONS,
                                 .setup = set_up,
                                 .run = run,
                                 .verify = verify,
                                 .teardown = tear_down,
                                 .write = put};

static uint32_t ailments(uint32_t device_index)
{
    (void)device_index;
    return KM_TOO_HOT;
}

static km_status energy(uint32_t device_index, double *joules, km_error *error)
{
    (void)device_index, (void)error;
    *joules = 1e-9 * (double)services->now_ns();
    return KM_OK;
}

static const void *extension(const char *name)
{
    static const km_sensors sensors = {sizeof(km_sensors), 0, ailments, energy};
    return strcmp(name, KM_SENSORS) == 0 ? &sensors : NULL;
}

static const km_plugin plugin = {.size = sizeof(km_plugin),
                                 .abi_major = KM_ABI_MAJOR,
                                 .abi_minor = KM_ABI_MINOR,
                                 .name = "frozen_1_1",
                                 .kernels = (const km_kernel *const[]){&kernel, NULL},
                                 .workloads = (const km_workload *const[]){&workload, NULL},
                                 .extension = extension};

const km_plugin *kmeter_plugin(const km_host *host)
{
    services = host;
    return &plugin;
}
