/* A tree of text, such as a config, whose nodes know where they were written. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

/* Where text came from: a file, or an argument. */
typedef struct km_origin {
    const char *name;   /* for messages; may be "" */
    const char *folder; /* that its relative paths start from */
    bool has_lines;
} km_origin;

typedef enum { KM_NULL_NODE, KM_SCALAR_NODE, KM_LIST_NODE, KM_MAP_NODE } km_node_kind;

typedef struct km_node km_node;
typedef KM_LIST(const km_node *) km_nodes;

/* Aliases share nodes, so a finished node never changes. */
struct km_node {
    km_node_kind kind;
    uint32_t line, column;
    const km_origin *origin;
    const char *text; /* "" unless a scalar */
    bool literal;     /* the text is a number, true or false, and needs no quotes */
    km_nodes keys;    /* of a map */
    km_nodes items;   /* of a list, or a map's values */
};

/* A node at the same place as `beside`. */
km_node *km_node_new(km_arena *arena, km_node_kind kind, const km_node *beside);
const km_node *km_scalar(km_arena *arena, const char *text, const km_node *beside);
/* A node from which to place those that come from an argument. */
const km_node *km_argument_place(km_arena *arena, const char *name);

/* NULL if `map` has no such key, or is NULL or no map. */
const km_node *km_node_get(const km_node *map, const char *key);
void km_node_put(km_arena *arena, km_node *map, const km_node *key, const km_node *value);
/* The text of a key's value, or "". */
const char *km_node_text(const km_node *map, const char *key);
/* A list's items; a single node as a list of one; nothing for NULL. */
km_nodes km_node_items(km_arena *arena, const km_node *node);
/* A scalar as a path from its origin's folder. */
const char *km_node_path(km_arena *arena, const km_node *node);

/* For trees that the program builds. Each setter replaces the key's value if it has one. */
km_node *km_new_map(km_arena *arena);
void km_node_set(km_arena *arena, km_node *map, const char *key, const km_node *value);
/* NULL sets a null. */
void km_node_set_text(km_arena *arena, km_node *map, const char *key, const char *text);
void km_node_set_literal(km_arena *arena, km_node *map, const char *key, const char *text);
void km_node_set_texts(km_arena *arena, km_node *map, const char *key, km_strings texts);
void km_node_set_list(km_arena *arena, km_node *map, const char *key, km_nodes items);
/* A copy of a map, or of NULL, in which `key` has `value`, or is absent if that is NULL. */
km_node *km_node_with(km_arena *arena, const km_node *map, const km_node *key,
                      const km_node *value);
km_node *km_node_without(km_arena *arena, const km_node *map, const char *key);

/* Puts the node's place before the message unless `status` is KM_OK. Returns `status`. */
km_status km_node_at(const km_node *node, km_status status, km_error *error);
#define KM_REJECT(node, error, ...)                                                                \
    (km_explain(error, __VA_ARGS__), (void)km_node_at(node, KM_ERROR, error), KM_ERROR)
/* Fails unless the node is a scalar. `role` names it in the message. */
km_status km_node_expect_scalar(const km_node *node, const char *role, km_error *error);
