/* The transfer workload: copies between the host and a device. */
#include "base/memory.h"
#include "workloads/helpers.h"
#include "workloads/workloads.h"

#include <kmeter/random.h>
#include <kmeter/transfer.h>

enum { WORD_BYTES = sizeof(uint64_t) };

static km_status prepare(const km_input *input, km_store *store, km_error *error)
{
    const km_transfer transfer = {sizeof transfer, (uint32_t)km_number(input->keys, "direction"),
                                  (uint64_t)km_number(input->keys, "bytes")};
    store->set_column(store, "bytes", (double)transfer.bytes);
    return km_store_copy(store, "transfer", &transfer, sizeof transfer, error);
}

static km_status open_problem(const km_store *store, km_problem *problem, km_error *error)
{
    (void)error;
    const km_transfer *transfer = problem->data = store->find(store, "transfer", NULL);
    problem->input_bytes = problem->output_bytes =
        transfer->bytes * (transfer->direction == KM_BOTH_WAYS ? 2 : 1);
    problem->bytes = (double)problem->input_bytes;
    return KM_OK;
}

/* No byte of it is the poison. */
static uint64_t next_word(km_random *random)
{
    return km_random_next(random) & 0x7f7f7f7f7f7f7f7fU;
}

static void fill(const km_problem *problem, uint32_t trial, void *input)
{
    const uint64_t words = problem->input_bytes / WORD_BYTES;
    km_random random = km_random_at('t', trial);
    for (uint64_t i = 0; i < words; i++)
        ((uint64_t *)input)[i] = next_word(&random);
    memcpy((uint64_t *)input + words, &(uint64_t){next_word(&random)},
           problem->input_bytes % WORD_BYTES);
}

static km_status judge(const km_problem *problem, uint32_t trial, const void *output,
                       double *error_ratio, km_error *error)
{
    const uint64_t words = problem->output_bytes / WORD_BYTES, *got = output;
    km_random random = km_random_at('t', trial);
    uint64_t i = 0;
    while (i < words && got[i] == next_word(&random))
        i++;
    *error_ratio = 0;
    if (i == words &&
        memcmp(got + i, &(uint64_t){next_word(&random)}, problem->output_bytes % WORD_BYTES) == 0)
        return KM_OK;
    return KM_FAIL(error, KM_WRONG,
                   "what arrived is not what was sent, first in the word at byte %llu of %llu",
                   (unsigned long long)i * WORD_BYTES, (unsigned long long)problem->output_bytes);
}

const km_workload km_transfer_workload = {
    .size = sizeof(km_workload),
    .version = KM_TRANSFER_VERSION,
    .name = "transfer",
    .help = "copies between the host and a device",
    .precisions = (const char *const[]){"u8", NULL},
    .generators = KM_ONE_GENERATOR(
        "transfer", "seeded bytes",
        KM_AXIS_KEY("direction", "of the copy", "to_device", "from_device", "both"),
        KM_WHOLE_KEY("bytes", NULL, 1, 0x1p40, "in each direction")),
    .columns = KM_COLUMNS(KM_COLUMN(KM_TRAIT, "bytes", "in each direction")),
    .conformance = (const char *const[]){"transfer:bytes=1", "transfer:bytes=4099",
                                         "transfer:bytes=1048576", NULL},
    .prepare = prepare,
    .open = open_problem,
    .fill = fill,
    .judge = judge,
    .speed_column = "gbytes_s",
    .size_column = "bytes",
    .counting = "both directions count where both are in use",
};
