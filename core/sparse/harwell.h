/* Harwell-Boeing and Rutherford-Boeing files: assembled matrices, column by column. */
#pragma once

#include "sparse/source.h"
#include "sparse/triplets.h"

/* Whether the third line of a source starts with a type such as RUA. */
bool km_harwell_recognize(const km_source *source);
km_status km_harwell_read(km_source *source, km_triplets *triplets, bool *real_part,
                          km_error *error);
