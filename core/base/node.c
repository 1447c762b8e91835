/* A tree of text whose nodes know where they were written. */
#include "base/node.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

km_node *km_node_new(km_arena *arena, km_node_kind kind, const km_node *beside)
{
    km_node *node = KM_NEW(arena, km_node, 1);
    *node = (km_node){.kind = kind,
                      .line = beside->line,
                      .column = beside->column,
                      .origin = beside->origin,
                      .text = ""};
    return node;
}

const km_node *km_scalar(km_arena *arena, const char *text, const km_node *beside)
{
    km_node *node = km_node_new(arena, KM_SCALAR_NODE, beside);
    node->text = text;
    return node;
}

const km_node *km_argument_place(km_arena *arena, const char *name)
{
    km_origin *origin = KM_NEW(arena, km_origin, 1);
    *origin = (km_origin){.name = name, .folder = "."};
    return km_node_new(arena, KM_NULL_NODE, &(km_node){.origin = origin});
}

const km_node *km_node_get(const km_node *map, const char *key)
{
    for (size_t i = 0; map && i < map->keys.count; i++)
        if (km_equal(map->keys.items[i]->text, key))
            return map->items.items[i];
    return NULL;
}

void km_node_put(km_arena *arena, km_node *map, const km_node *key, const km_node *value)
{
    KM_APPEND(arena, map->keys, key);
    KM_APPEND(arena, map->items, value);
}

km_nodes km_node_items(km_arena *arena, const km_node *node)
{
    km_nodes nodes = {0};
    if (node && node->kind == KM_LIST_NODE)
        return node->items;
    if (node && node->kind != KM_NULL_NODE)
        KM_APPEND(arena, nodes, node);
    return nodes;
}

const char *km_node_path(km_arena *arena, const km_node *node)
{
    return km_path(arena, node->origin->folder, node->text);
}

const char *km_node_text(const km_node *map, const char *key)
{
    const km_node *value = km_node_get(map, key);
    return value ? value->text : "";
}

km_node *km_new_map(km_arena *arena)
{
    return km_node_new(arena, KM_MAP_NODE, km_argument_place(arena, ""));
}

void km_node_set(km_arena *arena, km_node *map, const char *key, const km_node *value)
{
    for (size_t i = 0; i < map->keys.count; i++)
        if (km_equal(map->keys.items[i]->text, key)) {
            map->items.items[i] = value;
            return;
        }
    km_node_put(arena, map, km_scalar(arena, key, map), value);
}

void km_node_set_text(km_arena *arena, km_node *map, const char *key, const char *text)
{
    km_node_set(arena, map, key,
                text ? km_scalar(arena, text, map) : km_node_new(arena, KM_NULL_NODE, map));
}

void km_node_set_literal(km_arena *arena, km_node *map, const char *key, const char *text)
{
    km_node *value = km_node_new(arena, KM_SCALAR_NODE, map);
    value->text = text;
    value->literal = true;
    km_node_set(arena, map, key, value);
}

void km_node_set_texts(km_arena *arena, km_node *map, const char *key, km_strings texts)
{
    km_nodes items = {0};
    KM_EACH(text, texts)
        KM_APPEND(arena, items, km_scalar(arena, *text, map));
    km_node_set_list(arena, map, key, items);
}

void km_node_set_list(km_arena *arena, km_node *map, const char *key, km_nodes items)
{
    km_node *list = km_node_new(arena, KM_LIST_NODE, map);
    list->items = items;
    km_node_set(arena, map, key, list);
}

km_node *km_node_with(km_arena *arena, const km_node *map, const km_node *key, const km_node *value)
{
    km_node *copy = km_node_new(arena, KM_MAP_NODE, map ? map : key);
    for (size_t i = 0; map && i < map->keys.count; i++)
        if (!km_equal(map->keys.items[i]->text, key->text))
            km_node_put(arena, copy, map->keys.items[i], map->items.items[i]);
        else if (value)
            km_node_put(arena, copy, key, value);
    if (value && !km_node_get(map, key->text))
        km_node_put(arena, copy, key, value);
    return copy;
}

km_node *km_node_without(km_arena *arena, const km_node *map, const char *key)
{
    return km_node_with(arena, map, km_scalar(arena, key, map), NULL);
}

km_status km_node_at(const km_node *node, km_status status, km_error *error)
{
    if (status == KM_OK || !*node->origin->name)
        return status;
    km_error place = KM_NO_ERROR;
    km_explain(&place, "%s:%u:%u", node->origin->name, node->line, node->column);
    return km_at(node->origin->has_lines ? place.message : node->origin->name, status, error);
}

km_status km_node_expect_scalar(const km_node *node, const char *role, km_error *error)
{
    static const char *const found[] = {
        [KM_NULL_NODE] = "nothing", [KM_LIST_NODE] = "a list", [KM_MAP_NODE] = "a map"};
    return node->kind == KM_SCALAR_NODE
               ? KM_OK
               : KM_REJECT(node, error, "'%s' needs a single value here, but has %s", role,
                           found[node->kind]);
}
