/* Harwell-Boeing and Rutherford-Boeing files: assembled matrices, column by column. */
#pragma once

#include "sources/text_reader.h"
#include "sources/triplets.h"

/* Whether the third line of the file starts with a type such as RUA. */
bool km_harwell_recognize(const km_text_reader *input);
km_status km_harwell_read(km_text_reader *input, km_triplets *triplets, bool *real_part,
                          km_error *error);
