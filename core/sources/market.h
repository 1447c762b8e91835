/* The Matrix Market reader's parts. */
#pragma once

#include "sources/text_reader.h"
#include "sources/triplets.h"

typedef struct km_market_header {
    bool array;  /* values alone, column by column */
    int numbers; /* of a value: 0 in a pattern, 2 if complex */
    km_symmetry symmetry;
    int64_t rows, cols;
    int64_t entries; /* lines that should follow */
} km_market_header;

/* A run of whole lines that one thread parses. */
typedef struct km_market_piece {
    km_span text;
    int64_t lines_before, lines;
    km_segment entries;
    /* From which entry on, how many lines of the piece have held none. */
    struct km_market_gap {
        int64_t entry, lines;
    } * gaps;
    size_t gap_count, gap_room;
    km_span fault; /* the line that ended the parse, or NULL */
} km_market_piece;

/* Whether the text at the start of a file is a Matrix Market banner. */
bool km_market_recognize(const km_text_reader *input);
km_status km_market_read_header(km_text_reader *reader, km_arena *arena, km_market_header *header,
                                km_error *error);
/* Fills piece->entries, which has room for an entry a line. */
void km_market_parse(const km_market_header *header, char newline, km_market_piece *piece);
/* Says what is wrong with a line at which km_market_parse() stopped. */
km_status km_market_explain(const km_market_header *header, km_span line, km_arena *arena,
                            km_error *error);
km_status km_market_read(km_text_reader *input, km_triplets *triplets, bool *real_part,
                         km_error *error);
