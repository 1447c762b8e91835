/* MATLAB's files of version 5 to 7, through matio. */
#include "sources/matlab.h"

#ifndef KM_LIBRARY

static km_status load(km_error *error)
{
    return KM_FAIL(error, KM_UNAVAILABLE,
                   "this kmeter was built without matio, which reads MATLAB's files; install "
                   "libmatio-dev and build it again");
}

const km_matlab_library km_matio = {"matio", load};

#else

#include "base/text.h"
#include "os/library.h"

#include <matio.h>

enum { MOST_DEPTH = 8 };

// clang-format off
#define CALLS(X) X(Mat_LogInitFunc) X(Mat_Open) X(Mat_VarReadNextInfo) X(Mat_VarReadDataAll) X(Mat_SizeOf)
static struct { CALLS(KM_DECLARE_CALL) } calls;
// clang-format on

static mat_t *file;
static km_error complaint; /* matio's first */

static km_status load(km_error *error)
{
    void *library = km_library_open(KM_LIBRARY);
    if (!library)
        return KM_FAIL(error, KM_UNAVAILABLE, "MATLAB's files need matio: %s",
                       km_library_failure());
    CALLS(KM_LOOK_UP_CALL)
    return KM_OK;
}

static void take_complaint(int level, const char *message)
{
    if (!*complaint.message && level <= (MATIO_LOG_LEVEL_CRITICAL))
        km_explain(&complaint, " (matio: %.200s)", message);
}

/* Looks into structs and cell arrays too. */
static void collect(matvar_t *variable, const char *name, int depth, km_matlab_contents *contents)
{
    km_arena *arena = &contents->arena;
    if (variable->class_type == MAT_C_SPARSE && variable->rank == 2)
        KM_APPEND(arena, contents->matrices,
                  {name, (uint32_t)variable->dims[0], (uint32_t)variable->dims[1], variable});
    const bool is_struct = variable->class_type == MAT_C_STRUCT;
    if ((!is_struct && variable->class_type != MAT_C_CELL) || !variable->data ||
        depth == MOST_DEPTH)
        return;
    matvar_t **parts = variable->data;
    for (size_t i = 0; i < variable->nbytes / sizeof(matvar_t *); i++)
        if (parts[i])
            collect(parts[i],
                    is_struct ? km_format(arena, "%s.%s", name, km_or_empty(parts[i]->name))
                              : km_format(arena, "%s{%zu}", name, i + 1),
                    depth + 1, contents);
}

static km_status list(km_span bytes, const char *path, km_matlab_contents *contents,
                      km_error *error)
{
    (void)bytes;
    /* Only newer releases of matio declare the message const. */
    (void)calls.Mat_LogInitFunc("kmeter", (void *)take_complaint);
    file = calls.Mat_Open(path, MAT_ACC_RDONLY);
    for (matvar_t *variable; file && (variable = calls.Mat_VarReadNextInfo(file));) {
        KM_APPEND(&contents->arena, contents->variables, km_or_empty(variable->name));
        collect(variable, km_or_empty(variable->name), 0, contents);
    }
    if (contents->matrices.count || (file && !*complaint.message))
        return KM_OK;
    return KM_FAIL(error, KM_BAD_INPUT, "variable %zu is damaged%s", contents->variables.count + 1,
                   complaint.message);
}

static char kind_of(enum matio_types type)
{
    if (type == MAT_T_DOUBLE || type == MAT_T_SINGLE)
        return 'f';
    return type == MAT_T_INT8 || type == MAT_T_INT16 || type == MAT_T_INT32 || type == MAT_T_INT64
               ? 'i'
               : 'u';
}

static km_status read_arrays(km_matlab_matrix matrix, km_arrays *arrays, km_error *error)
{
    matvar_t *variable = matrix.handle;
    *complaint.message = '\0';
    if (calls.Mat_VarReadDataAll(file, variable) || *complaint.message || !variable->data)
        return KM_FAIL(error, KM_BAD_INPUT, "its arrays are damaged%s", complaint.message);
    const mat_sparse_t *sparse = variable->data;
    const mat_complex_split_t *parts = variable->isComplex ? sparse->data : NULL;
    arrays->imaginary = parts ? parts->Im : NULL;
    arrays->major = (km_array){.bytes = (const char *)sparse->jc, sparse->njc, 'u', 4};
    arrays->minor = (km_array){.bytes = (const char *)sparse->ir, sparse->nir, 'u', 4};
    arrays->values = (km_array){.bytes = parts ? parts->Re : sparse->data,
                                sparse->ndata,
                                kind_of(variable->data_type),
                                sparse->ndata ? (int)calls.Mat_SizeOf(variable->data_type) : 8};
    return KM_OK;
}

const km_matlab_library km_matio = {"matio", load, list, read_arrays};

#endif
