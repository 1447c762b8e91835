/* Writes matrices. */
#include "sources/matrix_file.h"

#include "base/text.h"
#include "sources/npy.h"
#include "sources/zip.h"

km_status km_matrix_write(FILE *file, const void *content, km_error *error)
{
    /* A failed write shows when the file is flushed. */
    (void)error;
    const km_matrix *matrix = content;
    (void)fprintf(file, "%%%%MatrixMarket matrix coordinate %s general\n%lld %lld %lld\n",
                  matrix->imaginary ? "complex" : "real", (long long)matrix->rows,
                  (long long)matrix->cols, (long long)matrix->nnz);
    for (int64_t row = 0; row < matrix->rows && !ferror(file); row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++) {
            (void)fprintf(file, "%lld %d %.17g", (long long)row + 1, matrix->columns[k] + 1,
                          matrix->values[k]);
            if (matrix->imaginary)
                (void)fprintf(file, " %.17g", matrix->imaginary[k]);
            (void)putc('\n', file);
        }
    return KM_OK;
}

static km_zip_parts list_of(km_arena *arena, const char *name, char kind, const void *numbers,
                            int width, int64_t count)
{
    const char *type = km_format(arena, "%c%c%d", KM_NATIVE_BIG_ENDIAN ? '>' : '<', kind, width);
    return (km_zip_parts){name,
                          {km_npy_header(arena, type, km_format(arena, "%lld,", (long long)count)),
                           {numbers, (const char *)numbers + count * width}}};
}

static km_zip_parts data_of(km_arena *arena, const km_matrix *matrix)
{
    if (!matrix->imaginary)
        return list_of(arena, "data.npy", 'f', matrix->values, 8, matrix->nnz);
    double *pairs = KM_NEW(arena, double, 2 * (size_t)matrix->nnz);
    for (int64_t k = 0; k < matrix->nnz; k++) {
        pairs[2 * k] = matrix->values[k];
        pairs[2 * k + 1] = matrix->imaginary[k];
    }
    return list_of(arena, "data.npy", 'c', pairs, 16, matrix->nnz);
}

km_status km_npz_write(FILE *file, const void *content, km_error *error)
{
    const km_matrix *matrix = content;
    const char *layout = "csr";
    const int64_t shape[] = {matrix->rows, matrix->cols};
    km_arena arena = {0};
    const km_zip_parts members[] = {
        list_of(&arena, "indices.npy", 'i', matrix->columns, 4, matrix->nnz),
        list_of(&arena, "indptr.npy", 'i', matrix->row_offsets, 8, matrix->rows + 1),
        {"format.npy", {km_npy_header(&arena, "|S3", ""), {layout, layout + strlen(layout)}}},
        list_of(&arena, "shape.npy", 'i', shape, 8, 2),
        data_of(&arena, matrix)};
    const km_status status = km_zip_write(file, members, KM_COUNT(members), error);
    km_arena_free(&arena);
    return status;
}
