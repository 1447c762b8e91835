/* Writes rows as CSV. */
#pragma once

#include "model/row.h"

void km_row_write_header(FILE *file, km_strings extra_columns);
void km_row_write(FILE *file, const km_row *row, size_t extra_count);
