/* CSV as in RFC 4180. */
#pragma once

#include "base/memory.h"

/* Writes a text cell. One that a spreadsheet would take for a formula gets a ' in front. */
void km_csv_write_text(FILE *file, const char *text);
/* Writes a number with nine digits, or all of a whole one; nothing if it is not finite. */
void km_csv_write_number(FILE *file, double number);
void km_csv_end_record(FILE *file);
void km_csv_write_record(FILE *file, km_strings cells);

/* Reads a text that ends in a NUL at `last`, and cuts it into cells in place. */
typedef struct km_csv_reader {
    char *at, *last;
    char separator;
    size_t line; /* on which the record last read starts */
    size_t lines_read;
} km_csv_reader;

/* Sets the separator by the first line, and steps over what spreadsheets put before that. */
km_status km_csv_sniff(km_csv_reader *reader, km_error *error);
/* The length of the records that have their line end. */
size_t km_csv_whole_length(const char *text, size_t length);
/* Reads a record into `cells`, which has room for `room`. `count` is 0 at the end. */
km_status km_csv_read_record(km_csv_reader *reader, const char **cells, size_t room, size_t *count,
                             km_error *error);
