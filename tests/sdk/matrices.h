/* Seeded CSR matrices for the tests of the formats, and a check that a format holds one exactly. */
#pragma once

#include "formats/csr.h"

#include <criterion/criterion.h>

/* A matrix in one precision, as a kernel's set-up would get it. */
typedef struct sample {
    km_spmv matrix;
    const km_precision *precision;
    km_setting max_padding; /* large, unless the test lowers it */
    km_case task;
    km_pool pool; /* for the matrix and its conversions */
    km_error error;

    km_problem problem;
    const km_setting *settings[2];
    bool *found; /* for each entry */
} sample;

/* Each row has up to `longest` entries, at random columns. One in five is empty. */
typedef struct sample_shape {
    int64_t rows, cols, longest;
} sample_shape;

/* Calls `check` with that shape in every real precision. */
void with_sample(sample_shape shape, void (*check)(sample *));
/* The same for a few awkward shapes. `check` converts the matrix and calls report_entry() for all
 * that it stores; the test fails unless that gives every entry exactly once. */
void expect_round_trip(void (*check)(sample *));
/* The format has values[at] at that row and column. A zero is padding, and may be anywhere. */
void report_entry(sample *input, int64_t row, int64_t column, const void *values, int64_t at);

#define assert_built(input, call) cr_assert_eq(call, KM_OK, "%s", (input)->error.message)
