/* The text of a matrix file, in blocks of whole lines, whether or not it is compressed. */
#pragma once

#include "base/memory.h"
#include "sources/unpack.h"

#include <stdbool.h>

typedef struct km_span {
    const char *first, *last; /* `last` is left out */
} km_span;

typedef struct km_text_reader {
    const char *name;
    km_span block; /* lines not yet taken; valid until the next fill */
    int64_t line;  /* how many were taken */
    char newline;  /* '\r' in files that have no other */
    km_span ahead; /* what follows the block */
    km_unpacker *unpacker;
    char *buffer;
} km_text_reader;

km_status km_reader_open(km_text_reader *reader, const char *name, km_mapping file,
                         km_strings suffixes, km_error *error);
void km_reader_close(km_text_reader *reader);
/* Brings the next block if this one is used up. At the end of the file it stays empty. */
km_status km_reader_fill(km_text_reader *reader, km_error *error);
/* Takes one line, without its end. At the end of the file, `first` is NULL. */
km_status km_reader_line(km_text_reader *reader, km_span *line, km_error *error);

/* Puts "FILE:LINE: " before the message unless `status` is KM_OK. Returns `status`. */
km_status km_reader_at(const km_text_reader *reader, int64_t line, km_status status,
                       km_error *error);
/* Fails with KM_BAD_INPUT at a line. */
#define KM_REFUSE(reader, line, error, ...)                                                        \
    (km_explain(error, __VA_ARGS__), (void)km_reader_at(reader, line, KM_BAD_INPUT, error),        \
     KM_BAD_INPUT)

static inline bool km_is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Takes the next run of characters that are not blank from `rest`. Empty if there is none. */
km_span km_take_word(km_span *rest);
/* Takes a word that is a whole number and not negative. */
bool km_take_size(km_span *rest, int64_t *size);
/* Reads a number, whose exponent may be written as Fortran does. Returns its end, or NULL. */
const char *km_scan_value(const char *first, const char *last, double *value);
/* The start of a span, fit to be quoted in a message. */
const char *km_quote(km_arena *arena, km_span span);
