/* Fetches the packed format's stream ahead of its use. */
#pragma once

#include "../packed.h"
#include "pick.h"

/* The hardware's prefetcher stops at each 4 KiB, and starts too late for short rows. */
enum { NEAR_BYTES = 2048 };

/* The first-level cache waits for few lines at once, and the second for many. So from memory, some
 * processors do best if every line is asked for, far ahead, and only into the second. */
enum { FAR_BYTES = 8192 };

/* The hardware's prefetcher runs only so far ahead in one page. Where pieces of the next four pages
 * are asked for in turn, it works on all of those at once, and more is on its way from memory. This
 * is how far ahead each piece of the present four fetches. */
enum { PAGE_BYTES = 4096, PAGES = 4, PIECE_BYTES = 256, PIECES = PAGES * PAGE_BYTES / PIECE_BYTES };
#define DISTANCE(piece)                                                                            \
    ((PAGES + (piece) % PAGES) * PAGE_BYTES + ((piece) / PAGES - (piece)) * PIECE_BYTES)
static const int distances[PIECES] = {LIST_16(DISTANCE, 0), LIST_16(DISTANCE, 16),
                                      LIST_16(DISTANCE, 32), LIST_16(DISTANCE, 48)};

INLINE void fetch_ahead(const char *step, int bytes, km_fetch fetch)
{
    const uintptr_t at = (uintptr_t)step;
    const int gap = fetch == KM_FETCH_FAR ? 0 : KM_LINE_BYTES / 4; /* which the hardware fills */
    // NOLINTBEGIN(performance-no-int-to-ptr)
    if (fetch == KM_FETCH_NEAR)
#pragma GCC unroll 16
        for (int line = 0; line < bytes - gap; line += KM_LINE_BYTES)
            __builtin_prefetch((const void *)(at + NEAR_BYTES + line));
    else if (fetch == KM_FETCH_FAR)
#pragma GCC unroll 16
        for (int line = 0; line < bytes - gap; line += KM_LINE_BYTES)
            __builtin_prefetch((const void *)(at + FAR_BYTES + line), 0, 2);
    else
#pragma GCC unroll 16
        for (int line = 0; line < bytes - gap; line += KM_LINE_BYTES)
            __builtin_prefetch((const void *)(at + distances[at / PIECE_BYTES % PIECES] + line), 0,
                               2);
    // NOLINTEND(performance-no-int-to-ptr)
}
