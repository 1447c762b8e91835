/* cpu_openmp's SpMM kernels. */
#pragma once

#include "formats/panel_slices.h"
#include "kernels.h"

#include <kmeter/spmm.h>

extern const km_kernel km_cpu_spmm_csr, km_cpu_spmm_panels, km_cpu_spmm_auto;
#define KM_CPU_SPMM_KERNELS &km_cpu_spmm_csr, &km_cpu_spmm_panels, &km_cpu_spmm_auto

KM_DECLARE_BODY(spmm_csr);
KM_DECLARE_BODY(panels);
KM_DECLARE_BODY(panels_fetching);
KM_DECLARE_BODY(panels_streaming);

/* A slice has one panel, or this many rows if a row of Y is at most KM_SIDE_BY_SIDE_PARTS vectors.
 */
enum { KM_SIDE_BY_SIDE = 4, KM_SIDE_BY_SIDE_PARTS = 2 };

/* Whether each row of Y is made of whole cache lines. */
static inline bool km_has_whole_lines(const km_spmm *problem)
{
    return problem->layout == KM_ROW_MAJOR &&
           problem->k * problem->matrix->value_bytes % KM_LINE_BYTES == 0;
}

/* The `format` of `panels`. */
typedef struct km_cpu_panels {
    km_panel_slices slices;
    int height, teams;
    int64_t *starts; /* the first slice of each thread, and the end */
    void *buffer;    /* for the pieces of long rows */
} km_cpu_panels;
