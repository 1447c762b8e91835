/* The entries of a Matrix Market file. */
#include "sources/market.h"

#include "base/error.h"
#include "base/text.h"
#include "sources/format.h"
#include "sources/lines.h"

/* What one thread needs to parse a piece. */
struct parsing {
    km_market_header header;
    km_segment entries;
};

static inline km_line_kind take_line(const void *syntax, km_cursor *cursor, km_triplet *entry)
{
    const struct parsing *parsing = syntax;
    const km_market_header *header = &parsing->header;
    const km_segment *entries = &parsing->entries;
    entry->value = 1;
    if (!header->array && !(km_take_index(cursor, 1, header->rows, &entry->row) &&
                            km_take_index(cursor, 1, header->cols, &entry->column)))
        return KM_FAULTY_LINE;
    if ((header->numbers > 0 && !km_take_value(cursor, &entry->value)) ||
        (header->numbers > 1 &&
         !km_take_value(cursor, &entries->imaginary[entry - entries->items])))
        return KM_FAULTY_LINE;
    return km_end_line(cursor) ? KM_ENTRY_LINE : KM_FAULTY_LINE;
}

static void parse(const void *syntax, km_cursor cursor, km_piece *piece)
{
    const struct parsing parsing = {*(const km_market_header *)syntax, piece->entries};
    km_parse_lines(&parsing, cursor, piece, take_line);
}

static km_status explain(const void *syntax, km_span line, km_arena *arena, km_error *error)
{
    const km_market_header *header = syntax;
    const char *value = header->numbers == 2 ? " REAL IMAGINARY" : header->numbers ? " VALUE" : "";
    const char *layout = header->array ? value + 1 : km_format(arena, "ROW COLUMN%s", value);
    const int indices = header->array ? 0 : 2, expected = indices + header->numbers;
    km_span rest = line;
    int count = 0;
    for (; count <= expected; count++) {
        const km_span word = km_take_word(&rest);
        if (word.first == word.last || *word.first == '%')
            break;
    }
    rest = line;
    if (count != expected)
        return KM_FAIL(error, KM_BAD_INPUT, "expected '%s', found %s; %s", layout,
                       km_quote(arena, line),
                       count < expected ? "was the file cut short, or is the banner's field wrong?"
                                        : "is the banner's format or field wrong?");
    for (int i = 0; i < count; i++)
        KM_TRY(i < indices ? km_check_index(arena, km_take_word(&rest), i ? "column" : "row", 1,
                                            i ? header->cols : header->rows, error)
                           : km_check_value(arena, km_take_word(&rest), error));
    return KM_FAIL(error, KM_BAD_INPUT, "%s is not an entry", km_quote(arena, line));
}

/* An array lists each column from the top, or from the diagonal if there is a mirror image. */
static km_status place_array_entries(km_triplets *triplets, km_error *error)
{
    const bool skew = triplets->symmetry == KM_SKEW;
    int32_t row = skew, column = 0;
    KM_EACH(segment, triplets->segments)
        KM_EACH(entry, *segment) {
            entry->row = row++;
            entry->column = column;
            if (row == triplets->rows) {
                column++;
                row = triplets->symmetry == KM_GENERAL ? 0 : column + skew;
            }
        }
    km_segment diagonal = {.count = skew ? triplets->rows : 0};
    KM_TRY(km_triplets_reserve(triplets, diagonal.count, &diagonal, error));
    for (int32_t i = 0; i < diagonal.count; i++) {
        diagonal.items[i] = (km_triplet){i, i, 0};
        if (diagonal.imaginary)
            diagonal.imaginary[i] = 0;
    }
    KM_APPEND(&triplets->arena, triplets->segments, diagonal);
    return KM_OK;
}

static km_status check_triangles(const km_lines *lines, km_error *error)
{
    int64_t positions[2];
    km_triplet entry;
    if (!km_triplets_find_mirror(&lines->input->triplets, positions, &entry))
        return KM_OK;
    return KM_REFUSE(lines->input, km_line_of_entry(lines, positions[1]), error,
                     "the file holds both triangles: (%d, %d) and its mirror image are here and on "
                     "line %lld; should the banner say 'general'?",
                     entry.row + 1, entry.column + 1,
                     (long long)km_line_of_entry(lines, positions[0]));
}

static km_status read_matrix(km_reader *input, km_matrix *matrix, km_error *error)
{
    km_market_header header;
    KM_TRY(km_market_read_header(input, &input->arena, &header, error));
    input->triplets =
        (km_triplets){header.rows, header.cols, header.symmetry, .is_complex = header.numbers == 2,
                      .is_hermitian = header.is_hermitian};
    km_lines lines = {input,
                      &header,
                      parse,
                      explain,
                      '%',
                      header.entries,
                      header.entries,
                      header.symmetry == KM_GENERAL ? "" : "; does the file hold both triangles?"};
    KM_TRY(km_read_lines(&lines, error));
    KM_TRY(header.array ? place_array_entries(&input->triplets, error)
                        : check_triangles(&lines, error));
    return km_at(input->name, km_triplets_assemble(&input->triplets, matrix, error), error);
}

const km_file_format km_matrix_market = {"Matrix Market", ".mtx .mm", km_market_recognize,
                                         read_matrix, .owns_suffixes = true};
