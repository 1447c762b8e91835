/* The content of a matrix file, compressed or not: in blocks of whole lines, or all at once. */
#pragma once

#include "sources/triplets.h"
#include "sources/unpack.h"
#include "sources/words.h"

typedef struct km_reader {
    const char *name;       /* for messages */
    const char *inner_name; /* without its compression's suffix, or the archive's member */
    const char *path;       /* of a file that holds just this content, or NULL */
    km_span head;           /* the first 32 MiB; valid until something is read */
    km_span data;           /* the same, from the first word that is in no # or % comment */
    char newline;           /* '\r' in files that have no other */

    km_span block;   /* lines not yet taken; valid until the next fill */
    int64_t line;    /* how many were taken */
    int64_t entries; /* that the format has found since the last fill */

    /* What the format finds. */
    km_triplets triplets;
    bool decoded; /* from text or from compressed data, which is slow enough for the cache */
    const char *note;

    km_span ahead; /* what follows the block */
    km_unpacker *unpacker;
    char *buffer;
    int64_t spare_bytes; /* that may still come without an entry */
    bool saw_end;
    km_arena arena;
} km_reader;

km_status km_reader_open(km_reader *reader, const char *name, km_mapping file,
                         const km_member_choice *choice, km_error *error);
void km_reader_close(km_reader *reader);
/* Brings the next block if this one is used up. At the end of the file it stays empty. */
km_status km_reader_fill(km_reader *reader, km_error *error);
/* Takes one line, without its end. At the end of the file, `first` is NULL. */
km_status km_reader_line(km_reader *reader, km_span *line, km_error *error);
/* Takes the lines before the one that has `place`, which lies in the head. */
km_status km_reader_skip_to(km_reader *reader, const char *place, km_error *error);
/* Gives all of the content, of which nothing may have been taken. */
km_status km_reader_whole(km_reader *reader, km_span *content, km_error *error);
/* The same from where `data` starts, with the number of that line. */
km_status km_reader_text(km_reader *reader, km_span *text, int64_t *line, km_error *error);
/* Passes over the rest, so that the checksums of compressed data are tested. */
km_status km_reader_finish(km_reader *reader, km_error *error);

/* Adds something that the user should know about how the file was taken. */
KM_PRINTF(2) void km_reader_note(km_reader *reader, const char *format, ...);
/* Fails if a text is far longer than its entries need. */
km_status km_reader_check_padding(const km_reader *reader, km_span text, int64_t entries,
                                  km_error *error);

/* Puts "FILE:LINE: " before the message unless `status` is KM_OK. Returns `status`. */
km_status km_reader_at(const km_reader *reader, int64_t line, km_status status, km_error *error);
/* Fails with KM_BAD_INPUT at a line. */
#define KM_REFUSE(reader, line, error, ...)                                                        \
    (km_explain(error, __VA_ARGS__), (void)km_reader_at(reader, line, KM_BAD_INPUT, error),        \
     KM_BAD_INPUT)
