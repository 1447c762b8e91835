/* The table of generators: their keys, and the pattern that each makes of them. */
#include "sources/generate.h"

#include "base/text.h"
#include "sources/patterns.h"

#include <math.h>

#define KEY(name, fallback, least, most, help)                                                     \
    &(const km_option)                                                                             \
    {                                                                                              \
        sizeof(km_option), KM_INTEGER, name, help, fallback, least, most, NULL, NULL               \
    }
#define GENERATOR(name, help, shape, ...)                                                          \
    &(const struct generator){                                                                     \
        {sizeof(km_generator), 0, name, help,                                                      \
         (const km_option *const[]){                                                               \
             __VA_ARGS__, KEY("seed", "1", 0, 0x1p53, "of the pattern and the values"), NULL}},    \
        shape}                                                                                     \
         .declared
#define SIDE KEY("n", NULL, 1, 1290, "grid points a side")
#define ROWS KEY("rows", NULL, 1, INT32_MAX, "rows and columns")
#define PER_ROW(help) KEY("per_row", "16", 1, 1 << 30, help)
#define COMPLEX KEY("complex", "0", 0, 1, "1 gives the values imaginary parts")

typedef const km_setting *const *settings;

struct generator {
    km_generator declared;
    km_pattern (*shape)(settings keys);
};

static int64_t key(settings keys, const char *name)
{
    return (int64_t)km_number(keys, name);
}

static km_pattern grid(int64_t side, int64_t dof, int64_t reach, int64_t neighbours)
{
    const int64_t rows = side * side * side * dof;
    return (km_pattern){km_grid_row,
                        .rows = rows,
                        .cols = rows,
                        .side = side,
                        .dof = dof,
                        .reach = reach,
                        .per_row = neighbours * dof};
}

static km_pattern scattered(int64_t rows, int64_t per_row, int64_t width)
{
    return (km_pattern){km_band_row, .rows = rows, .cols = rows,
                        .per_row = KM_MIN(per_row, 2 * width + 1), .width = width};
}

static km_pattern stencil7(settings keys)
{
    return grid(key(keys, "n"), 1, 1, 7);
}

static km_pattern stencil27(settings keys)
{
    return grid(key(keys, "n"), 1, 3, 27);
}

static km_pattern fem(settings keys)
{
    return grid(key(keys, "n"), key(keys, "dof"), 3, 27);
}

static km_pattern band(settings keys)
{
    return scattered(key(keys, "rows"), key(keys, "per_row"), key(keys, "width"));
}

static km_pattern uniform(settings keys)
{
    km_pattern pattern = scattered(key(keys, "rows"), key(keys, "per_row"), key(keys, "rows"));
    pattern.is_complex = key(keys, "complex");
    return pattern;
}

static km_pattern dense(settings keys)
{
    return scattered(key(keys, "n"), key(keys, "n"), key(keys, "n"));
}

static km_pattern rmat(settings keys)
{
    const int64_t rows = (int64_t)1 << key(keys, "scale");
    return (km_pattern){.rows = rows, .cols = rows, .per_row = key(keys, "per_row")};
}

static km_pattern ragged(settings keys)
{
    return (km_pattern){km_ragged_row,
                        .rows = key(keys, "rows"),
                        .cols = key(keys, "cols"),
                        .per_row = key(keys, "per_row"),
                        .empty_percent = key(keys, "empty"),
                        .long_rows = key(keys, "long_rows"),
                        .long_length = key(keys, "long"),
                        .is_complex = key(keys, "complex")};
}

const km_generator *const km_matrix_generators[] = {
    GENERATOR("stencil7", "the 7-point stencil on a cube", stencil7, SIDE),
    GENERATOR("stencil27", "the 27-point stencil on a cube", stencil27, SIDE),
    GENERATOR("fem", "a 27-point grid of dense blocks", fem, SIDE,
              KEY("dof", "3", 1, 1024, "rows and columns of a block")),
    GENERATOR("band", "random columns near the diagonal", band, ROWS, PER_ROW("entries a row"),
              KEY("width", NULL, 0, INT32_MAX, "the largest distance from the diagonal")),
    GENERATOR("uniform", "random columns anywhere", uniform, ROWS, PER_ROW("entries a row"),
              COMPLEX),
    GENERATOR("rmat", "Graph500's R-MAT graph, vertices permuted", rmat,
              KEY("scale", NULL, 0, 30, "log2 of the vertices"),
              PER_ROW("edges drawn a vertex; repeats merge")),
    GENERATOR("dense", "every entry stored", dense, KEY("n", NULL, 1, 1 << 20, "rows and columns")),
    GENERATOR("ragged", "any shape, with empty and long rows", ragged,
              KEY("rows", NULL, 0, INT32_MAX, "rows"), KEY("cols", NULL, 0, INT32_MAX, "columns"),
              PER_ROW("mean entries of an ordinary row"),
              KEY("empty", "0", 0, 100, "percent of the rows that are empty"),
              KEY("long_rows", "0", 0, INT32_MAX, "rows that are long, evenly spaced"),
              KEY("long", "10000", 0, INT32_MAX, "entries of a long row"), COMPLEX),
    NULL,
};

static double expected_entries(const km_pattern *pattern)
{
    return (double)pattern->rows * (double)KM_MIN(pattern->per_row, pattern->cols) *
           (1 - (double)pattern->empty_percent / 100);
}

static km_status build(const km_pattern *pattern, km_matrix *matrix, km_error *error)
{
    if (pattern->rows > INT32_MAX)
        return KM_FAIL(error, KM_BAD_INPUT, "%lld rows are beyond the limit of 2,147,483,647",
                       (long long)pattern->rows);
    KM_TRY(km_memory_check(8 * (double)pattern->rows + 12 * expected_entries(pattern), "the matrix",
                           error));
    KM_TRY((pattern->row ? km_pattern_build : km_rmat_build)(pattern, matrix, error));
    return km_matrix_randomize(matrix, pattern->seed, pattern->is_complex, error);
}

static bool find_pattern(const char *name, settings keys, km_pattern *pattern)
{
    KM_EACH_LISTED(declared, km_matrix_generators)
        if (km_equal((*declared)->name, name)) {
            *pattern = ((const struct generator *)*declared)->shape(keys);
            pattern->seed = (uint64_t)key(keys, "seed");
            return true;
        }
    return false;
}

km_status km_matrix_generate(const char *name, const km_setting *const *keys, km_matrix *matrix,
                             km_error *error)
{
    km_pattern pattern;
    *matrix = (km_matrix){0};
    return find_pattern(name, keys, &pattern)
               ? build(&pattern, matrix, error)
               : KM_FAIL(error, KM_BAD_INPUT, "there is no generator '%s'", name);
}

double km_matrix_expected_entries(const char *name, const km_setting *const *keys)
{
    km_pattern pattern;
    return find_pattern(name, keys, &pattern) ? expected_entries(&pattern) : 0;
}
