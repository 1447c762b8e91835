/* The parts of the reader of MATLAB's files. */
#pragma once

#include "sources/layouts.h"
#include "sources/words.h"

/* A sparse matrix among a file's variables. */
typedef struct km_matlab_matrix {
    const char *name; /* such as Problem.A */
    int64_t rows, cols;
    void *handle; /* the library's */
} km_matlab_matrix;

typedef struct km_matlab_contents {
    km_arena arena;
    KM_LIST(km_matlab_matrix) matrices;
    km_strings variables;
} km_matlab_contents;

/* A library that reads such files. It is loaded on first use, since it would slow the start of
 * every worker. The last two functions run in a child process, and free nothing. */
typedef struct km_matlab_library {
    const char *name;
    /* Gives KM_UNAVAILABLE without the library. */
    km_status (*load)(km_error *error);
    /* `path` has the file's bytes. Only HDF5 can do without it. */
    km_status (*list)(km_span file, const char *path, km_matlab_contents *contents,
                      km_error *error);
    /* Gives compressed columns. */
    km_status (*read)(km_matlab_matrix matrix, km_arrays *arrays, km_error *error);
} km_matlab_library;

/* For versions 5 to 7, and for 7.3. */
extern const km_matlab_library km_matio, km_hdf5;

/* For a list of a library's functions, which become members of the struct `calls`. */
#define KM_DECLARE_CALL(name) __typeof__(name) *name;
#define KM_QUOTED(name) #name
#define KM_LOOK_UP_CALL(name) calls.name = km_library_symbol(library, KM_QUOTED(name));

/* What the child found. The bytes of the three arrays follow it, and then any imaginary parts. */
typedef struct km_matlab_answer {
    km_status status;
    km_error message; /* the fault, or a note */
    km_arrays arrays;
} km_matlab_answer;

/* In the child: chooses the file's matrix, and writes the answer. */
void km_matlab_extract(const km_matlab_library *library, km_span file, const char *path,
                       FILE *output);

/* Checks that the variables of a file of version 5 to 7 are whole, and not too large. */
km_status km_matlab_check_variables(km_span file, bool *compressed, km_error *error);
/* Then writes the same file without compression. matio tests no checksum, and inflates slowly. */
km_status km_matlab_inflate(km_span file, FILE *copy, km_error *error);
