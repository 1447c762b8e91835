/* A plugin with a workload of its own: the running sums of `count` bytes. */
#include "host_vectors.h"

#include <kmeter/workload.h>

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    void *array = NULL;
    const uint64_t count = (uint64_t)km_number(input->keys, "count");
    KM_TRY(store->create(store, "count", sizeof count, &array, error));
    memcpy(array, &count, sizeof count);
    store->set_column(store, "count", (double)count);
    store->set_column(store, "sums_s", (double)count);
    return KM_OK;
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    const uint64_t *count = store->find(store, "count", NULL);
    (void)error;
    problem->input_bytes = *count;
    problem->output_bytes = *count * sizeof(uint32_t);
    problem->flops = (double)*count;
    return KM_OK;
}

static uint8_t byte_at(uint64_t index, uint32_t trial)
{
    return (uint8_t)(index * index + trial + 1);
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    for (uint64_t i = 0; i < problem->input_bytes; i++)
        ((uint8_t *)input)[i] = byte_at(i, trial);
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    uint32_t sum = 0;
    *error_ratio = 0;
    for (uint64_t i = 0; i < problem->input_bytes; i++) {
        sum += byte_at(i, trial);
        if (((const uint32_t *)output)[i] != sum)
            return KM_FAIL(error, KM_WRONG, "sum %d is wrong", (int)i);
    }
    return KM_OK;
}

static km_status run(void *opaque, uint64_t iterations, km_timing *timing, km_error *error)
{
    const struct state *state = opaque;
    (void)timing, (void)error;
    while (iterations--)
        for (uint32_t i = 0, sum = 0; i < state->task->problem->input_bytes; i++)
            ((volatile uint32_t *)state->output)[i] = sum += ((const uint8_t *)state->input)[i];
    return KM_OK;
}

static const km_option count_key = {.size = sizeof(km_option),
                                    .type = KM_INTEGER,
                                    .name = "count",
                                    .help = "bytes",
                                    .least = 1,
                                    .most = 1e6};
static const km_generator generator = {sizeof(km_generator), 0, "scan", "seeded bytes",
                                       (const km_option *const[]){&count_key, NULL}};
static const km_column count_column = {sizeof(km_column), KM_TRAIT, "count", "bytes"},
                       rate_column = {sizeof(km_column), KM_RATE, "sums_s", "sums a second"};

static const km_workload workload = {
    .size = sizeof(km_workload),
    .version = 1,
    .name = "scan",
    .help = "running sums",
    .precisions = WORDS("u32"),
    .generators = (const km_generator *const[]){&generator, NULL},
    .columns = (const km_column *const[]){&count_column, &rate_column, NULL},
    .conformance = WORDS("scan:count=1", "scan:count=1000"),
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
};

static const km_kernel *const kernels[] = {HOST_KERNEL(.workload = "scan", .name = "serial",
                                                       .precisions = WORDS("u32"), .setup = set_up,
                                                       .run = run),
                                           NULL};
static const km_plugin plugin = PLUGIN(.name = "toy", .kernels = kernels,
                                       .workloads = (const km_workload *const[]){&workload, NULL});

const km_plugin *kmeter_plugin(const km_host *host)
{
    (void)host;
    return &plugin;
}
