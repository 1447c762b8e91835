/* Turns what a result folder recorded back into pieces of a config. */
#include "repro/recipe.h"

#include "base/text.h"
#include "machine/machine.h"

const json_t *km_input_record(const km_run *run, const km_row *row)
{
    const json_t *inputs = json_object_get(run->record, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        if (km_equal(km_json_get(input, "name"), row->input) &&
            km_equal(km_json_get(input, "workload"), row->workload))
            return input;
    }
    return NULL;
}

const json_t *km_plugin_record(km_side side, const char *name)
{
    return json_object_get(json_object_get(side.environment, "plugins"), name);
}

const json_t *km_device_record(km_side side, const km_row *row, size_t *index)
{
    const json_t *devices = json_object_get(km_plugin_record(side, row->plugin), "devices");
    for (*index = 0; *index < json_array_size(devices); ++*index) {
        const json_t *device = json_array_get(devices, *index);
        if (km_equal(km_json_get(device, "id"), row->device_id) &&
            km_equal(km_json_get(device, "name"), row->device))
            return device;
    }
    return NULL;
}

/* A comma starts a new option only where a name and '=' follow it. */
static json_t *kernel_recipe(km_arena *arena, const km_row *row)
{
    json_t *kernel = json_pack("{so}", "kernel",
                               km_json_text(km_format(arena, "%s/%s", row->plugin, row->kernel)));
    const km_strings parts = km_split(arena, row->options, ",");
    const char *name = "";
    KM_EACH(part, parts) {
        const char *sign = strchr(*part, '='), *head = km_copy_n(arena, *part, strcspn(*part, "="));
        const bool fresh = sign && km_is_name(head);
        name = fresh ? head : name;
        km_json_set_text(kernel, name,
                         fresh ? sign + 1
                               : km_format(arena, "%s,%s", km_json_get(kernel, name), *part));
    }
    return kernel;
}

json_t *km_case_recipe(const km_run *run, const km_row *row)
{
    static const char *const columns[] = {"workload", "values", "precision", "cache", NULL},
                             *const times[] = {"min_time", "max_time", "timeout", NULL};
    km_arena arena = {0};
    json_t *recipe =
        json_pack("{s[o]sb}", "kernels", kernel_recipe(&arena, row), "roofline", false);
    KM_EACH_LISTED(column, columns)
        if (*km_row_text(row, km_row_column_named(*column)))
            km_json_set_text(recipe, *column, km_row_text(row, km_row_column_named(*column)));
    const json_t *experiments =
        json_object_get(json_object_get(run->record, "config"), "experiments");
    const char *path = km_json_get(km_input_record(run, row), "path");
    bool found = false;
    for (size_t i = 0; i < json_array_size(experiments) && !found; i++) {
        const json_t *experiment = json_array_get(experiments, i);
        const km_strings inputs = km_json_get_strings(&arena, experiment, "inputs");
        if (!km_equal(km_json_get(experiment, "workload"), row->workload))
            continue;
        found = km_contains(inputs, row->input) || km_contains(inputs, path);
        KM_EACH_LISTED(key, times)
            json_object_set(recipe, *key, json_object_get(experiment, *key));
    }
    km_arena_free(&arena);
    return recipe;
}

const char *km_hidden_variable(km_side side)
{
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(json_object_get(km_side_config(side), "env"), name, value)
        if (json_is_string(value) && km_equal(json_string_value(value), KM_HIDDEN))
            return name;
    return NULL;
}

json_t *km_variables_recipe(km_side side, const json_t *others)
{
    json_t *variables = json_object(), *value = NULL;
    const char *name = NULL;
    json_object_foreach((json_t *)others, name, value)
        km_json_set(variables, name, json_null());
    json_object_foreach(json_object_get(side.environment, "variables"), name, value)
        if (json_is_string(value) && !km_equal(json_string_value(value), KM_HIDDEN))
            json_object_set(variables, name, value);
        else
            json_object_del(variables, name);
    return variables;
}
