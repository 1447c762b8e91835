/* Ginkgo's binary files: "GINKGO", a letter each for the types of values and indices, three sizes
 * of 64 bits, and then row, column and value of each entry. */
#include "base/error.h"
#include "base/text.h"
#include "sources/format.h"
#include "sources/layouts.h"

enum { VALUE_LETTER = 6, INDEX_LETTER = 7, MAGIC_BYTES = 8, HEADER_BYTES = 32 };

static const struct value_type {
    char letter, kind;
    int width, parts;
} value_types[] = {{'D', 'f', 8, 1}, {'S', 'f', 4, 1}, {'H', 'f', 2, 1}, {'B', 'B', 2, 1},
                   {'Z', 'f', 8, 2}, {'C', 'f', 4, 2}, {'X', 'f', 2, 2}, {'Y', 'B', 2, 2}};

static bool recognize(const km_reader *input)
{
    return km_span_starts_with(input->head, "GINKGO");
}

static km_status read_entries(km_reader *input, km_span file, km_matrix *matrix, km_error *error)
{
    const int64_t bytes = file.last - file.first - HEADER_BYTES;
    if (bytes < 0)
        return KM_FAIL(error, KM_BAD_INPUT, "the file ends within its header; was it cut short?");
    struct value_type type = {0};
    for (size_t i = 0; i < KM_COUNT(value_types); i++)
        type = value_types[i].letter == file.first[VALUE_LETTER] ? value_types[i] : type;
    if (!type.width || (file.first[INDEX_LETTER] != 'I' && file.first[INDEX_LETTER] != 'L'))
        return KM_FAIL(error, KM_BAD_INPUT, "byte %d: %s names no types that kmeter knows",
                       VALUE_LETTER,
                       km_quote(&input->arena, (km_span){file.first, file.first + MAGIC_BYTES}));
    const km_array sizes = {"sizes", file.first + MAGIC_BYTES, 3, 'i', 8};
    KM_TRY(km_array_check_indices(&sizes, 3, INT64_MAX, error));
    const int width = file.first[INDEX_LETTER] == 'I' ? 4 : 8;
    const int64_t stride = 2 * width + type.parts * type.width, count = km_array_integer(&sizes, 2);
    if (bytes / stride < count)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "the file ends after %lld of its %lld entries; was it cut short?",
                       (long long)(bytes / stride), (long long)count);
    if (bytes > count * stride)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "byte %lld: more follows than the %lld entries that the file declares",
                       (long long)(HEADER_BYTES + count * stride), (long long)count);
    const char *first = file.first + HEADER_BYTES;
    const km_arrays arrays = {
        km_array_integer(&sizes, 0),
        km_array_integer(&sizes, 1),
        {"row", first, count, 'i', width, false, stride},
        {"column", first + width, count, 'i', width, false, stride},
        {"value", first + 2 * width, count, type.kind, type.width, false, stride},
        .imaginary = type.parts == 2 ? first + 2 * width + type.width : NULL};
    return km_from_arrays(km_from_coordinates, &arrays, matrix, error);
}

static km_status read_matrix(km_reader *input, km_matrix *matrix, km_error *error)
{
    km_span file;
    KM_TRY(km_reader_whole(input, &file, error));
    return km_at(input->name, read_entries(input, file, matrix, error), error);
}

const km_file_format km_ginkgo = {"Ginkgo", ".bin .gko", recognize, read_matrix};
