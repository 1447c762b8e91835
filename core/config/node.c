/* A config as a tree whose nodes know where they were written. */
#include "config/node.h"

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

json_t *km_node_json(const km_node *node)
{
    if (node->kind == KM_NULL_NODE || node->kind == KM_SCALAR_NODE)
        return node->kind == KM_NULL_NODE ? json_null() : km_json_text(node->text);
    json_t *json = node->kind == KM_MAP_NODE ? json_object() : json_array();
    for (size_t i = 0; i < node->items.count; i++)
        if (node->kind == KM_MAP_NODE)
            km_json_set(json, node->keys.items[i]->text, km_node_json(node->items.items[i]));
        else
            json_array_append_new(json, km_node_json(node->items.items[i]));
    return json;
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
