/* JSON text to and from typed records. Only the files behind this header know the library. */
#pragma once

#include "base/schema.h"

typedef struct km_json_style {
    bool indented;
    int digits; /* of a number; 0 keeps them all */
    /* NULL, or a function that every key and string goes through. */
    const char *(*filter)(km_arena *arena, const char *text);
} km_json_style;

/* For files that people read. */
#define KM_READABLE_JSON ((km_json_style){.indented = true, .digits = 12})

/* The text ends in a line end if it is indented, and else is one line. */
const char *km_to_json(km_arena *arena, const km_schema *schema, const void *record,
                       km_json_style style);
const char *km_tree_to_json(km_arena *arena, const km_node *tree, km_json_style style);
/* The one text that equal trees have, whatever the order of their keys. */
const char *km_canonical_json(km_arena *arena, const km_node *tree);
/* One string, for output that is too large to build as a record. */
void km_json_write_text(FILE *file, const char *text);

/* Fills `record`, and ignores the members that the schema lacks. A syntax error is KM_BAD_INPUT at
 * a line of `name`, which also becomes the origin of any tree in the record. */
km_status km_from_json(km_arena *arena, const km_schema *schema, const char *name, const char *text,
                       void *record, km_error *error);
