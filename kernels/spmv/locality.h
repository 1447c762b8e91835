/* How a matrix's columns follow each other, from a sample of it. `auto` picks its candidates by
 * these. The matrix must have entries. */
#pragma once

#include "formats/csr.h"

/* How many sectors of x, of 32 bytes, a stretch of some thousand entries reads for each of them.
 * It is near 1 where the columns are scattered. */
double km_sectors_for_each_entry(const km_spmv *matrix);

/* The share of rows that are one of the rows just above them, moved along the diagonal. It is near
 * 1 for a regular mesh, also with several unknowns at a node. */
double km_share_of_shifted_rows(const km_spmv *matrix);
