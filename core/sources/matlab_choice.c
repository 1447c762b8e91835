/* Chooses the matrix among the variables of a MATLAB file. */
#include "base/error.h"
#include "base/text.h"
#include "sources/matlab.h"

enum rank { OF_THE_COLLECTION, NAMED_A, OTHER, VECTOR };

static enum rank rank_of(km_matlab_matrix matrix)
{
    if (km_equal(matrix.name, "Problem.A"))
        return OF_THE_COLLECTION;
    if (matrix.rows == 1 || matrix.cols == 1)
        return VECTOR;
    return km_equal(matrix.name, "A") ? NAMED_A : OTHER;
}

/* On success, `message` may get a note. */
static km_status choose(km_matlab_contents *contents, km_matlab_matrix *chosen, km_error *message)
{
    km_arena *arena = &contents->arena;
    km_strings rivals = {0};
    bool tied = false;
    if (!contents->matrices.count)
        return KM_FAIL(message, KM_BAD_INPUT, "none of its variables (%s) is a sparse matrix",
                       km_some_of(arena, contents->variables));
    *chosen = contents->matrices.items[0];
    KM_EACH(matrix, contents->matrices)
        *chosen = rank_of(*matrix) < rank_of(*chosen) ? *matrix : *chosen;
    KM_EACH(other, contents->matrices)
        if (other->name != chosen->name && rank_of(*other) <= KM_MAX(rank_of(*chosen), OTHER)) {
            KM_APPEND(arena, rivals, other->name);
            tied |= rank_of(*other) == rank_of(*chosen);
        }
    if (tied)
        return KM_FAIL(message, KM_BAD_INPUT,
                       "the file holds several sparse matrices (%s, %s); save one alone, or as A",
                       chosen->name, km_some_of(arena, rivals));
    if (rivals.count && rank_of(*chosen) == NAMED_A)
        km_explain(message, "of its sparse matrices, A is read, and not %s",
                   km_some_of(arena, rivals));
    return KM_OK;
}

static km_status find_arrays(const km_matlab_library *library, km_span file, const char *path,
                             km_matlab_answer *answer)
{
    km_matlab_contents contents = {0};
    km_matlab_matrix chosen;
    km_arrays *arrays = &answer->arrays;
    KM_TRY(library->list(file, path, &contents, &answer->message));
    KM_TRY(choose(&contents, &chosen, &answer->message));
    *arrays = (km_arrays){chosen.rows, chosen.cols};
    KM_TRY(km_at(km_format(&contents.arena, "the variable '%s'", chosen.name),
                 library->read(chosen, arrays, &answer->message), &answer->message));
    /* MATLAB may keep room for more entries. */
    arrays->minor.count = arrays->values.count = KM_MIN(arrays->minor.count, arrays->values.count);
    return KM_OK;
}

void km_matlab_extract(const km_matlab_library *library, km_span file, const char *path,
                       FILE *output)
{
    km_matlab_answer answer = {0};
    answer.status = find_arrays(library, file, path, &answer);
    km_array imaginary = answer.arrays.values;
    imaginary.bytes = answer.arrays.imaginary;
    const km_array *arrays[] = {&answer.arrays.major, &answer.arrays.minor, &answer.arrays.values,
                                &imaginary};
    (void)fwrite(&answer, sizeof answer, 1, output);
    for (size_t i = 0; answer.status == KM_OK && i < KM_COUNT(arrays); i++)
        if (arrays[i]->count && (arrays[i] != &imaginary || imaginary.bytes))
            (void)fwrite(arrays[i]->bytes, (size_t)arrays[i]->width, (size_t)arrays[i]->count,
                         output);
}
