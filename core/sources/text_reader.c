/* The text of a matrix file, in blocks of whole lines. */
#include "sources/text_reader.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 32 << 20, MOST_QUOTED = 40, MOST_NUMBER_BYTES = 128 };

km_status km_reader_at(const km_text_reader *reader, int64_t line, km_status status,
                       km_error *error)
{
    km_error place = KM_NO_ERROR;
    km_explain(&place, "%s:%lld", reader->name, (long long)KM_MAX(line, 1));
    return km_at(place.message, status, error);
}

/* Moves the unfinished line to the front of the buffer, and fills the rest. */
static km_status unpack_more(km_text_reader *reader, km_error *error)
{
    size_t length = (size_t)(reader->ahead.last - reader->ahead.first), got = 1;
    memmove(reader->buffer, reader->ahead.first, length);
    for (; got && length < BLOCK_BYTES; length += got)
        KM_TRY(km_unpack_read(reader->unpacker, reader->buffer + length, BLOCK_BYTES - length, &got,
                              error));
    reader->ahead = (km_span){reader->buffer, reader->buffer + length};
    if (!got) {
        km_unpack_close(reader->unpacker);
        reader->unpacker = NULL;
    }
    return KM_OK;
}

km_status km_reader_fill(km_text_reader *reader, km_error *error)
{
    if (reader->block.first < reader->block.last)
        return KM_OK;
    if (reader->unpacker)
        KM_TRY(km_at(reader->name, unpack_more(reader, error), error));
    const char *first = reader->ahead.first, *last = reader->ahead.last;
    if (!reader->newline) {
        const size_t length = (size_t)KM_MIN(last - first, BLOCK_BYTES);
        reader->newline = !memchr(first, '\n', length) && memchr(first, '\r', length) ? '\r' : '\n';
    }
    if (last - first >= BLOCK_BYTES) {
        last = memrchr(first, reader->newline, BLOCK_BYTES);
        if (!last++)
            return KM_REFUSE(reader, reader->line + 1, error,
                             "the line is longer than the limit of 32 MiB; is this a matrix file?");
    }
    reader->block = (km_span){first, last};
    reader->ahead.first = last;
    return KM_OK;
}

km_status km_reader_open(km_text_reader *reader, const char *name, km_mapping file,
                         km_strings suffixes, km_error *error)
{
    *reader = (km_text_reader){.name = name, .ahead = {file.bytes, file.bytes + file.length}};
    KM_TRY(km_at(name, km_unpack_open(file, suffixes, &reader->unpacker, error), error));
    if (reader->unpacker) {
        reader->buffer = km_realloc(NULL, BLOCK_BYTES);
        reader->ahead = (km_span){reader->buffer, reader->buffer};
    }
    KM_TRY(km_reader_fill(reader, error));
    if (reader->block.last - reader->block.first >= 3 &&
        memcmp(reader->block.first, "\xef\xbb\xbf", 3) == 0)
        reader->block.first += 3;
    return KM_OK;
}

void km_reader_close(km_text_reader *reader)
{
    km_unpack_close(reader->unpacker);
    free(reader->buffer);
}

km_status km_reader_line(km_text_reader *reader, km_span *line, km_error *error)
{
    KM_TRY(km_reader_fill(reader, error));
    km_span *block = &reader->block;
    *line = (km_span){0};
    if (block->first == block->last)
        return KM_OK;
    const char *end = memchr(block->first, reader->newline, (size_t)(block->last - block->first));
    *line = (km_span){block->first, end ? end : block->last};
    block->first = end ? end + 1 : block->last;
    reader->line++;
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
