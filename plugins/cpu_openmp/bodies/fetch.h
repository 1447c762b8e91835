/* Fetches the packed format's stream ahead of its use. */
#pragma once

#include "../packed.h"
#include "pick.h"

/* The hardware's prefetcher stops at each 4 KiB, and starts too late for short rows. */
enum { AHEAD_BYTES = 2048 };

/* That prefetcher also runs only so far ahead in one page. Where pieces of the next four pages are
 * asked for in turn, it works on all of those at once, and more is on its way from memory. This is
 * how far ahead each piece of the present four fetches. */
enum { PAGE_BYTES = 4096, PAGES = 4, PIECE_BYTES = 256, PIECES = PAGES * PAGE_BYTES / PIECE_BYTES };
#define DISTANCE(piece)                                                                            \
    ((PAGES + (piece) % PAGES) * PAGE_BYTES + ((piece) / PAGES - (piece)) * PIECE_BYTES)
static const int distances[PIECES] = {LIST_16(DISTANCE, 0), LIST_16(DISTANCE, 16),
                                      LIST_16(DISTANCE, 32), LIST_16(DISTANCE, 48)};

/* The hardware fills the gaps that a small rest leaves. */
INLINE void fetch_ahead(const char *step, int bytes, bool spreads)
{
    const uintptr_t at = (uintptr_t)step;
    // NOLINTBEGIN(performance-no-int-to-ptr)
#pragma GCC unroll 16
    for (int line = 0; line < bytes - KM_LINE_BYTES / 4; line += KM_LINE_BYTES)
        if (spreads)
            __builtin_prefetch((const void *)(at + distances[at / PIECE_BYTES % PIECES] + line), 0,
                               2);
        else
            __builtin_prefetch((const void *)(at + AHEAD_BYTES + line));
    // NOLINTEND(performance-no-int-to-ptr)
}
