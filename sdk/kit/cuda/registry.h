/* The list of CUDA kernels, by name and precision. KERNEL adds each one as its plugin loads. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct km_cuda_entry {
    const char *name;
    size_t value_bytes;
    const void *function;
    const struct km_cuda_entry *next;
    const char *precision; /* its name; if NULL, value_bytes decides */
} km_cuda_entry;

/* Makes `entry` the head of the list, and returns the old head, for its `next`. */
const km_cuda_entry *km_cuda_register(const km_cuda_entry *entry);

#ifdef __cplusplus
}
#endif
