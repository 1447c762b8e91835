/* CSV as in RFC 4180. */
#include "results/csv.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

/* Quotes at the start are looked through, so that reading undoes exactly what writing did. */
static bool looks_like_formula(const char *text)
{
    double number = 0;
    text += strspn(text, "'");
    return *text && strchr("=+-@\t\r", *text) && !(*text == '-' && km_parse_number(text, &number));
}

void km_csv_write_text(FILE *file, const char *text)
{
    const bool quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
    (void)fputs(quoted ? "\"" : "", file);
    (void)fputs(looks_like_formula(text) ? "'" : "", file);
    for (; *text; text++) {
        if (*text == '"')
            (void)putc('"', file);
        (void)putc(*text, file);
    }
    (void)fputs(quoted ? "\"" : "", file);
}

void km_csv_write_number(FILE *file, double number)
{
    if (isfinite(number))
        (void)fprintf(file, number == rint(number) && fabs(number) < 1e18 ? "%.0f" : "%.9g",
                      number);
}

void km_csv_end_record(FILE *file)
{
    (void)fputs("\r\n", file);
}

void km_csv_write_record(FILE *file, km_strings cells)
{
    KM_EACH(cell, cells) {
        (void)fputs(cell == cells.items ? "" : ",", file);
        km_csv_write_text(file, *cell);
    }
    km_csv_end_record(file);
}

/* Leaves the reader after the closing quote, and the cell's text where the opening one was. */
static km_status unquote(km_csv_reader *reader, km_error *error)
{
    char *end = reader->at++;
    for (; *reader->at != '"' || reader->at[1] == '"'; *end++ = *reader->at++) {
        if (reader->at == reader->last)
            return KM_FAIL(error, KM_BAD_INPUT,
                           "a quoted cell never ends; was the file cut short?");
        reader->lines_read += *reader->at == '\n';
        reader->at += *reader->at == '"';
    }
    *end = '\0';
    reader->at++;
    return KM_OK;
}

/* Gives the character that ended the cell: a comma, a newline, or a NUL at the end of the text. */
static km_status read_cell(km_csv_reader *reader, const char **cell, char *ending, km_error *error)
{
    *cell = reader->at;
    if (*reader->at == '"')
        KM_TRY(unquote(reader, error));
    else
        reader->at += strcspn(reader->at, ",\r\n");
    if (reader->at[0] == '\r' && reader->at[1] == '\n')
        *reader->at++ = '\0';
    *ending = *reader->at;
    if (reader->at < reader->last) {
        if (*ending != ',' && *ending != '\n')
            return KM_FAIL(error, KM_BAD_INPUT,
                           "a cell is followed by neither a comma nor a line end");
        *reader->at++ = '\0';
    }
    *cell += **cell == '\'' && looks_like_formula(*cell);
    return KM_OK;
}

km_status km_csv_read_record(km_csv_reader *reader, const char **cells, size_t room, size_t *count,
                             km_error *error)
{
    for (; *reader->at == '\r' || *reader->at == '\n'; reader->at++)
        reader->lines_read += *reader->at == '\n';
    reader->line = ++reader->lines_read;
    *count = 0;
    for (char ending = reader->at < reader->last ? ',' : '\0'; ending == ','; ++*count) {
        if (*count == room)
            return KM_FAIL(error, KM_BAD_INPUT, "the line has more than %zu cells", room);
        KM_TRY(read_cell(reader, &cells[*count], &ending, error));
    }
    return KM_OK;
}
