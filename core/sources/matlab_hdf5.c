/* MATLAB's files of version 7.3, through HDF5. A sparse matrix is a group with the attribute
 * MATLAB_sparse, its rows, and the arrays jc, ir and data. matio 1.5.23 cannot read those that h5py
 * wrote, since it drops the last letter of their classes' names. */
#include "sources/matlab.h"

#ifndef KM_LIBRARY

static km_status load(km_error *error)
{
    return KM_FAIL(error, KM_UNAVAILABLE,
                   "this kmeter was built without HDF5, which reads MATLAB's version 7.3; install "
                   "libhdf5-dev and build it again, or save the file with -v7");
}

const km_matlab_library km_hdf5 = {"HDF5", load};

#else

#include "base/text.h"
#include "os/library.h"
#include "os/system.h"

#include <hdf5.h>

enum { READ_ONLY = 0 };

// clang-format off
#define CALLS(X) X(H5open) X(H5Fopen) X(H5Lvisit) X(H5Lexists) X(H5Aexists_by_name)                \
    X(H5Aopen_by_name) X(H5Aget_storage_size) X(H5Aread) X(H5Dopen2) X(H5Dget_space) X(H5Dget_type) \
    X(H5Dread) X(H5Sget_simple_extent_npoints) X(H5Tget_class) X(H5Tcreate) X(H5Tinsert)           \
    X(H5Tget_member_name) X(H5Pcreate) X(H5Pset_fapl_core) X(H5Pset_file_image) \
    X(H5P_CLS_FILE_ACCESS_ID_g) X(H5T_NATIVE_UINT32_g) X(H5T_NATIVE_DOUBLE_g)
static struct { CALLS(KM_DECLARE_CALL) } calls;
// clang-format on

static hid_t file;
static km_arena arena;

static km_status load(km_error *error)
{
    void *library = km_library_open(KM_LIBRARY);
    if (!library &&
        km_starts_with(KM_LIBRARY, "libhdf5.so")) /* the same version, as Debian names it */
        library = km_library_open(km_format(&arena, "libhdf5_serial%s", strchr(KM_LIBRARY, '.')));
    if (!library)
        return KM_FAIL(error, KM_UNAVAILABLE, "MATLAB's version 7.3 needs HDF5: %s",
                       km_library_failure());
    CALLS(KM_LOOK_UP_CALL)
    return KM_OK;
}

/* Gives a count of 0 for an array that is not there, as in a matrix without entries. */
static hid_t open_array(const char *group, const char *name, int64_t *count)
{
    const char *path = km_format(&arena, "%s/%s", group, name);
    const hid_t array = calls.H5Dopen2(file, path, H5P_DEFAULT);
    *count = calls.H5Lexists(file, path, H5P_DEFAULT)
                 ? calls.H5Sget_simple_extent_npoints(calls.H5Dget_space(array))
                 : 0;
    return array;
}

static herr_t visit(hid_t root, const char *path, const H5L_info_t *link, void *context)
{
    static const char mark[] = "MATLAB_sparse";
    km_matlab_contents *contents = context;
    int64_t offsets = 0;
    if (!strchr(path, '/') && *path != '#')
        KM_APPEND(&arena, contents->variables, km_copy(&arena, path));
    if (link->type != H5L_TYPE_HARD || calls.H5Aexists_by_name(root, path, mark, H5P_DEFAULT) <= 0)
        return 0;
    const hid_t attribute = calls.H5Aopen_by_name(root, path, mark, H5P_DEFAULT, H5P_DEFAULT);
    uint32_t *rows = KM_NEW(&arena, uint32_t, calls.H5Aget_storage_size(attribute) + 1);
    if (calls.H5Aread(attribute, *calls.H5T_NATIVE_UINT32_g, rows) < 0)
        return -1;
    (void)open_array(path, "jc", &offsets);
    KM_APPEND(&arena, contents->matrices,
              {km_join(&arena, km_split(&arena, path, "/"), "."), *rows, KM_MAX(offsets - 1, 0),
               km_copy(&arena, path)});
    return 0;
}

static hid_t open_file(km_span bytes, const char *path)
{
    /* Many cluster file systems have no locks. */
    km_change_variables((const char *const[]){"HDF5_USE_FILE_LOCKING=FALSE", NULL});
    (void)calls.H5open();
    const hid_t access = calls.H5Pcreate(*calls.H5P_CLS_FILE_ACCESS_ID_g);
    if (!path) {
        (void)calls.H5Pset_fapl_core(access, 1 << 20, false);
        (void)calls.H5Pset_file_image(access, (void *)bytes.first, km_span_length(bytes));
    }
    return calls.H5Fopen(path ? path : "/dev/null/in memory", READ_ONLY, access);
}

static km_status list(km_span bytes, const char *path, km_matlab_contents *contents,
                      km_error *error)
{
    if ((file = open_file(bytes, path)) < 0)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "byte 512: HDF5 finds no whole file here; was the download cut short?");
    if (calls.H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, visit, contents) < 0)
        return KM_FAIL(error, KM_BAD_INPUT, "the list of variables is damaged, after (%s)",
                       km_some_of(&arena, contents->variables));
    return KM_OK;
}

static bool is_complex(hid_t stored)
{
    return calls.H5Tget_class(calls.H5Dget_type(stored)) == H5T_COMPOUND;
}

/* Of a complex array, one member is read: 0 has the real parts, and 1 the imaginary ones. */
static km_status read_array(const char *group, const char *name, unsigned member, km_array *array,
                            km_error *error)
{
    const hid_t stored = open_array(group, name, &array->count);
    hid_t type = array->kind == 'f' ? *calls.H5T_NATIVE_DOUBLE_g : *calls.H5T_NATIVE_UINT32_g;
    if (!array->count)
        return KM_OK;
    if (is_complex(stored)) {
        const hid_t part = type;
        type = calls.H5Tcreate(H5T_COMPOUND, (size_t)array->width);
        (void)calls.H5Tinsert(type, calls.H5Tget_member_name(calls.H5Dget_type(stored), member), 0,
                              part);
    }
    void *numbers = km_alloc_array((uint64_t)array->count, (size_t)array->width);
    array->bytes = numbers;
    if (!numbers || calls.H5Dread(stored, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers) < 0)
        return KM_FAIL(error, KM_BAD_INPUT,
                       "its array '%s' is damaged, or unpacks to more than the limit", name);
    return KM_OK;
}

static km_status read_arrays(km_matlab_matrix matrix, km_arrays *arrays, km_error *error)
{
    arrays->major = arrays->minor = (km_array){.kind = 'u', 4};
    arrays->values = (km_array){.kind = 'f', 8};
    KM_TRY(read_array(matrix.handle, "jc", 0, &arrays->major, error));
    KM_TRY(read_array(matrix.handle, "ir", 0, &arrays->minor, error));
    KM_TRY(read_array(matrix.handle, "data", 0, &arrays->values, error));
    km_array imaginary = arrays->values;
    if (!imaginary.count || !is_complex(open_array(matrix.handle, "data", &imaginary.count)))
        return KM_OK;
    KM_TRY(read_array(matrix.handle, "data", 1, &imaginary, error));
    arrays->imaginary = imaginary.bytes;
    return KM_OK;
}

const km_matlab_library km_hdf5 = {"HDF5", load, list, read_arrays};

#endif
