/* Matrices from files: tells the format from the content. */
#include "sources/matrix_file.h"

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "sources/format.h"
#include "sources/other_files.h"

#include <stdlib.h>

/* A file is of the first format that recognizes its start. Those without a mark come last. */
static const km_file_format *const formats[] = {
    &km_matrix_market, &km_npz,  &km_ginkgo, &km_petsc,     &km_matlab, &km_harwell_boeing,
    &km_dimacs,        &km_smtx, &km_metis,  &km_edge_list, NULL};

km_strings km_matrix_suffixes(km_arena *arena, bool owned)
{
    km_strings lists = {0};
    KM_EACH_LISTED(format, formats)
        if ((*format)->owns_suffixes == owned)
            KM_APPEND(arena, lists, (*format)->suffixes);
    return km_split(arena, km_join(arena, lists, " "), " ");
}

const char *km_suggested_format(const char *name)
{
    km_arena arena = {0};
    const char *inner = km_without_compression(&arena, name), *found = "";
    KM_EACH_LISTED(format, formats)
        found = km_has_suffix_of(*format, inner) ? (*format)->name : found;
    km_arena_free(&arena);
    return found;
}

/* One attempt at reading a file. */
struct parse {
    const char *name, *path;
    km_mapping file;
    const km_file_format *const *format; /* the first to try, and then the one that was taken */
    bool was_guess, saw_end;
};

static km_status open_file(const struct parse *parse, km_arena *arena, km_reader *reader,
                           km_error *error)
{
    const km_member_choice choice = {
        {km_matrix_suffixes(arena, true), km_matrix_suffixes(arena, false)}};
    KM_TRY(km_reader_open(reader, parse->name, parse->file, &choice, error));
    reader->path = reader->decoded ? NULL : parse->path;
    return KM_OK;
}

static km_status read_format(struct parse *parse, km_reader *reader, km_matrix *matrix,
                             km_error *error)
{
    KM_TRY(km_refuse_other_file(reader, error));
    while (*parse->format && !(*parse->format)->recognize(reader))
        parse->format++;
    if (!*parse->format)
        return km_explain_unknown_file(reader, error);
    const km_file_format *format = *parse->format;
    parse->was_guess = format->is_guessed && !km_has_suffix_of(format, reader->inner_name);
    KM_TRY(format->read(reader, matrix, error));
    matrix->decoded = reader->decoded;
    (void)snprintf(matrix->note, sizeof matrix->note, "%s", km_or_empty(reader->note));
    return KM_OK;
}

static km_status attempt(struct parse *parse, km_matrix *matrix, km_error *error)
{
    km_arena arena = {0};
    km_reader reader;
    *matrix = (km_matrix){0};
    km_status status = open_file(parse, &arena, &reader, error);
    if (status == KM_OK)
        status = read_format(parse, &reader, matrix, error);
    parse->saw_end = reader.saw_end;
    km_reader_close(&reader);
    km_arena_free(&arena);
    return status;
}

/* If a guess and the next format both fail, either fault may be the real one. */
static km_status parse_any(struct parse *parse, km_matrix *matrix, km_error *error)
{
    parse->format = formats;
    *matrix = (km_matrix){0};
    KM_TRY(km_refuse_zeros(parse->name, parse->file, error));
    const km_status status = attempt(parse, matrix, error);
    if (status != KM_BAD_INPUT || !parse->was_guess)
        return status;
    const km_error guess = *error;
    const char *guessed = (*parse->format++)->name;
    km_matrix_free(matrix);
    const km_status second = attempt(parse, matrix, error);
    const km_error fault = *parse->format ? *error : guess;
    if (second == KM_BAD_INPUT)
        km_explain(error, *parse->format ? "%s. If it is a %s file: %s" : "%s", fault.message,
                   guessed, guess.message);
    return second;
}

km_status km_matrix_parse(const char *name, km_mapping file, km_matrix *matrix, km_error *error)
{
    return parse_any(&(struct parse){name, NULL, file}, matrix, error);
}

/* A scratch file has no real path, and HDF5 cannot do without one. */
km_status km_matrix_parse_file(const char *path, km_mapping file, km_matrix *matrix,
                               km_error *error)
{
    char *real = km_os_real_path(path);
    const km_status status = parse_any(&(struct parse){path, real, file}, matrix, error);
    free(real);
    return status;
}

bool km_looks_like_matrix(km_mapping file)
{
    km_arena arena = {0};
    km_reader reader;
    bool found =
        open_file(&(struct parse){"", NULL, file}, &arena, &reader, &(km_error){0}) != KM_OK ||
        reader.decoded;
    KM_EACH_LISTED(format, formats)
        found = found || (*format)->recognize(&reader);
    km_reader_close(&reader);
    km_arena_free(&arena);
    return found;
}

km_status km_matrix_check_start(const char *name, km_mapping start, km_error *error)
{
    km_matrix matrix;
    struct parse parse = {name, NULL, start};
    const km_status status = parse_any(&parse, &matrix, error);
    km_matrix_free(&matrix);
    return parse.saw_end || parse.was_guess ? KM_OK : status;
}
