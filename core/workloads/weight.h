/* A guess at an input's size before it is read. A built-in workload offers one as its extension
 * KM_WEIGHT. */
#pragma once

#include <kmeter/workload.h>

#define KM_WEIGHT "kmeter.weight/1"

typedef struct km_weight {
    /* The bytes of one iteration, the same on every machine. `file_bytes` is 0 without a file. */
    double (*bytes)(const km_input *input, uint64_t file_bytes);
} km_weight;
