/* Matrices to and from files: tells the format from the content. */
#include "sources/matrix_file.h"

#include "base/error.h"
#include "base/text.h"
#include "sources/harwell.h"
#include "sources/market.h"

/* A file is of the first format that recognizes its start. */
static const struct format {
    const char *suffixes;
    bool (*recognize)(const km_text_reader *reader);
    km_status (*read)(km_text_reader *reader, km_triplets *triplets, bool *real_part,
                      km_error *error);
} formats[] = {
    {".mtx .mm", km_market_recognize, km_market_read},
    {".rb .hb .rua .rsa .rra .rza .pua .psa .pra .cua .csa .cha", km_harwell_recognize,
     km_harwell_read},
};

km_strings km_matrix_suffixes(km_arena *arena)
{
    km_strings lists = {0};
    for (size_t i = 0; i < KM_COUNT(formats); i++)
        KM_APPEND(arena, lists, formats[i].suffixes);
    return km_split(arena, km_join(arena, lists, " "), " ");
}

/* What people find under a matrix's name, by how it starts. */
static const struct {
    const char *start, *sentence;
} other_files[] = {
    {"version https://git-lfs", "this is a Git LFS pointer, not the matrix; run 'git lfs pull'"},
    {"<", "this is an HTML or XML page, not a matrix; did the download fail?"},
    {"MATLAB", "this is a MATLAB file; download the matrix in Matrix Market form"},
    {"\xff\xfe", "the file is UTF-16; save it as ASCII or UTF-8"},
    {"\xfe\xff", "the file is UTF-16; save it as ASCII or UTF-8"},
    {"", "the file does not start with a banner such as '%%MatrixMarket matrix coordinate real "
         "general', and is not Harwell-Boeing"},
};

static km_status explain_other_file(const km_text_reader *reader, km_error *error)
{
    km_span rest = reader->block;
    const char *first = km_take_word(&rest).first;
    if (first == rest.last)
        return KM_REFUSE(reader, 1, error, "the file is empty; did the download fail?");
    size_t i = 0;
    while (strlen(other_files[i].start) > (size_t)(rest.last - first) ||
           strncasecmp(first, other_files[i].start, strlen(other_files[i].start)) != 0)
        i++;
    return KM_REFUSE(reader, 1, error, "%s", other_files[i].sentence);
}

static km_status read_triplets(km_text_reader *reader, km_triplets *triplets, bool *real_part,
                               km_error *error)
{
    for (size_t i = 0; i < KM_COUNT(formats); i++)
        if (formats[i].recognize(reader))
            return formats[i].read(reader, triplets, real_part, error);
    return explain_other_file(reader, error);
}

km_status km_matrix_parse(const char *name, km_mapping file, km_matrix *matrix, km_error *error)
{
    km_text_reader reader;
    km_triplets triplets = {0};
    bool real_part = false;
    *matrix = (km_matrix){0};
    km_status status =
        km_reader_open(&reader, name, file, km_matrix_suffixes(&triplets.arena), error);
    if (status == KM_OK)
        status = read_triplets(&reader, &triplets, &real_part, error);
    km_reader_close(&reader);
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
