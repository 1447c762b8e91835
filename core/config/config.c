/* The table of config keys, and how each is read. */
#include "config/config.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "config/environments.h"
#include "config/programs.h"
#include "config/shorthand.h"

#include <math.h>

enum { MOST_ROUNDS = 10000 };

struct reading {
    km_arena *arena;
    const km_node *root;
    km_strings meters;
    km_config *config;
    km_scope scope;
};

struct field {
    km_arena *arena;
    const char *key;
    const km_node *node;
    void *target;
};

static km_status read_word(struct field field, km_error *error)
{
    *(const km_node **)field.target = field.node;
    return km_node_expect_scalar(field.node, field.key, error);
}

static km_status read_list(struct field field, km_error *error)
{
    const km_nodes items = km_node_items(field.arena, field.node);
    km_nodes *list = field.target;
    if (!items.count)
        return KM_REJECT(field.node, error, "'%s' is empty", field.key);
    KM_EACH(item, items) /* an alias of a list inside a list */
        if ((*item)->kind == KM_LIST_NODE)
            KM_TRY(read_list((struct field){field.arena, field.key, *item, list}, error));
        else
            KM_APPEND(field.arena, *list, *item);
    return KM_OK;
}

static km_status read_kernels(struct field field, km_error *error)
{
    KM_TRY(read_list(field, error));
    KM_EACH(item, *(km_nodes *)field.target)
        KM_TRY(km_unfold_kernel(field.arena, item, error));
    return KM_OK;
}

static km_status read_words(struct field field, km_error *error)
{
    KM_TRY(read_list(field, error));
    KM_EACH(item, *(km_nodes *)field.target)
        KM_TRY(km_node_expect_scalar(*item, field.key, error));
    return KM_OK;
}

static km_status read_duration(struct field field, km_error *error)
{
    KM_TRY(km_node_expect_scalar(field.node, field.key, error));
    if (!km_parse_duration(field.node->text, field.target))
        return KM_REJECT(field.node, error,
                         "'%s' needs a time with its unit, such as 500ms, 60s or 2h, not '%s'",
                         field.key, field.node->text);
    return KM_OK;
}

static km_status read_rounds(struct field field, km_error *error)
{
    KM_TRY(km_node_expect_scalar(field.node, field.key, error));
    if (!km_equal(field.node->text, "auto") &&
        !km_parse_whole(field.node->text, 1, MOST_ROUNDS, field.target))
        return KM_REJECT(field.node, error,
                         "'rounds' is 'auto' or a whole number from 1 to %d, not '%s'", MOST_ROUNDS,
                         field.node->text);
    return KM_OK;
}

static km_status read_switch(struct field field, km_error *error)
{
    KM_TRY(km_node_expect_scalar(field.node, field.key, error));
    if (km_parse_switch(field.node->text, field.target))
        return KM_OK;
    return KM_REJECT(field.node, error, "'%s' is true or false, not '%s'", field.key,
                     field.node->text);
}

static km_status read_count(struct field field, km_error *error)
{
    KM_TRY(km_node_expect_scalar(field.node, field.key, error));
    double *count = field.target;
    if (!km_parse_size(field.node->text, count) || *count < 0 || *count > 1e9 ||
        *count != rint(*count))
        return KM_REJECT(field.node, error, "'%s' is a whole number up to 1e9, not '%s'", field.key,
                         field.node->text);
    return KM_OK;
}

static km_status read_turns(struct field field, km_error *error)
{
    KM_TRY(km_node_expect_scalar(field.node, field.key, error));
    KM_EACH_LISTED(name, km_turns_names)
        if (km_equal(*name, field.node->text)) {
            *(km_turns *)field.target = (km_turns)(name - km_turns_names);
            return KM_OK;
        }
    return KM_REJECT(field.node, error, "'%s' cannot be '%s'%s", field.key, field.node->text,
                     km_suggest(field.arena, field.node->text, km_strings_of(km_turns_names)));
}

static km_status read_percentage(struct field field, km_error *error)
{
    KM_TRY(km_node_expect_scalar(field.node, field.key, error));
    if (!km_parse_percentage(field.node->text, field.target))
        return KM_REJECT(field.node, error, "'%s' is a percentage such as 5%%, not '%s'", field.key,
                         field.node->text);
    return KM_OK;
}

static km_status read_parameters(struct field field, km_error *error)
{
    *(const km_node **)field.target = field.node;
    if (field.node->kind != KM_MAP_NODE && field.node->kind != KM_NULL_NODE)
        return KM_REJECT(field.node, error,
                         "'%s' is a map of the workload's parameters, as in {NAME: VALUE}",
                         field.key);
    return KM_OK;
}

