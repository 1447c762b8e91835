/* Changes a config from the command line. Nodes are shared, so each change copies its path. */
#include "config/override.h"

#include "base/number.h"
#include "base/text.h"

const km_node *km_node_replace(km_arena *arena, const km_node *root, const km_node *key,
                               const km_node *value)
{
    const km_node *experiments = km_node_get(root, "experiments");
    if (experiments && !km_equal(key->text, "name")) {
        const km_nodes blocks = km_node_items(arena, experiments);
        km_node *list = km_node_new(arena, KM_LIST_NODE, experiments);
        KM_EACH(block, blocks)
            KM_APPEND(arena, list->items,
                      (*block)->kind == KM_MAP_NODE ? km_node_without(arena, *block, key->text)
                                                    : *block);
        root = km_node_with(arena, root, km_scalar(arena, "experiments", experiments), list);
    }
    return km_node_with(arena, root, key, value);
}

static km_status set_path(km_arena *arena, const km_node **node, const char *const *path,
                          const km_node *value, km_error *error)
{
    const km_node *parent = *node, *key = km_scalar(arena, *path, value);
    const bool list = parent && parent->kind == KM_LIST_NODE;
    double index = 0;
    if (parent && parent->kind == KM_SCALAR_NODE)
        return KM_REJECT(value, error, "'%s' is a single value, so it has no part '%s'",
                         parent->text, *path);
    if (list &&
        (!km_parse_number(*path, &index) || index < 0 || index >= (double)parent->items.count))
        return KM_REJECT(value, error, "'%s' is not an index into a list of %zu; they start at 0",
                         *path, parent->items.count);
    const km_node *child = !path[1] ? value
                           : list   ? parent->items.items[(size_t)index]
                                    : km_node_get(parent, *path);
    if (path[1])
        KM_TRY(set_path(arena, &child, path + 1, value, error));
    if (!list) {
        *node = km_node_with(arena, parent, key, child);
        return KM_OK;
    }
    km_node *copy = km_node_new(arena, KM_LIST_NODE, parent);
    for (size_t i = 0; i < parent->items.count; i++)
        KM_APPEND(arena, copy->items, i == (size_t)index ? child : parent->items.items[i]);
    *node = copy;
    return KM_OK;
}

km_status km_node_override(km_arena *arena, const km_node **root, const char *assignment,
                           km_error *error)
{
    enum { MOST_PARTS = 16 };
    const km_node *place = km_argument_place(arena, km_format(arena, "--set %.80s", assignment));
    const size_t length = strcspn(assignment, "=");
    const km_strings path = km_split(arena, km_copy_n(arena, assignment, length), ".");
    if (!assignment[length] || !path.count || path.count > MOST_PARTS)
        return KM_REJECT(place, error, "expected KEY=VALUE, as in precision=f32");
    const char *text = assignment + length + 1;
    const km_node *value = km_scalar(arena, text, place);
    if (*text == '[' || *text == '{')
        KM_TRY(km_yaml_parse(arena, place->origin, text, strlen(text), &value, error));
    if (path.count > 1)
        return set_path(arena, root, path.items, value, error);
    *root = km_node_replace(arena, *root, km_scalar(arena, path.items[0], place), value);
    return KM_OK;
}
