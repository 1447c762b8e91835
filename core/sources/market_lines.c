/* Parses the lines of a Matrix Market file's body: quickly, and once more to explain a fault. */
#include "sources/market.h"

#include "base/text.h"

#include <math.h>

struct cursor {
    const char *at, *last;
    char newline;
};

static inline void skip_blanks(struct cursor *cursor)
{
    while (cursor->at < cursor->last && *cursor->at != cursor->newline && km_is_blank(*cursor->at))
        cursor->at++;
}

/* Moves to the next line if the rest of this one is empty or a comment. */
static inline bool end_line(struct cursor *cursor)
{
    skip_blanks(cursor);
    if (cursor->at < cursor->last && *cursor->at == '%')
        while (cursor->at < cursor->last && *cursor->at != cursor->newline)
            cursor->at++;
    if (cursor->at == cursor->last)
        return true;
    const bool ended = *cursor->at == cursor->newline;
    cursor->at += ended;
    return ended;
}

static inline bool end_word(struct cursor *cursor, const char *end)
{
    cursor->at = end;
    skip_blanks(cursor);
    return end == cursor->last || km_is_blank(*end) || *end == '%';
}

static inline bool take_index(struct cursor *cursor, int64_t limit, int32_t *index)
{
    const char *at = cursor->at + (cursor->at < cursor->last && *cursor->at == '+');
    int64_t number = 0;
    for (; at < cursor->last && (unsigned)(*at - '0') < 10 && number <= limit; at++)
        number = number * 10 + (*at - '0');
    *index = (int32_t)(number - 1);
    return number >= 1 && number <= limit && end_word(cursor, at);
}

static inline bool take_value(struct cursor *cursor, double *value)
{
    const char *end = km_scan_value(cursor->at, cursor->last, value);
    return end && end_word(cursor, end);
}

static inline bool take_entry(const km_market_header *header, struct cursor *cursor,
                              km_triplet *entry)
{
    double imaginary = 0;
    entry->value = 1;
    if (!header->array && !(take_index(cursor, header->rows, &entry->row) &&
                            take_index(cursor, header->cols, &entry->column)))
        return false;
    if ((header->numbers > 0 && !take_value(cursor, &entry->value)) ||
        (header->numbers > 1 && !take_value(cursor, &imaginary)))
        return false;
    return end_line(cursor);
}

static void note_gap(km_market_piece *piece, int64_t entry)
{
    const struct km_market_gap last =
        piece->gap_count ? piece->gaps[piece->gap_count - 1] : (struct km_market_gap){-1, 0};
    if (last.entry != entry && ++piece->gap_count > piece->gap_room) {
        piece->gap_room = 2 * piece->gap_count;
        piece->gaps = km_realloc(piece->gaps, piece->gap_room * sizeof last);
    }
    piece->gaps[piece->gap_count - 1] = (struct km_market_gap){entry, last.lines + 1};
}

void km_market_parse(const km_market_header *header, char newline, km_market_piece *piece)
{
    const km_market_header shape = *header;
    struct cursor cursor = {piece->text.first, piece->text.last, newline};
    int64_t count = 0;
    while (cursor.at < cursor.last && !piece->fault.first) {
        const char *line = cursor.at;
        if (end_line(&cursor)) {
            note_gap(piece, count);
        } else if (take_entry(&shape, &cursor, &piece->entries.items[count])) {
            count++;
        } else {
            const char *end = memchr(line, newline, (size_t)(cursor.last - line));
            piece->fault = (km_span){line, end ? end : cursor.last};
        }
    }
    piece->entries.count = count;
}

static km_status check_index(km_arena *arena, km_span word, const char *role, int64_t limit,
                             km_error *error)
{
    int32_t index = 0;
    double number = NAN;
    if (take_index(&(struct cursor){word.first, word.last, '\n'}, limit, &index))
        return KM_OK;
    const bool numeric = km_scan_value(word.first, word.last, &number) == word.last;
    const char *text = km_quote(arena, word);
    if (numeric && number == 0)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "the %s is 0, but Matrix Market counts from 1; was the file written with "
                       "zero-based indices?",
                       role);
    if (numeric && (number < 0 || number > (double)limit))
        return KM_FAIL(error, KM_BAD_INPUT,
                       "the %s %s is outside the %lld that the size line declares", role, text,
                       (long long)limit);
    return KM_FAIL(error, KM_BAD_INPUT, "the %s %s is not written as a whole number", role, text);
}

static km_status check_value(km_arena *arena, km_span word, km_error *error)
{
    double value = 0;
    const char *end = km_scan_value(word.first, word.last, &value);
    if (end == word.last)
        return KM_OK;
    const bool comma = *(end ? end : word.first) == ',';
    return KM_FAIL(error, KM_BAD_INPUT, "%s is not a number%s", km_quote(arena, word),
                   comma ? "; was the file written with a decimal comma?" : "");
}

km_status km_market_explain(const km_market_header *header, km_span line, km_arena *arena,
                            km_error *error)
{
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
        KM_TRY(i < indices ? check_index(arena, km_take_word(&rest), i ? "column" : "row",
                                         i ? header->cols : header->rows, error)
                           : check_value(arena, km_take_word(&rest), error));
    return KM_FAIL(error, KM_BAD_INPUT, "%s is not an entry", km_quote(arena, line));
}
