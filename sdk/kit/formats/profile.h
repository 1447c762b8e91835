/* The properties of a matrix from which `auto` picks its candidates. */
#pragma once

#include "formats/csr.h"

/* All but the first two come from a sample of runs of 32 rows. */
typedef struct km_profile {
    double row_mean;
    int64_t row_max;
    double padding;  /* values that a run would store for each entry, as a slice of ELL */
    double scatter;  /* the share of entries not within 128 bytes of x of the entry above them */
    double diagonal; /* the share of entries that lie just right of the entry above them */
    double repeated; /* the share of entries in rows that have the columns of the row above */
    double span;     /* mean columns from a run's first to its last */
} km_profile;

km_profile km_profile_of(const km_spmv *matrix);
