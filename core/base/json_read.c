/* Reads JSON into records. A member of the wrong type counts as absent. */
#include "base/json.h"

#include "base/number.h"
#include "base/text.h"

#include <jansson.h>
#include <math.h>

struct reader {
    km_arena *arena;
    const km_node *place; /* of any tree */
};

static const char *to_text(km_arena *arena, const json_t *json)
{
    return km_copy(arena, km_or_empty(json_string_value(json)));
}

static const char *to_path(km_arena *arena, const json_t *json)
{
    const char *encoded = km_or_empty(json_string_value(json));
    char *path = KM_NEW(arena, char, strlen(encoded) + 1), *end = path;
    for (const unsigned char *at = (const unsigned char *)encoded; *at;
         at += 1 + (*at >= 0x80 && at[1]))
        *end++ = (char)(*at >= 0x80 ? at[0] << 6 | (at[1] & 0x3f) : *at);
    return path;
}

static uint32_t to_enum(const char *const *names, const json_t *json)
{
    KM_EACH_LISTED(name, names)
        if (km_equal(*name, km_or_empty(json_string_value(json))))
            return (uint32_t)(name - names);
    return 1;
}

static km_strings to_strings(km_arena *arena, const json_t *json)
{
    km_strings strings = {0};
    for (size_t i = 0; i < json_array_size(json); i++)
        if (json_is_string(json_array_get(json, i)))
            KM_APPEND(arena, strings, to_text(arena, json_array_get(json, i)));
    return strings;
}

static km_dictionary to_dictionary(km_arena *arena, json_t *json)
{
    km_dictionary dictionary = {0};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value)
        if (json_is_string(value))
            KM_APPEND(arena, dictionary, {km_copy(arena, key), to_text(arena, value)});
    return dictionary;
}

static const km_node *to_tree(const struct reader *reader, json_t *json)
{
    km_arena *arena = reader->arena;
    km_node *node = km_node_new(arena, KM_SCALAR_NODE, reader->place);
    const char *key = NULL;
    json_t *value = NULL;
    size_t index = 0;
    node->literal = json_is_number(json) || json_is_boolean(json);
    if (json_is_string(json))
        node->text = to_text(arena, json);
    else if (json_is_number(json))
        node->text = km_exact_text(arena, json_number_value(json));
    else if (json_is_boolean(json))
        node->text = json_is_true(json) ? "true" : "false";
    else if (json_is_null(json))
        node->kind = KM_NULL_NODE;
    else
        node->kind = json_is_array(json) ? KM_LIST_NODE : KM_MAP_NODE;
    json_array_foreach(json, index, value)
        KM_APPEND(arena, node->items, to_tree(reader, value));
    json_object_foreach(json, key, value)
        km_node_put(arena, node, km_scalar(arena, km_copy(arena, key), node),
                    to_tree(reader, value));
    return node;
}

static void fill_struct(const struct reader *reader, const km_schema *schema, json_t *json,
                        void *record);

static void *new_struct(const struct reader *reader, const km_schema *schema, json_t *json)
{
    void *record = km_arena_alloc(reader->arena, 1, schema->size);
    fill_struct(reader, schema, json, record);
    return record;
}

static const void *const *to_pointers(const struct reader *reader, const km_schema *schema,
                                      json_t *json)
{
    KM_LIST(const void *) list = {0};
    for (size_t i = 0; i < json_array_size(json); i++)
        KM_APPEND(reader->arena, list, new_struct(reader, schema, json_array_get(json, i)));
    return list.items;
}

static km_any_list to_list(const struct reader *reader, const km_schema *schema, json_t *json)
{
    const km_any_list list = {km_list_reserve(reader->arena, json_array_size(json), schema->size),
                              json_array_size(json)};
    for (size_t i = 0; i < list.count; i++)
        fill_struct(reader, schema, json_array_get(json, i), list.items + i * schema->size);
    return list;
}

static bool has_field(const km_schema *schema, const char *name)
{
    for (const km_field *field = schema->fields; field->name; field++)
        if (km_equal(field->name, name))
            return true;
    return false;
}

