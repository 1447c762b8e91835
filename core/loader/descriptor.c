/* The plugin interface's descriptors as tables, which drive their copying and their JSON. */
#include "loader/descriptor.h"

#define DESCRIPTOR(type, ...)                                                                      \
    {                                                                                              \
        sizeof(type), true, (const km_field[])                                                     \
        {                                                                                          \
            KM_FIELD(type, name, KM_NULLABLE), KM_FIELD(type, help), __VA_ARGS__,                  \
            {                                                                                      \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }
#define LIST(type, member, items) KM_FIELD_AS(type, member, KM_POINTERS_FIELD, .schema = &(items))

static const char *const option_types[] = {
    [KM_INTEGER] = "integer", [KM_REAL] = "real", [KM_CHOICE] = "choice", [KM_TEXT] = "text", NULL};

static const km_schema option_schema = DESCRIPTOR(
    km_option, KM_FIELD_AS(km_option, type, KM_ENUM_FIELD, .names = option_types),
    KM_FIELD(km_option, fallback, KM_NULLABLE), KM_FIELD_AS(km_option, least, KM_LIMIT_FIELD),
    KM_FIELD_AS(km_option, most, KM_LIMIT_FIELD), KM_FIELD(km_option, choices),
    KM_FIELD(km_option, checked), KM_FIELD(km_option, only_with, KM_NULLABLE));

const km_schema km_kernel_schema =
    DESCRIPTOR(km_kernel, KM_FIELD(km_kernel, workload, KM_NULLABLE),
               KM_FIELD(km_kernel, workload_version), KM_FIELD(km_kernel, precisions),
               KM_FIELD(km_kernel, dispatches), KM_FIELD(km_kernel, parameters),
               KM_FIELD(km_kernel, wraps, KM_NULLABLE), LIST(km_kernel, options, option_schema));

static const km_schema generator_schema =
    DESCRIPTOR(km_generator, LIST(km_generator, keys, option_schema));

static const km_schema column_schema = DESCRIPTOR(km_column, KM_FIELD(km_column, kind));

const km_schema km_workload_schema = DESCRIPTOR(
    km_workload, KM_FIELD(km_workload, version), KM_FIELD(km_workload, precisions),
    KM_FIELD(km_workload, values), KM_FIELD(km_workload, suffixes),
    LIST(km_workload, generators, generator_schema), LIST(km_workload, columns, column_schema),
    KM_FIELD(km_workload, conformance), KM_FIELD(km_workload, busy_inputs),
    KM_FIELD(km_workload, varied_inputs), KM_FIELD(km_workload, added_parameters),
    KM_FIELD(km_workload, calibration, KM_NULLABLE), KM_FIELD(km_workload, calibrates),
    KM_FIELD(km_workload, speed_column, KM_NULLABLE),
    KM_FIELD(km_workload, size_column, KM_NULLABLE), KM_FIELD(km_workload, counting, KM_NULLABLE),
    LIST(km_workload, parameters, option_schema), KM_FIELD(km_workload, source, KM_NULLABLE));

const km_schema km_plugin_schema =
    DESCRIPTOR(km_plugin, KM_FIELD(km_plugin, compiler), KM_FIELD(km_plugin, flags),
               KM_FIELD(km_plugin, variables), LIST(km_plugin, kernels, km_kernel_schema),
               LIST(km_plugin, workloads, km_workload_schema));

static void *widen(km_arena *arena, const km_schema *schema, const uint32_t *source)
{
    uint32_t *copy = km_arena_alloc(arena, 1, schema->size);
    memcpy(copy, source, KM_MIN(*source, schema->size));
    *copy = (uint32_t)schema->size;
    for (const km_field *field = schema->fields; field->name; field++) {
        if (field->type == KM_TEXT_FIELD && field->presence != KM_NULLABLE &&
            !KM_MEMBER(const char *, copy, field))
            KM_MEMBER(const char *, copy, field) = "";
        if (field->type != KM_POINTERS_FIELD)
            continue;
        KM_LIST(const void *) list = {0};
        KM_EACH_LISTED(item, KM_MEMBER(const void *const *, copy, field))
            KM_APPEND(arena, list, widen(arena, field->schema, *item));
        KM_MEMBER(const void *const *, copy, field) = list.items;
    }
    return copy;
}

const km_plugin *km_plugin_widen(km_arena *arena, const km_plugin *plugin)
{
    return widen(arena, &km_plugin_schema, &plugin->size);
}

km_kernel *km_kernel_widen(km_arena *arena, const km_kernel *kernel)
{
    return widen(arena, &km_kernel_schema, &kernel->size);
}
