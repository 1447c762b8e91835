/* The plugin interface's descriptors as tables, which drive their copying and their JSON. */
#include "loader/schema.h"

#include "base/text.h"

#include <math.h>

enum type { TEXT, PROSE, WHOLE, REAL, WORDS, STRUCTS };

struct schema {
    size_t size;
    struct field {
        const char *name;
        size_t offset;
        enum type type;
        const struct schema *items;
    } fields[16]; /* ends at the first without a name */
};

#define FIELD(type, member, kind)                                                                  \
    {                                                                                              \
#member, offsetof(type, member), kind, NULL                                                \
    }
#define LIST(type, member, schema)                                                                 \
    {                                                                                              \
#member, offsetof(type, member), STRUCTS, &(schema)                                        \
    }
#define NAMED(type) FIELD(type, name, TEXT), FIELD(type, help, PROSE)
#define MEMBER(type, object, field) (*(type *)((char *)(object) + (field)->offset))

typedef const char *text;
typedef const char *const *words;
typedef const void *const *structs;

static const struct schema option_schema = {
    sizeof(km_option),
    {NAMED(km_option), FIELD(km_option, type, WHOLE), FIELD(km_option, fallback, TEXT),
     FIELD(km_option, least, REAL), FIELD(km_option, most, REAL), FIELD(km_option, choices, WORDS),
     FIELD(km_option, checked, WORDS)}};
static const struct schema kernel_schema = {
    sizeof(km_kernel),
    {NAMED(km_kernel), FIELD(km_kernel, workload, TEXT), FIELD(km_kernel, workload_version, WHOLE),
     FIELD(km_kernel, precisions, WORDS), LIST(km_kernel, options, option_schema)}};
static const struct schema generator_schema = {
    sizeof(km_generator), {NAMED(km_generator), LIST(km_generator, keys, option_schema)}};
static const struct schema column_schema = {sizeof(km_column),
                                            {NAMED(km_column), FIELD(km_column, kind, WHOLE)}};
static const struct schema workload_schema = {
    sizeof(km_workload),
    {NAMED(km_workload), FIELD(km_workload, version, WHOLE), FIELD(km_workload, precisions, WORDS),
     FIELD(km_workload, values, WORDS), FIELD(km_workload, suffixes, WORDS),
     LIST(km_workload, generators, generator_schema), LIST(km_workload, columns, column_schema),
     FIELD(km_workload, conformance, WORDS), FIELD(km_workload, calibration, TEXT),
     FIELD(km_workload, calibrates, WHOLE), FIELD(km_workload, speed_column, TEXT),
     FIELD(km_workload, size_column, TEXT), FIELD(km_workload, counting, TEXT)}};
static const struct schema plugin_schema = {
    sizeof(km_plugin),
    {NAMED(km_plugin), FIELD(km_plugin, compiler, PROSE), FIELD(km_plugin, flags, PROSE),
     FIELD(km_plugin, variables, WORDS), LIST(km_plugin, kernels, kernel_schema),
     LIST(km_plugin, workloads, workload_schema)}};

static void *new_struct(km_arena *arena, const struct schema *schema)
{
    uint32_t *object = km_arena_alloc(arena, 1, schema->size);
    *object = (uint32_t)schema->size;
    return object;
}

static const void *widen(km_arena *arena, const struct schema *schema, const uint32_t *source)
{
    uint32_t *copy = new_struct(arena, schema);
    if (*source > sizeof *source)
        memcpy(copy + 1, source + 1, KM_MIN(*source, schema->size) - sizeof *source);
    for (const struct field *field = schema->fields; field->name; field++) {
        if (field->type == PROSE && !MEMBER(text, copy, field))
            MEMBER(text, copy, field) = "";
        if (field->type != STRUCTS)
            continue;
        KM_LIST(const void *) list = {0};
        KM_EACH_LISTED(item, MEMBER(structs, copy, field))
            KM_APPEND(arena, list, widen(arena, field->items, *item));
        MEMBER(structs, copy, field) = list.items;
    }
    return copy;
}

static json_t *dump(const struct schema *schema, const void *object)
{
    json_t *json = json_object();
    for (const struct field *field = schema->fields; field->name; field++)
        if (field->type == WHOLE) {
            km_json_set_number(json, field->name, MEMBER(uint32_t, object, field));
        } else if (field->type == REAL) {
            km_json_set_number(json, field->name,
                               fmax(fmin(MEMBER(double, object, field), 1e300), -1e300));
        } else if (field->type == WORDS) {
            km_json_set(json, field->name,
                        km_json_strings(km_strings_of(MEMBER(words, object, field))));
        } else if (field->type == STRUCTS) {
            json_t *array = json_array();
            KM_EACH_LISTED(item, MEMBER(structs, object, field))
                json_array_append_new(array, dump(field->items, *item));
            km_json_set(json, field->name, array);
        } else if (MEMBER(text, object, field)) {
            km_json_set_text(json, field->name, MEMBER(text, object, field));
        }
    return json;
}

static const void *undump(km_arena *arena, const struct schema *schema, const json_t *json)
{
    void *object = new_struct(arena, schema);
    for (const struct field *field = schema->fields; field->name; field++) {
        const json_t *value = json_object_get(json, field->name);
        if (field->type == WHOLE) {
            MEMBER(uint32_t, object, field) = (uint32_t)json_integer_value(value);
        } else if (field->type == REAL) {
            MEMBER(double, object, field) = json_number_value(value);
        } else if (field->type == WORDS) {
            MEMBER(words, object, field) = km_json_get_strings(arena, json, field->name).items;
        } else if (field->type == STRUCTS) {
            KM_LIST(const void *) list = {0};
            for (size_t i = 0; i < json_array_size(value); i++)
                KM_APPEND(arena, list, undump(arena, field->items, json_array_get(value, i)));
            MEMBER(structs, object, field) = list.items;
        } else if (value || field->type == PROSE) {
            MEMBER(text, object, field) = km_copy(arena, km_json_get(json, field->name));
        }
    }
    return object;
}

const km_plugin *km_plugin_widen(km_arena *arena, const km_plugin *plugin)
{
    return widen(arena, &plugin_schema, &plugin->size);
}

json_t *km_plugin_dump(const km_plugin *plugin)
{
    return dump(&plugin_schema, plugin);
}

json_t *km_workload_dump(const km_workload *workload)
{
    return dump(&workload_schema, workload);
}

const km_plugin *km_plugin_undump(km_arena *arena, const json_t *json)
{
    return undump(arena, &plugin_schema, json);
}
