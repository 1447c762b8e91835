/* The header of a Matrix Market file. */
#pragma once

#include "sources/reader.h"

typedef struct km_market_header {
    bool array;  /* values alone, column by column */
    int numbers; /* of a value: 0 in a pattern, 2 if complex */
    km_symmetry symmetry;
    bool is_hermitian;
    int64_t rows, cols;
    int64_t entries; /* lines that should follow */
} km_market_header;

/* Whether the text at the start of a file is a Matrix Market banner. */
bool km_market_recognize(const km_reader *input);
km_status km_market_read_header(km_reader *reader, km_arena *arena, km_market_header *header,
                                km_error *error);
