/* Reads a Matrix Market file's banner and size line. */
#include "sources/market.h"

#include "base/text.h"

#include <ctype.h>

static const char banner_word[] = "MatrixMarket";

/* The text after the banner's first word, or NULL. */
static const char *after_banner_word(km_span text)
{
    const char *at = km_take_word(&(km_span){text.first, text.last}).first;
    if (at == text.last || *at != '%')
        return NULL;
    while (at < text.last && (*at == '%' || *at == ' '))
        at++;
    const ptrdiff_t length = sizeof banner_word - 1;
    return text.last - at >= length && strncasecmp(at, banner_word, (size_t)length) == 0
               ? at + length
               : NULL;
}

bool km_market_recognize(const km_reader *reader)
{
    return after_banner_word(reader->head) != NULL;
}

/* Takes the next word, which must be one of `choices`, and gives its index. */
static km_status choose(km_arena *arena, km_span *rest, const char *role,
                        const char *const *choices, int *index, km_error *error)
{
    const km_span word = km_take_word(rest);
    char *text = km_copy_n(arena, word.first, (size_t)KM_MIN(word.last - word.first, 40));
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    for (*index = 0; choices[*index]; ++*index)
        if (km_equal(text, choices[*index]))
            return KM_OK;
    const char *hint = km_suggest(arena, text, km_strings_of(choices));
    if (!*text)
        return KM_FAIL(error, KM_BAD_INPUT, "the banner names no %s%s", role, hint);
    return KM_FAIL(error, KM_BAD_INPUT, "the banner's %s is %s%s", role, km_quote(arena, word),
                   hint);
}

static km_status parse_banner(km_arena *arena, km_span line, km_market_header *header,
                              km_error *error)
{
    static const char *const objects[] = {"matrix", "vector", NULL}, *const formats[] = {
                                                                         "coordinate", "array",
                                                                         NULL};
    static const char *const fields[] = {"pattern", "complex",          "real", "integer", "double",
                                         "float",   "unsigned-integer", NULL};
    static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric", "hermitian",
                                             NULL};
    static const km_symmetry mirrors[] = {KM_GENERAL, KM_SYMMETRIC, KM_SKEW, KM_SYMMETRIC};
    int object = 0, format = 0, field = 0, symmetry = 0;
    line.first = after_banner_word(line);
    KM_TRY(choose(arena, &line, "object", objects, &object, error));
    if (object != 0)
        return KM_FAIL(error, KM_BAD_INPUT, "the file holds a vector, not a matrix");
    KM_TRY(choose(arena, &line, "format", formats, &format, error));
    KM_TRY(choose(arena, &line, "field", fields, &field, error));
    KM_TRY(choose(arena, &line, "symmetry", symmetries, &symmetry, error));
    *header = (km_market_header){.array = format == 1,
                                 .numbers = field == 0 ? 0 : 1 + (field == 1),
                                 .symmetry = mirrors[symmetry],
                                 .is_hermitian = km_equal(symmetries[symmetry], "hermitian")};
    if (header->array && !header->numbers)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "an array has values, so its field cannot be 'pattern'");
    return KM_OK;
}

static bool is_comment_or_nothing(km_span text)
{
    const km_span word = km_take_word(&text);
    return word.first == word.last || *word.first == '%';
}

static km_status parse_sizes(km_arena *arena, km_span line, km_market_header *header,
                             km_error *error)
{
    km_span rest = line;
    if (!km_take_size(&rest, &header->rows) || !km_take_size(&rest, &header->cols) ||
        !(header->array || km_take_size(&rest, &header->entries)) || !is_comment_or_nothing(rest))
        return KM_FAIL(error, KM_BAD_INPUT, "expected the sizes '%s', found %s",
                       header->array ? "ROWS COLUMNS" : "ROWS COLUMNS ENTRIES",
                       km_quote(arena, line));
    if (header->array && KM_MAX(header->rows, header->cols) <= INT32_MAX)
        header->entries = header->symmetry == KM_GENERAL
                              ? header->rows * header->cols
                              : header->rows * (header->rows + header->symmetry) / 2;
    return km_shape_check(header->rows, header->cols, header->entries, header->symmetry, error);
}

km_status km_market_read_header(km_reader *reader, km_arena *arena, km_market_header *header,
                                km_error *error)
{
    km_span line = {0};
    KM_TRY(km_reader_skip_to(reader, after_banner_word(reader->head), error));
    KM_TRY(km_reader_line(reader, &line, error));
    if (!line.first || !after_banner_word(line))
        return KM_REFUSE(reader, 1, error, "the banner is not on one line");
    KM_TRY(km_reader_at(reader, reader->line, parse_banner(arena, line, header, error), error));
    do
        KM_TRY(km_reader_line(reader, &line, error));
    while (line.first && is_comment_or_nothing(line));
    if (!line.first)
        return KM_REFUSE(reader, reader->line, error,
                         "the file ends before its size line; was the download cut short?");
    return km_reader_at(reader, reader->line, parse_sizes(arena, line, header, error), error);
}
