/* The source of sparse matrices: from a file, a generator or the collection to a workload. */
#include "sources/sparse.h"

#include "base/glob.h"
#include "base/hash.h"
#include "base/text.h"
#include "model/complex.h"
#include "sources/compression.h"
#include "sources/generate.h"
#include "sources/matrix_cache.h"
#include "sources/matrix_file.h"

#include <kmeter/sparse.h>

#define TRAIT(name, help)                                                                          \
    &(const km_column)                                                                             \
    {                                                                                              \
        sizeof(km_column), KM_TRAIT, name, help                                                    \
    }

enum { VALUES_SEED = 0x76 };

static const km_column *const columns[] = {
    TRAIT("rows", "rows of the matrix"),
    TRAIT("cols", "columns of the matrix"),
    TRAIT("nnz", "stored entries"),
    TRAIT("row_max", "entries of the longest row"),
    TRAIT("row_cv", "standard deviation of the rows' lengths over their mean"),
    NULL,
};

/* Sizes sit on and beside the edges of vectors, warps, tiles and 16-bit indices. */
static const char *const conformance[] = {
    "ragged:rows=0,cols=0",
    "ragged:rows=0,cols=5",
    "ragged:rows=5,cols=0",
    "ragged:rows=70,cols=9,empty=100",
    "dense:n=1",
    "ragged:rows=1,cols=40",
    "ragged:rows=300,cols=1,empty=30",
    "stencil7:n=3",
    "dense:n=32",
    "uniform:rows=31,per_row=33",
    "uniform:rows=65,per_row=3",
    "uniform:rows=67,per_row=5,complex=1",
    "ragged:rows=37,cols=700,per_row=60",
    "ragged:rows=1025,cols=19,per_row=3",
    "uniform:rows=256,per_row=8",
    "band:rows=2049,per_row=1,width=0",
    "ragged:rows=9000,cols=500,per_row=4,empty=97",
    "ragged:rows=1100,cols=300,per_row=12,empty=10,complex=1",
    "fem:n=5,dof=3",
    "fem:n=4,dof=2",
    "stencil27:n=11",
    "ragged:rows=5,cols=2048,long_rows=2,long=2048",
    "ragged:rows=700,cols=5000,per_row=5,empty=20,long_rows=3,long=4097",
    "ragged:rows=300,cols=6000,per_row=4,long_rows=2,long=4500,complex=1",
    "ragged:rows=1023,cols=65537,per_row=9,seed=2",
    "ragged:rows=600,cols=300000,per_row=20,empty=5,seed=3",
    "rmat:scale=12,per_row=8",
    "ragged:rows=1,cols=100000,long_rows=1,long=100000",
    "band:rows=70001,per_row=2,width=300",
    NULL,
};

static const char *const busy_inputs[] = {"stencil27:n=24", "stencil27:n=64", NULL};

/* A rectangle with empty rows and long ones, small dense blocks, and no entries at all. */
static const char *const varied_inputs[] = {
    "ragged:rows=70,cols=9,empty=100", "fem:n=4,dof=3",
    "ragged:rows=2501,cols=3000,per_row=5,empty=40,long_rows=3,long=2100,complex=1", NULL};

/* Each of the suffixes, plain and compressed. */
static km_strings with_compressions(km_arena *arena, km_strings suffixes)
{
    km_strings all = {0};
    KM_EACH(suffix, suffixes) {
        KM_APPEND(arena, all, *suffix);
        KM_EACH_LISTED(compression, km_compressions)
            KM_APPEND(arena, all, km_format(arena, "%s%s", *suffix, *compression));
    }
    return all;
}

static const char *const *file_suffixes(km_arena *arena)
{
    static const char *const archives[] = {".tar",    ".tar.gz",  ".tgz", ".tar.bz2",
                                           ".tar.xz", ".tar.zst", ".zip", NULL};
    km_strings all = with_compressions(arena, km_matrix_suffixes(arena, true));
    KM_EACH_LISTED(archive, archives)
        KM_APPEND(arena, all, *archive);
    return all.items;
}

static km_strings possible_suffixes(void)
{
    static km_arena arena;
    static km_strings suffixes;
    if (!suffixes.count)
        suffixes = with_compressions(&arena, km_matrix_suffixes(&arena, false));
    return suffixes;
}

static km_workload describe(km_arena *arena)
{
    static const char *const values[] = {"stored", "random", NULL};
    return (km_workload){.values = values,
                         .suffixes = file_suffixes(arena),
                         .generators = km_matrix_generators,
                         .columns = columns,
                         .conformance = conformance,
                         .busy_inputs = busy_inputs,
                         .varied_inputs = varied_inputs,
                         .size_column = "nnz"};
}

