/* Matrices from coordinates, from diagonals and from a dense array. */
#include "sources/layouts.h"

#include "sources/triplets.h"

_Static_assert((int)KM_ARRAY_CHUNK <= (int)KM_SEGMENT_ROOM, "a chunk of an array makes a segment");

km_status km_from_arrays(km_layout_fn layout, const km_arrays *arrays, km_matrix *matrix,
                         km_error *error)
{
    KM_TRY(layout(arrays, matrix, error));
    if (!arrays->imaginary)
        return KM_OK;
    km_arrays swapped = *arrays;
    swapped.values.bytes = arrays->imaginary;
    swapped.imaginary = arrays->values.bytes;
    km_matrix parts = {0};
    const km_status status = layout(&swapped, &parts, error);
    km_matrix_take_imaginary(matrix, &parts);
    return status;
}

/* Fills in the values of a chunk. */
static km_segment values_of(const km_arrays *arrays, int64_t index, km_triplet *room)
{
    const int64_t first = index * KM_ARRAY_CHUNK,
                  count = KM_MIN(arrays->values.count - first, KM_ARRAY_CHUNK);
    double values[KM_ARRAY_CHUNK];
    km_array_values(&arrays->values, first, count, values);
    for (int64_t i = 0; i < count; i++)
        room[i].value = values[i];
    return (km_segment){room, count};
}

static km_status assemble(const km_arrays *arrays,
                          km_segment (*segment)(const void *, int64_t, km_triplet *),
                          km_matrix *matrix, km_error *error)
{
    const int64_t count = arrays->values.count;
    KM_TRY(km_shape_check(arrays->rows, arrays->cols, count, KM_GENERAL, error));
    return km_assemble(&(km_entries){arrays->rows, arrays->cols, KM_GENERAL, count,
                                     (count + KM_ARRAY_CHUNK - 1) / KM_ARRAY_CHUNK, segment,
                                     arrays},
                       matrix, error);
}

static km_segment coordinate_segment(const void *source, int64_t index, km_triplet *room)
{
    const km_arrays *arrays = source;
    const km_segment segment = values_of(arrays, index, room);
    int64_t rows[KM_ARRAY_CHUNK], columns[KM_ARRAY_CHUNK];
    km_array_integers(&arrays->major, index * KM_ARRAY_CHUNK, segment.count, rows);
    km_array_integers(&arrays->minor, index * KM_ARRAY_CHUNK, segment.count, columns);
    for (int64_t i = 0; i < segment.count; i++) {
        room[i].row = (int32_t)rows[i];
        room[i].column = (int32_t)columns[i];
    }
    return segment;
}

km_status km_from_coordinates(const km_arrays *arrays, km_matrix *matrix, km_error *error)
{
    const int64_t count = arrays->values.count;
    KM_TRY(km_check_count(&arrays->major, count, error));
    KM_TRY(km_check_count(&arrays->minor, count, error));
    KM_TRY(km_array_check_indices(&arrays->major, count, arrays->rows, error));
    KM_TRY(km_array_check_indices(&arrays->minor, count, arrays->cols, error));
    return assemble(arrays, coordinate_segment, matrix, error);
}

static km_segment diagonal_segment(const void *source, int64_t index, km_triplet *room)
{
    const km_arrays *arrays = source;
    const km_segment all = values_of(arrays, index, room);
    const int64_t length = arrays->values.count / arrays->major.count;
    double other_parts[KM_ARRAY_CHUNK] = {0};
    km_array other = arrays->values;
    other.bytes = arrays->imaginary;
    if (other.bytes)
        km_array_values(&other, index * KM_ARRAY_CHUNK, all.count, other_parts);
    int64_t kept = 0;
    for (int64_t i = 0; i < all.count;) {
        const int64_t place = index * KM_ARRAY_CHUNK + i,
                      offset = km_array_integer(&arrays->major, place / length);
        for (int64_t column = place % length; column < length && i < all.count; column++, i++)
            if ((room[i].value != 0 || other_parts[i] != 0) && column < arrays->cols &&
                offset <= column && offset > column - arrays->rows)
                room[kept++] =
                    (km_triplet){(int32_t)(column - offset), (int32_t)column, room[i].value};
    }
    return (km_segment){room, kept};
}

km_status km_from_diagonals(const km_arrays *arrays, km_matrix *matrix, km_error *error)
{
    KM_TRY(km_array_check_integers(&arrays->major, error));
    return assemble(arrays, diagonal_segment, matrix, error);
}

static km_segment dense_segment(const void *source, int64_t index, km_triplet *room)
{
    const km_arrays *arrays = source;
    const km_segment segment = values_of(arrays, index, room);
    for (int64_t i = 0, place = index * KM_ARRAY_CHUNK; i < segment.count; i++, place++) {
        room[i].row = (int32_t)(place / arrays->cols);
        room[i].column = (int32_t)(place % arrays->cols);
    }
    return segment;
}

km_status km_from_dense(const km_arrays *arrays, km_matrix *matrix, km_error *error)
{
    return assemble(arrays, dense_segment, matrix, error);
}
