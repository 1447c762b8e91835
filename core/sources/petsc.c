/* PETSc's binary files: objects in a row, all big-endian. A matrix is its class id, its rows,
 * columns and entries, the rows' lengths, the columns and the values. A vector is its class id, its
 * length and its values. The widths of the numbers were chosen when PETSc was built, and are not
 * stored. */
#include "base/error.h"
#include "sources/format.h"
#include "sources/layouts.h"

enum { FIRST_CLASS = 1211211, VECTOR = 1211214, MATRIX = 1211216, LAST_CLASS = 1211230 };
enum { DENSE = -1, COMPLEX_BYTES = 16 };

struct file {
    km_span bytes;
    int index_bytes, value_bytes;
};

struct object {
    int64_t class, rows, cols;
    int64_t start, header_integers, integers, values; /* the first is a byte, the others counts */
};

/* -2 if the file does not reach so far. */
static int64_t integer_at(const struct file *file, int64_t byte)
{
    if (file->bytes.last - file->bytes.first - byte < file->index_bytes)
        return -2;
    return km_array_integer(
        &(km_array){"", file->bytes.first + byte, 1, 'i', file->index_bytes, true}, 0);
}

static struct file file_of(km_span bytes)
{
    struct file file = {bytes, 4};
    file.index_bytes = integer_at(&file, 0) ? 4 : 8;
    return file;
}

static bool recognize(const km_reader *input)
{
    const struct file file = file_of(input->head);
    return integer_at(&file, 0) == MATRIX || integer_at(&file, 0) == VECTOR;
}

/* False unless a matrix or a vector with sensible sizes starts there. */
static bool read_header(const struct file *file, int64_t start, struct object *object)
{
    const int64_t width = file->index_bytes, rows = integer_at(file, start + width),
                  cols = integer_at(file, start + 2 * width),
                  entries = integer_at(file, start + 3 * width), most = INT64_MAX >> 8;
    *object = (struct object){integer_at(file, start), rows, cols, start, 2, 0, rows};
    if (object->class == VECTOR)
        return rows >= 0 && rows < most;
    if (object->class != MATRIX || rows < 0 || rows > INT32_MAX || cols < 0 || cols > INT32_MAX ||
        entries < DENSE || entries > most)
        return false;
    object->header_integers = 4;
    object->integers = entries == DENSE ? 0 : rows + entries;
    object->values = entries == DENSE ? KM_MIN(rows * cols, most) : entries;
    return true;
}

static int64_t end_of(const struct file *file, const struct object *object)
{
    return object->start + (object->header_integers + object->integers) * file->index_bytes +
           object->values * file->value_bytes;
}

/* With the right width of values, the end of the file or another object comes next. */
static km_status find_value_bytes(struct file *file, const struct object *object, km_error *error)
{
    static const int widths[] = {8, COMPLEX_BYTES, 4};
    const int64_t length = file->bytes.last - file->bytes.first;
    for (size_t i = 0; i < KM_COUNT(widths); i++) {
        file->value_bytes = widths[i];
        const int64_t end = end_of(file, object), next = integer_at(file, end);
        if (end == length || (next >= FIRST_CLASS && next <= LAST_CLASS))
            return KM_OK;
    }
    file->value_bytes = widths[0];
    return KM_FAIL(error, KM_BAD_INPUT, "byte %lld: the %s here should end at byte %lld, %s",
                   (long long)object->start, object->class == MATRIX ? "matrix" : "vector",
                   (long long)end_of(file, object),
                   end_of(file, object) > length
                       ? "past the end of the file; was it cut short?"
                       : "but no other object starts there; is its header damaged?");
}

/* Passes over vectors. */
static km_status find_matrix(struct file *file, int64_t start, struct object *object,
                             km_error *error)
{
    for (*object = (struct object){0}; object->class != MATRIX; start = end_of(file, object)) {
        if (start == file->bytes.last - file->bytes.first)
            return KM_FAIL(error, KM_BAD_INPUT, "the file holds a vector, not a matrix");
        if (!read_header(file, start, object))
            return KM_FAIL(error, KM_BAD_INPUT,
                           "byte %lld: expected the header of a matrix, with at most 2,147,483,647 "
                           "rows and columns; is the file cut short, or damaged?",
                           (long long)start);
        KM_TRY(find_value_bytes(file, object, error));
    }
    return KM_OK;
}

static km_status convert(const struct file *file, const struct object *object, km_matrix *matrix,
                         km_error *error)
{
    const int width = file->index_bytes;
    const char *lengths = file->bytes.first + object->start + object->header_integers * width;
    km_arrays arrays = {object->rows, object->cols,
                        .values = {"value", lengths + object->integers * width, object->values, 'f',
                                   KM_MIN(file->value_bytes, 8), true, file->value_bytes},
                        .has_lengths = true};
    if (file->value_bytes == COMPLEX_BYTES)
        arrays.imaginary = arrays.values.bytes + arrays.values.width;
    if (!object->integers)
        return km_from_arrays(km_from_dense, &arrays, matrix, error);
    arrays.major = (km_array){"row length", lengths, object->rows, 'i', width, true};
    arrays.minor =
        (km_array){"column", lengths + object->rows * width, object->values, 'i', width, true};
    KM_TRY(km_from_arrays(km_from_compressed_rows, &arrays, matrix, error));
    if (matrix->nnz + matrix->duplicates == object->values)
        return KM_OK;
    return KM_FAIL(error, KM_BAD_INPUT,
                   "the rows' lengths add up to %lld, and the header says %lld",
                   (long long)(matrix->nnz + matrix->duplicates), (long long)object->values);
}

static km_status read_matrix(km_reader *input, km_matrix *matrix, km_error *error)
{
    km_span bytes;
    struct object object, next;
    KM_TRY(km_reader_whole(input, &bytes, error));
    struct file file = file_of(bytes);
    KM_TRY(km_at(input->name, find_matrix(&file, 0, &object, error), error));
    if (file.value_bytes == 4)
        km_reader_note(input, "by its size, it holds single precision");
    struct file rest = file;
    if (find_matrix(&rest, end_of(&file, &object), &next, &(km_error){0}) == KM_OK)
        km_reader_note(input, "it holds several matrices, and the first is read");
    return km_at(input->name, convert(&file, &object, matrix, error), error);
}

const km_file_format km_petsc = {"PETSc", ".petsc .dat .bin", recognize, read_matrix};
