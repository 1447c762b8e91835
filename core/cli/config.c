/* The config that a command's arguments make. */
#include "cli/config.h"

#include "base/file.h"
#include "config/environments.h"
#include "config/override.h"
#include "config/variables.h"
#include "plan/inputs.h"
#include "runner/survey.h"
#include "sources/matrix_file.h"
#include "workloads/workloads.h"

static bool is_config(const char *path)
{
    return km_ends_with(path, ".yaml") || km_ends_with(path, ".yml") || km_ends_with(path, ".json");
}

/* What comes first, from a pipe or from /dev, is a config unless it starts as a matrix does. Leaves
 * `root` alone if it is none. */
static km_status read_if_config(km_arena *arena, const char *first, const km_node **root,
                                km_error *error)
{
    if (is_config(first))
        return km_yaml_read(arena, first, root, error);
    if (!km_starts_with(first, "/dev/") || !km_exists(first) || km_is_folder(first))
        return KM_OK;
    const char *copy = first;
    km_mapping content;
    if (km_is_stream(first))
        KM_TRY(km_capture_stream(first, km_matrix_check_start, &copy, error));
    KM_TRY(km_map_path(copy, &content, error));
    const bool is_matrix = km_looks_like_matrix(content);
    km_unmap(&content);
    return is_matrix ? KM_OK : km_yaml_read_copy(arena, first, copy, root, error);
}

static const km_node *with_words(km_arena *arena, const km_node *root, const char *key,
                                 km_strings words)
{
    const km_node *place = km_argument_place(arena, "");
    km_node *list = km_node_new(arena, KM_LIST_NODE, place);
    KM_EACH(word, words)
        KM_APPEND(arena, list->items, km_scalar(arena, *word, place));
    return words.count ? km_node_replace(arena, root, km_scalar(arena, key, place),
                                         words.count == 1 ? list->items.items[0] : list)
                       : root;
}

static const char *generating(const km_workload *const *workloads, const char *input)
{
    KM_EACH_LISTED(workload, workloads)
        if (km_generator_in(*workload, input))
            return (*workload)->name;
    return NULL;
}

/* The plugins are asked only about what is no file and no built-in generator. */
static const char *workload_of(km_arena *arena, const char *input, const km_node *plugins)
{
    const char *name = generating(km_builtin_workloads(), input);
    km_environment environment = {0};
    km_strings notices = {0};
    if (name || km_exists(input) || km_is_stream(input) || strchr(input, '/'))
        return name;
    if (plugins) /* the config's checks say what is wrong with them */
        (void)km_config_add_folders((km_scope){arena}, plugins, &environment.plugin_folders,
                                    &(km_error){0});
    const km_catalog catalog = km_survey(arena, &environment, &(km_config){0}, &notices);
    KM_EACH(plugin, catalog)
        name = name ? name : generating(plugin->declared->workloads, input);
    return name;
}

km_status km_config_from_arguments(km_arguments *arguments, const km_node **root, km_error *error)
{
    km_arena *arena = &arguments->arena;
    km_strings inputs = arguments->operands;
    const km_node *empty = *root = km_node_new(arena, KM_MAP_NODE, km_argument_place(arena, ""));
    KM_TRY(read_if_config(arena, inputs.items[0], root, error));
    const bool has_config = *root != empty;
    if (has_config)
        inputs = (km_strings){inputs.items + 1, inputs.count - 1};
    KM_EACH(input, inputs)
        if (is_config(*input))
            return KM_FAIL(error, KM_ERROR,
                           "a run takes one config, as its first argument, so '%s' is out of place",
                           *input);
    if ((*root)->kind != KM_MAP_NODE)
        return KM_OK; /* the config's checks say what is wrong */
    *root = km_config_apply_kernels(arguments, with_words(arena, *root, "inputs", inputs));
    KM_TRY(km_config_apply_sets(arguments, root, error));
    if (has_config || km_node_get(*root, "workload") || km_node_get(*root, "experiments"))
        return KM_OK;
    const char *workload = workload_of(arena, inputs.items[0], km_node_get(*root, "plugins"));
    *root = with_words(arena, *root, "workload", (km_strings){&workload, workload != NULL});
    return KM_OK;
}

const km_node *km_config_apply_kernels(km_arguments *arguments, const km_node *root)
{
    return with_words(&arguments->arena, root, "kernels", km_flag_values(arguments, "kernel"));
}

/* The value is text as it stands, and never YAML. */
static km_status add_label(km_arena *arena, const km_node **root, const char *label,
                           km_error *error)
{
    const km_node *place = km_argument_place(arena, km_format(arena, "--label %.80s", label));
    const size_t length = strcspn(label, "=");
    if (!label[length] || !label[length + 1])
        return KM_REJECT(place, error, "expected NAME=VALUE, as in commit=3fa9c1e");
    const km_node *labels =
        km_node_with(arena, km_node_get(*root, "labels"),
                     km_scalar(arena, km_copy_n(arena, label, length), place),
                     km_scalar(arena, km_literal(arena, label + length + 1), place));
    *root = km_node_with(arena, *root, km_scalar(arena, "labels", place), labels);
    return KM_OK;
}

km_status km_config_apply_sets(km_arguments *arguments, const km_node **root, km_error *error)
{
    const km_strings assignments = km_flag_values(arguments, "set"),
                     labels = km_flag_values(arguments, "label");
    KM_EACH(assignment, assignments)
        KM_TRY(km_node_override(&arguments->arena, root, *assignment, error));
    KM_EACH(label, labels)
        KM_TRY(add_label(&arguments->arena, root, *label, error));
    return KM_OK;
}
