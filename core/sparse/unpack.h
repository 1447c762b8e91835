/* Compressed files and archives, recognised by their content. */
#pragma once

#include "base/mapping.h"

typedef struct km_unpacker km_unpacker;

/* Opens the matrix in `file`, which must stay mapped. Gives NULL if the file is plain. */
km_status km_unpack_open(km_mapping file, km_unpacker **unpacker, km_error *error);
/* Reads up to `room` bytes. `got` is 0 only at the end, once all checksums have held. */
km_status km_unpack_read(km_unpacker *unpacker, char *bytes, size_t room, size_t *got,
                         km_error *error);
void km_unpack_close(km_unpacker *unpacker);

/* The endings of matrix files' names, each followed by `end`. */
#define KM_MATRIX_SUFFIXES(end)                                                                    \
    ".mtx" end, ".mm" end, ".rb" end, ".hb" end, ".rua" end, ".rsa" end, ".rra" end, ".rza" end,   \
        ".pua" end, ".psa" end, ".pra" end, ".cua" end, ".csa" end, ".cha" end
