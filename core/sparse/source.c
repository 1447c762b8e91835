/* The text of a matrix file, in blocks of whole lines. */
#include "sparse/source.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 32 << 20, MOST_QUOTED = 40, MOST_NUMBER_BYTES = 128 };

km_status km_source_at(const km_source *source, int64_t line, km_status status, km_error *error)
{
    km_error place = KM_NO_ERROR;
    km_explain(&place, "%s:%lld", source->name, (long long)KM_MAX(line, 1));
    return km_at(place.message, status, error);
}

/* Moves the unfinished line to the front of the buffer, and fills the rest. */
static km_status unpack_more(km_source *source, km_error *error)
{
    size_t length = (size_t)(source->ahead.last - source->ahead.first), got = 1;
    memmove(source->buffer, source->ahead.first, length);
    for (; got && length < BLOCK_BYTES; length += got)
        KM_TRY(km_unpack_read(source->unpacker, source->buffer + length, BLOCK_BYTES - length, &got,
                              error));
    source->ahead = (km_span){source->buffer, source->buffer + length};
    if (!got) {
        km_unpack_close(source->unpacker);
        source->unpacker = NULL;
    }
    return KM_OK;
}

km_status km_source_fill(km_source *source, km_error *error)
{
    if (source->block.first < source->block.last)
        return KM_OK;
    if (source->unpacker)
        KM_TRY(km_at(source->name, unpack_more(source, error), error));
    const char *first = source->ahead.first, *last = source->ahead.last;
    if (!source->newline) {
        const size_t length = (size_t)KM_MIN(last - first, BLOCK_BYTES);
        source->newline = !memchr(first, '\n', length) && memchr(first, '\r', length) ? '\r' : '\n';
    }
    if (last - first >= BLOCK_BYTES) {
        last = memrchr(first, source->newline, BLOCK_BYTES);
        if (!last++)
            return KM_REFUSE(source, source->line + 1, error,
                             "the line is longer than the limit of 32 MiB; is this a matrix file?");
    }
    source->block = (km_span){first, last};
    source->ahead.first = last;
    return KM_OK;
}

km_status km_source_open(km_source *source, const char *name, km_mapping file, km_error *error)
{
    *source = (km_source){.name = name, .ahead = {file.bytes, file.bytes + file.length}};
    KM_TRY(km_at(name, km_unpack_open(file, &source->unpacker, error), error));
    if (source->unpacker) {
        source->buffer = km_realloc(NULL, BLOCK_BYTES);
        source->ahead = (km_span){source->buffer, source->buffer};
    }
    KM_TRY(km_source_fill(source, error));
    if (source->block.last - source->block.first >= 3 &&
        memcmp(source->block.first, "\xef\xbb\xbf", 3) == 0)
        source->block.first += 3;
    return KM_OK;
}

void km_source_close(km_source *source)
{
    km_unpack_close(source->unpacker);
    free(source->buffer);
}

km_status km_source_line(km_source *source, km_span *line, km_error *error)
{
    KM_TRY(km_source_fill(source, error));
    km_span *block = &source->block;
    *line = (km_span){0};
    if (block->first == block->last)
        return KM_OK;
    const char *end = memchr(block->first, source->newline, (size_t)(block->last - block->first));
    *line = (km_span){block->first, end ? end : block->last};
    block->first = end ? end + 1 : block->last;
    source->line++;
    return KM_OK;
}

km_span km_take_word(km_span *rest)
{
    while (rest->first < rest->last && km_is_blank(*rest->first))
        rest->first++;
    const char *first = rest->first;
    while (rest->first < rest->last && !km_is_blank(*rest->first))
        rest->first++;
    return (km_span){first, rest->first};
}

bool km_take_size(km_span *rest, int64_t *size)
{
    const km_span word = km_take_word(rest);
    double number = 0;
    if (km_scan_double(word.first, word.last, &number) != word.last || !(number >= 0) ||
        number != rint(number))
        return false;
    *size = (int64_t)fmin(number, 0x1p62);
    return true;
}

/* Fortran writes 1.5D+03, and drops the letter from an exponent of three digits: 1.5-103. */
const char *km_scan_value(const char *first, const char *last, double *value)
{
    const char *end = km_scan_double(first, last, value);
    if (!end || end == last || km_is_blank(*end))
        return end;
    const bool letter = *end == 'D' || *end == 'd';
    const bool bare = (*end == '+' || *end == '-') && last - end >= 4 &&
                      memchr(first, '.', (size_t)(end - first));
    if ((!letter && !bare) || end - first > MOST_NUMBER_BYTES / 2)
        return end;
    char text[MOST_NUMBER_BYTES];
    const ptrdiff_t mantissa = end - first, exponent = KM_MIN(last - end - letter, 8);
    memcpy(text, first, (size_t)mantissa);
    text[mantissa] = 'e';
    memcpy(text + mantissa + 1, end + letter, (size_t)exponent);
    const ptrdiff_t used =
        km_scan_double(text, text + mantissa + 1 + exponent, value) - text - mantissa - 1;
    return used > 0 && (letter || used == 4) ? end + letter + used : end;
}

const char *km_quote(km_arena *arena, km_span span)
{
    const size_t length = (size_t)(span.last - span.first);
    const char *text = km_printable(arena, km_trim(arena, span.first, KM_MIN(length, MOST_QUOTED)));
    return km_format(arena, "'%s%s'", text, length > MOST_QUOTED ? "..." : "");
}
