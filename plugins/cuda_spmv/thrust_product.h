/* y = Ax from Thrust's primitives, for C. */
#pragma once

#include <cuda_runtime_api.h>
#include <kmeter/precision.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct km_thrust_product {
    cudaStream_t stream;
    km_precision_id precision;
    int32_t count;
    const int32_t *rows, *columns;
    const int32_t *filled_rows; /* those that have entries */
    const void *values, *x;
    void *y;         /* only the filled rows are written */
    void *workspace; /* kept from one call to the next; the caller frees it */
    size_t workspace_bytes;
} km_thrust_product;

cudaError_t km_thrust_multiply(km_thrust_product *product);

#ifdef __cplusplus
}
#endif
