/* Harwell-Boeing and Rutherford-Boeing files. */
#include "base/error.h"
#include "sources/format.h"
#include "sources/fortran.h"

#include <ctype.h>
#include <math.h>

enum { SEGMENT_ENTRIES = 1 << 16, TYPE_LETTERS = 3 };

struct reader {
    km_reader *input;
    km_triplets *triplets;
    int numbers; /* of a value: 0 in a pattern, 2 if complex */
    int64_t entries;
    KM_LIST(int64_t) starts; /* of the columns, from 1 */
    km_fields pointers, indices, values;
};

/* The third line starts with a type such as RUA. */
static bool recognize(const km_reader *input)
{
    static const char *const letters[TYPE_LETTERS] = {"RCPIQ", "SUHZR", "AE"};
    km_span rest = input->head;
    for (int line = 0; line < 2; line++)
        (void)km_take_line(&rest, input->newline);
    const km_span type = km_take_word(&rest);
    bool fits = type.last - type.first == TYPE_LETTERS;
    for (int i = 0; fits && i < TYPE_LETTERS; i++)
        fits = type.first[i] && strchr(letters[i], toupper((unsigned char)type.first[i]));
    return fits;
}

static km_status read_sizes(struct reader *reader, km_error *error)
{
    km_triplets *triplets = reader->triplets;
    km_span line;
    KM_TRY(km_reader_line(reader->input, &line, error));
    const char *type = km_take_word(&line).first;
    if (type == line.last || !km_take_size(&line, &triplets->rows) ||
        !km_take_size(&line, &triplets->cols) || !km_take_size(&line, &reader->entries))
        return KM_FAIL(error, KM_BAD_INPUT, "expected 'TYPE ROWS COLUMNS ENTRIES'");
    const int field = toupper((unsigned char)type[0]), structure = toupper((unsigned char)type[1]);
    if (toupper((unsigned char)type[2]) == 'E')
        return KM_FAIL(error, KM_BAD_INPUT,
                       "the file holds unassembled elements, not a matrix; assemble it first");
    reader->numbers = field == 'C' ? 2 : field == 'R' || field == 'I';
    triplets->is_complex = field == 'C';
    triplets->is_hermitian = structure == 'H';
    triplets->symmetry = structure == 'Z'                       ? KM_SKEW
                         : structure == 'S' || structure == 'H' ? KM_SYMMETRIC
                                                                : KM_GENERAL;
    return km_shape_check(triplets->rows, triplets->cols, reader->entries, triplets->symmetry,
                          error);
}

static km_status read_header(struct reader *reader, km_error *error)
{
    km_reader *input = reader->input;
    km_span line;
    int64_t cards[5] = {0}; /* lines in all, of the three arrays, and of right-hand sides */
    KM_TRY(km_reader_line(input, &line, error));
    KM_TRY(km_reader_line(input, &line, error));
    for (size_t i = 0; i < KM_COUNT(cards) && km_take_size(&line, &cards[i]);)
        i++;
    KM_TRY(km_reader_at(input, 3, read_sizes(reader, error), error));
    reader->pointers = (km_fields){input, "column pointers", reader->triplets->cols + 1};
    reader->indices = (km_fields){input, "row indices", reader->entries};
    reader->values =
        (km_fields){input, "values", KM_MIN(reader->entries, INT64_MAX / 2) * reader->numbers};
    KM_TRY(km_reader_line(input, &line, error));
    KM_TRY(km_fields_start(&reader->pointers, &line, error));
    KM_TRY(km_fields_start(&reader->indices, &line, error));
    if (reader->numbers)
        KM_TRY(km_fields_start(&reader->values, &line, error));
    return cards[4] ? km_reader_line(input, &line, error) : KM_OK;
}

static km_status next_index(km_fields *fields, int64_t least, int64_t most, int64_t *index,
                            km_error *error)
{
    double number = 0;
    KM_TRY(km_fields_next(fields, &number, error));
    if (!(number >= (double)least && number <= (double)most) || number != rint(number))
        return KM_REFUSE(fields->reader, fields->reader->line, error,
                         "%.17g among the %s should be from %lld to %lld; %s", number, fields->role,
                         (long long)least, (long long)most,
                         number == 0 ? "was the file written with zero-based indices?"
                                     : "is a count in the header wrong?");
    *index = (int64_t)number;
    return KM_OK;
}

static km_status read_pointers(struct reader *reader, km_error *error)
{
    const int64_t cols = reader->triplets->cols, end = reader->entries + 1;
    for (int64_t column = 0, start = 1; column <= cols; column++) {
        KM_TRY(next_index(&reader->pointers, column == cols ? end : start, column ? end : 1, &start,
                          error));
        KM_APPEND(&reader->triplets->arena, reader->starts, start);
    }
    return KM_OK;
}

/* Room is taken as entries arrive, never on the header's word. */
static km_status read_indices(struct reader *reader, km_error *error)
{
    km_triplets *triplets = reader->triplets;
    km_segment *segment = NULL;
    for (int64_t entry = 0, column = 0, row = 0; entry < reader->entries; entry++) {
        if (!segment || segment->count == SEGMENT_ENTRIES) {
            segment = KM_PUSH(&triplets->arena, triplets->segments);
            KM_TRY(km_triplets_reserve(triplets, KM_MIN(SEGMENT_ENTRIES, reader->entries), segment,
                                       error));
        }
        while (reader->starts.items[column + 1] <= entry + 1)
            column++;
        KM_TRY(next_index(&reader->indices, 1, triplets->rows, &row, error));
        segment->items[segment->count++] = (km_triplet){(int32_t)(row - 1), (int32_t)column, 1};
    }
    return KM_OK;
}

static km_status read_matrix(km_reader *input, km_matrix *matrix, km_error *error)
{
    km_triplets *triplets = &input->triplets;
    struct reader reader = {.input = input, .triplets = triplets};
    KM_TRY(read_header(&reader, error));
    KM_TRY(read_pointers(&reader, error));
    KM_TRY(read_indices(&reader, error));
    KM_EACH(segment, triplets->segments)
        for (int64_t i = 0; reader.numbers && i < segment->count; i++) {
            KM_TRY(km_fields_next(&reader.values, &segment->items[i].value, error));
            if (triplets->is_complex)
                KM_TRY(km_fields_next(&reader.values, &segment->imaginary[i], error));
        }
    int64_t positions[2];
    km_triplet entry;
    if (km_triplets_find_mirror(triplets, positions, &entry))
        return KM_REFUSE(input, 3, error,
                         "the file holds both triangles: (%d, %d) and its mirror image; should its "
                         "type be unsymmetric?",
                         entry.row + 1, entry.column + 1);
    KM_TRY(km_reader_finish(input, error));
    return km_at(input->name, km_triplets_assemble(triplets, matrix, error), error);
}

const km_file_format km_harwell_boeing = {
    "Harwell-Boeing", ".rb .hb .rua .rsa .rra .rza .pua .psa .pra .cua .csa .cha", recognize,
    read_matrix, .owns_suffixes = true};