/* Leaves out the members that `owner`, unless it is NULL, has fields for. */
static km_any_list to_named(const struct reader *reader, const km_schema *schema, json_t *json,
                            const km_schema *owner)
{
    km_any_list list = {km_list_reserve(reader->arena, json_object_size(json), schema->size), 0};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if (!json_is_object(value) || (owner && has_field(owner, key)))
            continue;
        void *item = list.items + list.count++ * schema->size;
        fill_struct(reader, schema, value, item);
        *(const char **)item = km_copy(reader->arena, key);
    }
    return list;
}

static void fill_plain(const struct reader *reader, const km_field *field, json_t *json,
                       void *member)
{
    km_arena *arena = reader->arena;
    if (field->type == KM_TEXT_FIELD)
        *(const char **)member =
            !json && field->presence == KM_NULLABLE ? NULL : to_text(arena, json);
    else if (field->type == KM_PATH_FIELD)
        *(const char **)member = to_path(arena, json);
    else if (field->type == KM_NUMBER_FIELD || field->type == KM_LIMIT_FIELD)
        *(double *)member = json_is_number(json) ? json_number_value(json) : NAN;
    else if (field->type == KM_COUNT_FIELD)
        *(uint32_t *)member = (uint32_t)fmax(fmin(json_number_value(json), UINT32_MAX), 0);
    else if (field->type == KM_BOOL_FIELD)
        *(bool *)member = json_is_true(json);
    else if (field->type == KM_ENUM_FIELD)
        *(uint32_t *)member = to_enum(field->names, json);
    else if (field->type == KM_STRINGS_FIELD)
        *(km_strings *)member = to_strings(arena, json);
    else if (field->type == KM_WORDS_FIELD)
        *(const char ***)member = to_strings(arena, json).items;
    else if (field->type == KM_DICTIONARY_FIELD)
        *(km_dictionary *)member = to_dictionary(arena, json);
    else
        *(const km_node **)member = json ? to_tree(reader, json) : NULL;
}

static void fill_struct(const struct reader *reader, const km_schema *schema, json_t *json,
                        void *record)
{
    if (schema->starts_with_size)
        *(uint32_t *)record = (uint32_t)schema->size;
    for (const km_field *field = schema->fields; field->name; field++) {
        json_t *value = json_object_get(json, field->name);
        void *member = (char *)record + field->offset;
        if (!field->schema)
            fill_plain(reader, field, value, member);
        else if (field->type == KM_STRUCT_FIELD || field->type == KM_INLINE_FIELD)
            fill_struct(reader, field->schema, field->type == KM_INLINE_FIELD ? json : value,
                        member);
        else if (field->type == KM_POINTER_FIELD)
            *(void **)member =
                json_is_object(value) ? new_struct(reader, field->schema, value) : NULL;
        else if (field->type == KM_POINTERS_FIELD)
            *(const void *const **)member = to_pointers(reader, field->schema, value);
        else if (field->type == KM_LIST_FIELD)
            *(km_any_list *)member = to_list(reader, field->schema, value);
        else if (field->type == KM_NAMED_FIELD)
            *(km_any_list *)member = to_named(reader, field->schema, value, NULL);
        else
            *(km_any_list *)member = to_named(reader, field->schema, json, schema);
    }
}

/* A text that is an array reads as an object with that array under "items". */
km_status km_from_json(km_arena *arena, const km_schema *schema, const char *name, const char *text,
                       void *record, km_error *error)
{
    json_error_t fault;
    json_t *json = json_loads(text, 0, &fault);
    const bool parsed = json != NULL;
    if (json_is_array(json))
        json = json_pack("{so}", "items", json);
    memset(record, 0, schema->size);
    fill_struct(&(struct reader){arena, km_argument_place(arena, name)}, schema, json, record);
    json_decref(json);
    return parsed
               ? KM_OK
               : KM_FAIL(error, KM_BAD_INPUT, "%s:%d: %s", name, KM_MAX(fault.line, 1), fault.text);
}
