/* Scratch files, and files mapped into memory. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

/* A file without a name under TMPDIR, which vanishes when its last user does. */
km_status km_scratch_open(int *descriptor, km_error *error);
void km_scratch_close(int descriptor);
/* A new folder there, which the caller removes. */
km_status km_scratch_folder(km_arena *arena, const char **folder, km_error *error);
/* Whether this process has failed to get scratch space. */
bool km_scratch_has_failed(void);
/* Reserves disk for a range of it that starts on a page, and maps the range for writing. */
km_status km_scratch_extend(int descriptor, uint64_t offset, uint64_t bytes, void **memory,
                            km_error *error);

typedef struct km_mapping {
    const char *bytes;
    size_t length;
} km_mapping;

/* Maps all of an open regular file for reading. */
km_status km_map(int descriptor, km_mapping *mapping, km_error *error);
km_status km_map_path(const char *path, km_mapping *mapping, km_error *error);
/* Allows writes, which the file never sees. */
bool km_map_writable(km_mapping mapping);
void km_unmap(km_mapping *mapping);
