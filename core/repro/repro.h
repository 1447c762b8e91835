/* Writes a folder with which a stranger can reproduce a regression. */
#pragma once

#include "compare/compare.h"

/* Leaves `written` false if the comparison has nothing to reproduce. */
km_status km_write_repro(km_comparison *comparison, const char *folder, bool *written,
                         km_error *error);

/* What the folder's files are made from. */
typedef struct km_repro {
    km_comparison *comparison;
    km_arena *arena;
    const char *folder;
    const km_pair *pair;
    km_side sides[2];
    const km_row *rows[2];
    km_node *config;
    bool switches;      /* the config can set up both environments */
    int builds;         /* of a plugin that differs, which are in the folder */
    km_strings caveats; /* for the README */
} km_repro;

/* Each is a km_write_fn of a km_repro. */
km_status km_write_repro_config(FILE *file, const void *content, km_error *error);
km_status km_write_repro_script(FILE *file, const void *content, km_error *error);
km_status km_write_repro_readme(FILE *file, const void *content, km_error *error);