/* Keys without a reader belong to the whole config. The tables of axes and of meters add theirs. */
static const struct key {
    const char *name;
    km_status (*read)(struct field field, km_error *error);
    size_t offset;
    bool names_outside; /* files or devices, so its variables are expanded */
} keys[] = {
    {"name", read_word, offsetof(km_experiment, name)},
    {"workload", read_word, offsetof(km_experiment, workload)},
    {"with", read_parameters, offsetof(km_experiment, parameters)},
    {"inputs", read_list, offsetof(km_experiment, inputs), true},
    {"kernels", read_kernels, offsetof(km_experiment, kernels)},
    {"devices", read_words, offsetof(km_experiment, devices), true},

    {"rounds", read_rounds, offsetof(km_experiment, sampling.rounds)},
    {"min_time", read_duration, offsetof(km_experiment, sampling.min_time_s)},
    {"max_time", read_duration, offsetof(km_experiment, sampling.max_time_s)},
    {"timeout", read_duration, offsetof(km_experiment, sampling.timeout_s)},
    {"outputs", read_count, offsetof(km_experiment, sampling.outputs)},
    {"turns", read_turns, offsetof(km_experiment, sampling.turns)},
    {"threshold", read_percentage, offsetof(km_experiment, sampling.threshold)},
    {"budget", read_duration, offsetof(km_experiment, sampling.budget_s)},
    {"roofline", read_switch, offsetof(km_experiment, sampling.roofline)},

    {"commands", NULL, 0},
    {"plugins", NULL, 0},
    {"environments", NULL, 0},
    {"seed", NULL, 0},
    {"labels", NULL, 0},
    {"experiments", NULL, 0},
};

km_strings km_config_keys(km_arena *arena, km_strings meters)
{
    km_strings names = {0};
    for (size_t i = 0; i < KM_COUNT(keys); i++)
        KM_APPEND(arena, names, keys[i].name);
    KM_EACH(column, km_row_columns)
        if (column->key)
            KM_APPEND(arena, names, column->key);
    KM_EACH(meter, meters)
        KM_APPEND(arena, names, *meter);
    return names;
}

static km_status check_keys(const struct reading *reading, const km_node *block, km_error *error)
{
    km_arena *arena = reading->arena;
    const bool top = block == reading->root;
    if (block->kind != KM_MAP_NODE)
        return KM_REJECT(block, error, "%s is a map with keys such as 'inputs:' and 'kernels:'",
                         top ? "a config" : "an experiment");
    const km_strings names = km_config_keys(arena, reading->meters);
    KM_EACH(key, block->keys) {
        const char *text = (*key)->text;
        if (!km_contains(names, text) && !km_starts_with(text, "x-"))
            return KM_REJECT(*key, error, "there is no key '%s'%s", text,
                             km_suggest(arena, text, names));
        if (!top &&
            (km_equal(text, "experiments") || km_equal(text, "seed") || km_equal(text, "labels")))
            return KM_REJECT(*key, error, "'%s' belongs at the top level", text);
    }
    return KM_OK;
}

static const km_node *inherited(const km_node *root, const km_node *block, const char *key)
{
    const km_node *node = km_node_get(block, key);
    return node ? node : km_node_get(root, key);
}

/* The default of a time is moved to agree with the times that the config gives. */
static km_status complete_times(const km_node *root, km_experiment *experiment, km_error *error)
{
    km_sampling_limits *sampling = &experiment->sampling;
    if (isnan(sampling->min_time_s))
        sampling->min_time_s = fmin(0.01, sampling->max_time_s);
    if (isnan(sampling->max_time_s))
        sampling->max_time_s = fmax(0.1, sampling->min_time_s);
    if (isnan(sampling->timeout_s))
        sampling->timeout_s = fmax(60, 10 * sampling->max_time_s);
    if (sampling->min_time_s > sampling->max_time_s)
        return KM_REJECT(inherited(root, experiment->node, "min_time"), error,
                         "'min_time' is longer than 'max_time'");
    if (sampling->timeout_s <= sampling->max_time_s)
        return KM_REJECT(inherited(root, experiment->node, "timeout"), error,
                         "'timeout' must be longer than 'max_time', which is %g s",
                         sampling->max_time_s);
    return KM_OK;
}