/* A line of a file takes about as many bytes as its entry does in CSR, and packs to a third. */
static double estimate_bytes(const km_input *input, uint64_t file_bytes)
{
    if (!input->path)
        return KM_CSR_ENTRY_BYTES * km_matrix_expected_entries(input->generator, input->keys);
    const bool compressed =
        (km_matches("*[z2]", input->path) && !km_ends_with(input->path, ".npz")) ||
        km_matches("*.z[si][tp]", input->path);
    return (double)file_bytes * (compressed ? 3 : 1);
}

km_status km_matrix_load(const km_input *input, km_matrix *matrix, km_error *warning,
                         km_error *error)
{
    return input->path ? km_matrix_read(input->path, matrix, warning, error)
                       : km_matrix_generate(input->generator, input->keys, matrix, error);
}

/* The ids of released results rest on this order. */
static void identify(const km_matrix *matrix, km_source_job *job, km_store *store)
{
    const int64_t shape[] = {matrix->rows, matrix->cols};
    store->identify(store, shape, sizeof shape);
    store->identify(store, matrix->row_offsets, (uint64_t)(matrix->rows + 1) * sizeof(int64_t));
    store->identify(store, matrix->columns, (uint64_t)matrix->nnz * sizeof(int32_t));
    store->identify(store, matrix->values, (uint64_t)matrix->nnz * sizeof(double));
    if (matrix->imaginary)
        job->imaginary_hash = km_hash_blocks(job->arena, (const char *)matrix->imaginary,
                                             (size_t)matrix->nnz * sizeof(double));
}

static km_status choose_values(const km_input *input, km_matrix *matrix, km_store *store,
                               km_error *error)
{
    bool any_real = false, any_complex = false;
    KM_EACH_LISTED(precision, input->precisions) {
        any_complex |= km_is_complex(*precision);
        any_real |= !km_is_complex(*precision);
    }
    /* A generator's keys say that it is complex, so the flag is enough there. */
    if (matrix->imaginary && any_real)
        store->warn(store, KM_REAL_PART,
                    input->path ? "the matrix is complex; a real precision takes its real part"
                                : "");
    return km_equal(input->values, "random")
               ? km_matrix_randomize(matrix, VALUES_SEED, any_complex, error)
               : KM_OK;
}

static km_status hand_over(km_input input, km_matrix *matrix, km_source_job *job, km_store *store,
                           km_error *error)
{
    const km_matrix_statistics statistics = km_matrix_describe(matrix);
    if (input.path)
        identify(matrix, job, store);
    store->set_column(store, "rows", (double)matrix->rows);
    store->set_column(store, "cols", (double)matrix->cols);
    store->set_column(store, "nnz", (double)matrix->nnz);
    store->set_column(store, "row_max", (double)statistics.row_max);
    store->set_column(store, "row_cv", statistics.row_cv);
    KM_TRY(choose_values(&input, matrix, store, error));
    if (job->reordering) {
        double time_ms = 0;
        KM_TRY(km_reorder(job->reordering, matrix, &time_ms, error));
        store->set_column(store, "reorder_ms", time_ms);
    }
    const km_sparse_matrix view = km_matrix_view(matrix);
    input.data = &view;
    return job->prepare(&input, store, error);
}

static bool is_own_generator(const char *name)
{
    KM_EACH_LISTED(generator, km_matrix_generators)
        if (km_equal((*generator)->name, name))
            return true;
    return false;
}

static km_status prepare_matrix(const km_input *input, km_source_job *job, km_store *store,
                                km_error *error)
{
    km_matrix matrix = {0};
    km_error warning = {0};
    const bool has_matrix = input->path || is_own_generator(input->generator);
    if (!has_matrix && job->reordering)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "%s is the workload's own generator, so kmeter has no matrix to reorder",
                       input->generator);
    if (!has_matrix)
        return job->prepare(input, store, error);
    km_status status = km_matrix_load(input, &matrix, &warning, error);
    if (status == KM_OK && *warning.message)
        store->warn(store, "", warning.message);
    if (status == KM_OK && *matrix.note)
        store->warn(store, "", matrix.note);
    if (status == KM_OK)
        status = hand_over(*input, &matrix, job, store, error);
    km_matrix_free(&matrix);
    return status;
}

const km_source km_sparse_source = {
    KM_SPARSE,      describe,          &km_suitesparse,      estimate_bytes,
    prepare_matrix, possible_suffixes, km_matrix_check_file, km_matrix_check_start,
    km_reorderings};
