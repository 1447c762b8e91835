/* cpu_openmp's SpMM kernels. */
#pragma once

#include "formats/panels.h"
#include "kernels.h"

#include <kmeter/spmm.h>

extern const km_kernel km_cpu_spmm_csr, km_cpu_spmm_panels, km_cpu_spmm_auto;
#define KM_CPU_SPMM_KERNELS &km_cpu_spmm_csr, &km_cpu_spmm_panels, &km_cpu_spmm_auto

KM_DECLARE_BODY(spmm_csr);
KM_DECLARE_BODY(spmm_panels);

/* The `format` of `panels`. */
typedef struct km_cpu_panels {
    km_panels panels;
    int64_t *starts; /* the first panel of each thread, and the end */
    int ahead;       /* X is fetched so many columns of a panel before its use; or 0 */
    bool streams;    /* Y is written past the caches */
} km_cpu_panels;
