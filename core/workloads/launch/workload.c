/* The launch workload: what it costs to start a kernel that does next to nothing. */
#include "workloads/helpers.h"
#include "workloads/workloads.h"

#include <kmeter/launch.h>

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const km_launch launch = {sizeof launch, (uint32_t)km_number(input->keys, "mode")};
    store->set_column(store, "launches_s", 1);
    return km_store_copy(store, "launch", &launch, sizeof launch, error);
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    (void)error;
    problem->data = store->find(store, "launch", NULL);
    problem->input_bytes = problem->output_bytes = sizeof(uint32_t);
    return KM_OK;
}

static uint32_t word_of(uint32_t trial)
{
    return 0x6b6d0000 + trial;
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    (void)problem;
    *(uint32_t *)input = word_of(trial);
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    (void)problem;
    *error_ratio = 0;
    return *(const uint32_t *)output == word_of(trial)
               ? KM_OK
               : KM_FAIL(error, KM_WRONG, "the word was not copied; did the kernel run?");
}

const km_workload km_launch_workload = {
    .size = sizeof(km_workload),
    .version = KM_LAUNCH_VERSION,
    .name = "launch",
    .help = "the cost of launching a kernel",
    .precisions = (const char *const[]){"u32", NULL},
    .generators = KM_ONE_GENERATOR(
        "launch", "a kernel that copies one word",
        KM_AXIS_KEY("mode", "whether the host waits for each launch", "round_trip", "queued")),
    .columns = KM_COLUMNS(KM_COLUMN(KM_RATE, "launches_s", "launches a second")),
    .conformance = (const char *const[]){"launch", NULL},
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .speed_column = "time_us",
};
