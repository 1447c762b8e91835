/* Compressed files and archives, recognised by their content. */
#pragma once

#include "base/mapping.h"

typedef struct km_unpacker km_unpacker;

/* Opens the matrix in `file`, which must stay mapped. In an archive, it is the member with one of
 * `suffixes`. Gives NULL if the file is plain. */
km_status km_unpack_open(km_mapping file, km_strings suffixes, km_unpacker **unpacker,
                         km_error *error);
/* Reads up to `room` bytes. `got` is 0 only at the end, once all checksums have held. */
km_status km_unpack_read(km_unpacker *unpacker, char *bytes, size_t room, size_t *got,
                         km_error *error);
void km_unpack_close(km_unpacker *unpacker);
