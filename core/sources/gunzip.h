/* gzip through zlib, since libarchive's own filter does not check a stream's CRC. */
#pragma once

#include "base/mapping.h"

#include <stdbool.h>
#include <stddef.h>

#define ZLIB_CONST
#include <zlib.h>

typedef struct km_gunzip {
    z_stream stream;
    km_mapping rest;
    bool ended;
    const char *fault; /* why a read failed */
    unsigned char bytes[128 << 10];
} km_gunzip;

bool km_is_gzip(km_mapping file);
void km_gunzip_start(km_gunzip *gunzip, km_mapping file);
/* Refills `bytes` and returns their number: 0 at the end, -1 on a fault. */
ptrdiff_t km_gunzip_read(km_gunzip *gunzip);
/* Safe on a zeroed struct. */
void km_gunzip_end(km_gunzip *gunzip);
