/* The files of scipy.sparse.save_npz(): a zip of NumPy arrays, one of which names the layout. */
#include "base/error.h"
#include "base/text.h"
#include "sources/format.h"
#include "sources/layouts.h"
#include "sources/npy.h"
#include "sources/zip.h"

#include <stdlib.h>

/* The largest come first, since threads take them in this order. */
enum { DATA, INDICES, ROW, COL, COORDS, INDPTR, OFFSETS, SHAPE, FORMAT, MEMBERS };
static const char *const names[MEMBERS] = {"data.npy",    "indices.npy", "row.npy",
                                           "col.npy",     "coords.npy",  "indptr.npy",
                                           "offsets.npy", "shape.npy",   "format.npy"};

static const struct layout {
    const char *name;
    int major, minor; /* members */
    int data_dimensions;
    km_layout_fn convert;
} layouts[] = {{"csr", INDPTR, INDICES, 1, km_from_compressed_rows},
               {"csc", INDPTR, INDICES, 1, km_from_compressed_columns},
               {"bsr", INDPTR, INDICES, 3, km_from_compressed_rows},
               {"coo", ROW, COL, 1, km_from_coordinates},
               {"dia", OFFSETS, OFFSETS, 2, km_from_diagonals}};

struct npz {
    km_arena *arena;
    km_zip_member members[MEMBERS];
};

static bool recognize(const km_reader *input)
{
    return km_span_starts_with(input->head, "PK\3\4");
}

static km_status parse_member(const struct npz *npz, int member, km_npy *npy, km_error *error)
{
    if (!npz->members[member].bytes.first)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "there is no '%s'; write a sparse matrix with scipy.sparse.save_npz()",
                       names[member]);
    return km_npy_parse(npz->arena, names[member], npz->members[member].bytes, npy, error);
}

static km_status parse_numbers(const struct npz *npz, int member, int dimensions, km_npy *npy,
                               km_error *error)
{
    KM_TRY(parse_member(npz, member, npy, error));
    if (npy->dimensions == dimensions && !strchr("SU", npy->array.kind))
        return KM_OK;
    return KM_FAIL(error, KM_BAD_INPUT, "'%s' should hold numbers in %d dimension%s", names[member],
                   dimensions, km_plural((size_t)dimensions));
}

/* In Unicode, each letter comes with three zeros. */
static km_status find_layout(const struct npz *npz, const struct layout **layout, km_error *error)
{
    km_npy format;
    char name[8] = "";
    KM_TRY(parse_member(npz, FORMAT, &format, error));
    for (int64_t i = 0; i < format.array.count * format.array.stride && !name[sizeof name - 2]; i++)
        name[strlen(name)] = format.array.bytes[i];
    for (*layout = layouts; *layout < layouts + KM_COUNT(layouts); ++*layout)
        if (km_equal((*layout)->name, name))
            return KM_OK;
    return KM_FAIL(error, KM_BAD_INPUT, "'%s' is '%s', and not csr, csc, bsr, coo or dia",
                   names[FORMAT], km_printable(npz->arena, name));
}

static km_status read_shape(const struct npz *npz, km_arrays *arrays, km_error *error)
{
    km_npy shape;
    KM_TRY(parse_numbers(npz, SHAPE, 1, &shape, error));
    if (shape.array.count != 2)
        return KM_FAIL(error, KM_BAD_INPUT, "'%s' is that of an array of %lld dimensions, not two",
                       names[SHAPE], (long long)shape.array.count);
    KM_TRY(km_array_check_indices(&shape.array, 2, (int64_t)INT32_MAX + 1, error));
    arrays->rows = km_array_integer(&shape.array, 0);
    arrays->cols = km_array_integer(&shape.array, 1);
    return KM_OK;
}

/* Coordinates may also be the two rows of one array. */
static km_status read_indices(const struct npz *npz, const struct layout *layout, km_arrays *arrays,
                              km_error *error)
{
    km_npy major, minor;
    if (layout->major == ROW && npz->members[COORDS].bytes.first) {
        KM_TRY(parse_numbers(npz, COORDS, 2, &major, error));
        KM_TRY(km_check_count(&major.array, 2 * major.shape[1], error));
        major.array.count /= 2;
        minor = major;
        minor.array.bytes += major.array.count * major.array.stride;
    } else {
        KM_TRY(parse_numbers(npz, layout->major, 1, &major, error));
        KM_TRY(parse_numbers(npz, layout->minor, 1, &minor, error));
    }
    arrays->major = major.array;
    arrays->minor = minor.array;
    return KM_OK;
}

static km_status convert(const struct npz *npz, km_matrix *matrix, km_error *error)
{
    const struct layout *layout = NULL;
    km_arrays arrays = {0};
    km_npy data;
    KM_TRY(find_layout(npz, &layout, error));
    KM_TRY(read_shape(npz, &arrays, error));
    KM_TRY(read_indices(npz, layout, &arrays, error));
    KM_TRY(parse_numbers(npz, DATA, layout->data_dimensions, &data, error));
    KM_TRY(km_check_count(&arrays.minor, data.shape[0], error));
    arrays.values = data.array;
    arrays.block_rows = data.dimensions == 3 ? data.shape[1] : 0;
    arrays.block_cols = data.shape[2];
    arrays.imaginary = data.is_complex ? data.array.bytes + data.array.width : NULL;
    return km_from_arrays(layout->convert, &arrays, matrix, error);
}

static km_status read_matrix(km_reader *input, km_matrix *matrix, km_error *error)
{
    km_span file;
    struct npz npz = {&input->arena};
    KM_TRY(km_reader_whole(input, &file, error));
    for (int i = 0; i < MEMBERS; i++)
        npz.members[i].name = names[i];
    km_status status = km_zip_read(file, npz.members, MEMBERS, error);
    if (status == KM_OK)
        status = convert(&npz, matrix, error);
    input->decoded |= npz.members[DATA].copy != NULL;
    for (int i = 0; i < MEMBERS; i++)
        free(npz.members[i].copy);
    return km_at(input->name, status, error);
}

const km_file_format km_npz = {"scipy", ".npz", recognize, read_matrix};