static km_status read_axes_and_meters(const struct reading *reading, km_experiment *experiment,
                                      km_error *error)
{
    km_arena *arena = reading->arena;
    KM_EACH(column, km_row_columns) {
        if (!column->key)
            continue;
        const km_node *node = inherited(reading->root, experiment->node, column->key);
        km_axis_choices choices = {column};
        if (node)
            KM_TRY(read_words((struct field){arena, column->key, node, &choices.values}, error));
        KM_APPEND(arena, experiment->axes, choices);
    }
    KM_EACH(meter, reading->meters) {
        const km_node *node = inherited(reading->root, experiment->node, *meter);
        bool on = false;
        if (node)
            KM_TRY(read_switch((struct field){arena, *meter, node, &on}, error));
        if (on)
            KM_APPEND(arena, experiment->sampling.meters, *meter);
    }
    return KM_OK;
}

static km_status add_experiment(const struct reading *reading, const km_node *block,
                                km_error *error)
{
    km_arena *arena = reading->arena;
    const km_node *root = reading->root;
    km_config *config = reading->config;
    const km_node *commands = inherited(root, block, "commands");
    km_experiment experiment = {
        .node = block,
        .workload = km_scalar(arena, commands ? KM_COMMAND : "spmv", block),
        .sampling = {0, NAN, NAN, NAN, .roofline = true, .threshold = NAN, .budget_s = NAN}};
    KM_TRY(check_keys(reading, block, error));
    for (const struct key *key = keys; key < keys + KM_COUNT(keys); key++) {
        const km_node *node = inherited(root, block, key->name);
        if (key->names_outside)
            KM_TRY(km_expand_tree(reading->scope, true, &node, error));
        if (node && key->read)
            KM_TRY(key->read(
                (struct field){arena, key->name, node, (char *)&experiment + key->offset}, error));
    }
    KM_TRY(read_axes_and_meters(reading, &experiment, error));
    KM_TRY(km_config_add_programs(arena, config, commands, &experiment, error));
    if (!experiment.inputs.count)
        return KM_REJECT(
            block, error,
            "'inputs' is missing; name files or generators, as in inputs: [stencil27:n=64]");
    KM_TRY(complete_times(root, &experiment, error));
    KM_TRY(km_config_add_folders(reading->scope, inherited(root, block, "plugins"),
                                 &config->plugin_folders, error));
    KM_TRY(km_config_add_environments(reading->scope, inherited(root, block, "environments"),
                                      config, &experiment, error));
    KM_APPEND(arena, config->experiments, experiment);
    return KM_OK;
}

static km_status read_name_and_seed(km_arena *arena, const km_node *root, km_config *config,
                                    km_error *error)
{
    const km_node *name = km_node_get(root, "name"), *seed = km_node_get(root, "seed");
    const char *file = km_path_name(root->origin->name);
    config->name = root->origin->has_lines ? km_copy_n(arena, file, strcspn(file, ".")) : "run";
    if (name)
        config->name = name->text;
    if (seed && !km_parse_whole(seed->text, 0, 0x1p53, &config->seed))
        return KM_REJECT(seed, error, "'seed' is a whole number from 0 to 2^53");
    return name ? km_node_expect_scalar(name, "name", error) : KM_OK;
}

static km_status read_labels(km_scope scope, const km_node *map, km_dictionary *labels,
                             km_error *error)
{
    if (map && map->kind != KM_MAP_NODE && map->kind != KM_NULL_NODE)
        return KM_REJECT(map, error, "'labels' is a map, as in {commit: 3fa9c1e}");
    KM_TRY(km_expand_tree(scope, false, &map, error));
    for (size_t i = 0; map && i < map->keys.count; i++) {
        const km_node *key = map->keys.items[i], *value = map->items.items[i];
        if (!km_is_name(key->text))
            return KM_REJECT(
                key, error,
                "a label's name has letters, digits, '_', '-' and '.', so '%s' cannot be one",
                key->text);
        KM_TRY(km_node_expect_scalar(value, key->text, error));
        km_dictionary_set(scope.arena, labels, key->text, value->text);
    }
    return KM_OK;
}

km_status km_config_build(km_arena *arena, const km_node *root, km_strings meters,
                          km_config *config, km_error *error)
{
    const struct reading reading = {arena, root, meters, config, {arena, &config->notices}};
    *config = (km_config){.seed = -1};
    KM_TRY(check_keys(&reading, root, error));
    KM_TRY(read_name_and_seed(arena, root, config, error));
    KM_TRY(read_labels(reading.scope, km_node_get(root, "labels"), &config->labels, error));
    const km_node *experiments = km_node_get(root, "experiments");
    km_nodes blocks = {0};
    KM_TRY(read_list(
        (struct field){arena, "experiments", experiments ? experiments : root, &blocks}, error));
    KM_EACH(block, blocks)
        KM_TRY(add_experiment(&reading, *block, error));
    KM_EACH(environment, config->environments)
        KM_EACH(folder, config->plugin_folders)
            km_add_once(arena, &environment->plugin_folders, *folder);
    return KM_OK;
}
