/* ViennaCL's SpMV behind a C interface. No function throws. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <kmeter/base.h>
#include <kmeter/spmv.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The caller keeps the OpenCL objects until it has closed the product. */
typedef struct km_viennacl_operands {
    long device_index;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    const km_spmv *matrix; /* with at least one entry */
    cl_mem x, y;
    const int32_t *offsets; /* the rows', for CSR; NULL asks for sliced ELL */
} km_viennacl_operands;

km_status km_viennacl_open(const km_viennacl_operands *operands, void **opened, km_error *error);
km_status km_viennacl_enqueue(void *opened, km_error *error);
void km_viennacl_close(void *opened);
/* As 10000 * major + 100 * minor + patch. */
int km_viennacl_version(void);

#ifdef __cplusplus
}
#endif
