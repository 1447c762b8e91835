/* The CUDA kernels by name. Each enters itself when its plugin loads. */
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
} km_cuda_entry;

/* Returns what was the head of the list. */
const km_cuda_entry *km_cuda_register(const km_cuda_entry *entry);

#ifdef __cplusplus
}
#endif
