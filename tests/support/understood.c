/* What the readers make of a text. */
#include "understood.h"

#include "sources/matrix_file.h"

const char *understood(const char *text)
{
    return understood_text("m.mtx", text);
}

const char *understood_text(const char *name, const char *text)
{
    return understood_as(name, (km_mapping){text, strlen(text)});
}

const char *understood_as(const char *name, km_mapping file)
{
    km_matrix matrix;
    km_strings parts = {0};
    const km_status status = km_matrix_parse(name, file, &matrix, &error);
    KM_APPEND(&arena, parts, km_format(&arena, "%dx%d", (int)matrix.rows, (int)matrix.cols));
    for (int row = 0; status == KM_OK && row < matrix.rows; row++)
        for (int64_t k = matrix.row_offsets[row]; k < matrix.row_offsets[row + 1]; k++) {
            const char *imaginary =
                matrix.imaginary ? km_format(&arena, "%+gi", matrix.imaginary[k]) : "";
            KM_APPEND(&arena, parts,
                      km_format(&arena, "%d,%d=%g%s", row + 1, matrix.columns[k] + 1,
                                matrix.values[k], imaginary));
        }
    if (*matrix.note)
        KM_APPEND(&arena, parts, km_format(&arena, "(%s)", matrix.note));
    km_matrix_free(&matrix);
    cr_expect(status == KM_OK || status == KM_BAD_INPUT);
    return status == KM_OK ? km_join(&arena, parts, " ") : km_copy(&arena, error.message);
}
