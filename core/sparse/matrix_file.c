/* Matrices to and from files: tells the format from the content. */
#include "sparse/matrix_file.h"

#include "base/error.h"
#include "sparse/harwell.h"
#include "sparse/market.h"

#include <strings.h>

/* What people find under a matrix's name, by how it starts. */
static const struct {
    const char *start, *sentence;
} impostors[] = {
    {"version https://git-lfs", "this is a Git LFS pointer, not the matrix; run 'git lfs pull'"},
    {"<", "this is an HTML or XML page, not a matrix; did the download fail?"},
    {"MATLAB", "this is a MATLAB file; download the matrix in Matrix Market form"},
    {"\xff\xfe", "the file is UTF-16; save it as ASCII or UTF-8"},
    {"\xfe\xff", "the file is UTF-16; save it as ASCII or UTF-8"},
    {"", "the file does not start with a banner such as '%%MatrixMarket matrix coordinate real "
         "general', and is not Harwell-Boeing"},
};

static km_status refuse_impostor(const km_source *source, km_error *error)
{
    km_span rest = source->block;
    const char *first = km_take_word(&rest).first;
    if (first == rest.last)
        return KM_REFUSE(source, 1, error, "the file is empty; did the download fail?");
    size_t i = 0;
    while (strlen(impostors[i].start) > (size_t)(rest.last - first) ||
           strncasecmp(first, impostors[i].start, strlen(impostors[i].start)) != 0)
        i++;
    return KM_REFUSE(source, 1, error, "%s", impostors[i].sentence);
}

static km_status read_triplets(km_source *source, km_triplets *triplets, bool *real_part,
                               km_error *error)
{
    if (km_market_recognize(source->block))
        return km_market_read(source, triplets, real_part, error);
    if (km_harwell_recognize(source))
        return km_harwell_read(source, triplets, real_part, error);
    return refuse_impostor(source, error);
}

km_status km_matrix_parse(const char *name, km_mapping file, km_matrix *matrix, km_error *error)
{
    km_source source;
    km_triplets triplets = {0};
    bool real_part = false;
    *matrix = (km_matrix){0};
    km_status status = km_source_open(&source, name, file, error);
    if (status == KM_OK)
        status = read_triplets(&source, &triplets, &real_part, error);
    km_source_close(&source);
    if (status == KM_OK)
        status = km_at(name, km_triplets_assemble(&triplets, matrix, error), error);
    matrix->real_part = real_part;
    km_triplets_free(&triplets);
    return status;
}

km_status km_matrix_write(FILE *file, const void *content, km_error *error)
{
    /* A failed write shows when the file is flushed. */
    (void)error;
    const km_matrix *matrix = content;
    (void)fprintf(file, "%%%%MatrixMarket matrix coordinate real general\n%lld %lld %lld\n",
                  (long long)matrix->rows, (long long)matrix->cols, (long long)matrix->nnz);
    for (int64_t row = 0; row < matrix->rows && !ferror(file); row++)
        for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
            (void)fprintf(file, "%lld %d %.17g\n", (long long)row + 1, matrix->columns[k] + 1,
                          matrix->values[k]);
    return KM_OK;
}
