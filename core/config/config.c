/* The table of config keys, and how each is read. */
#include "config/config.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

enum { MOST_ROUNDS = 10000 };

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
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "1", "0"};
    KM_TRY(km_node_expect_scalar(field.node, field.key, error));
    for (size_t i = 0; i < KM_COUNT(words); i++)
        if (strcasecmp(field.node->text, words[i]) == 0) {
            *(bool *)field.target = i % 2 == 0;
            return KM_OK;
        }
    return KM_REJECT(field.node, error, "'%s' is true or false, not '%s'", field.key,
                     field.node->text);
}

/* Keys without a reader belong to the whole config. */
static const struct key {
    const char *name;
    km_status (*read)(struct field field, km_error *error);
    size_t offset;
} keys[] = {
    {"name", read_word, offsetof(km_experiment, name)},
    {"workload", read_word, offsetof(km_experiment, workload)},
    {"inputs", read_list, offsetof(km_experiment, inputs)},
    {"kernels", read_list, offsetof(km_experiment, kernels)},
    {"precision", read_words, offsetof(km_experiment, precisions)},
    {"cache", read_words, offsetof(km_experiment, caches)},
    {"devices", read_words, offsetof(km_experiment, devices)},
    {"values", read_words, offsetof(km_experiment, values)},
    {"rounds", read_rounds, offsetof(km_experiment, effort.rounds)},
    {"min_time", read_duration, offsetof(km_experiment, effort.min_time_s)},
    {"max_time", read_duration, offsetof(km_experiment, effort.max_time_s)},
    {"timeout", read_duration, offsetof(km_experiment, effort.timeout_s)},
    {"roofline", read_switch, offsetof(km_experiment, effort.roofline)},
    {"energy", read_switch, offsetof(km_experiment, effort.energy)},
    {"plugins", NULL, 0},
    {"environments", NULL, 0},
    {"seed", NULL, 0},
    {"experiments", NULL, 0},
};

km_strings km_config_keys(km_arena *arena)
{
    km_strings names = {0};
    for (size_t i = 0; i < KM_COUNT(keys); i++)
        KM_APPEND(arena, names, keys[i].name);
    return names;
}

static km_status check_keys(km_arena *arena, const km_node *block, bool top, km_error *error)
{
    if (block->kind != KM_MAP_NODE)
        return KM_REJECT(block, error, "%s is a map with keys such as 'inputs:' and 'kernels:'",
                         top ? "a config" : "an experiment");
    const km_strings names = km_config_keys(arena);
    KM_EACH(key, block->keys) {
        const char *text = (*key)->text;
        if (!km_contains(names, text) && !km_starts_with(text, "x-"))
            return KM_REJECT(*key, error, "there is no key '%s'%s", text,
                             km_suggest(arena, text, names));
        if (!top && (km_equal(text, "experiments") || km_equal(text, "seed")))
            return KM_REJECT(*key, error, "'%s' belongs at the top level", text);
    }
    return KM_OK;
}

static const km_node *inherited(const km_node *root, const km_node *block, const char *key)
{
    const km_node *node = km_node_get(block, key);
    return node ? node : km_node_get(root, key);
}

/* A time that the config leaves out makes way for those that it gives. */
static km_status settle_times(const km_node *root, km_experiment *experiment, km_error *error)
{
    km_effort *effort = &experiment->effort;
    if (isnan(effort->min_time_s))
        effort->min_time_s = fmin(0.01, effort->max_time_s);
    if (isnan(effort->max_time_s))
        effort->max_time_s = fmax(0.1, effort->min_time_s);
    if (isnan(effort->timeout_s))
        effort->timeout_s = fmax(60, 10 * effort->max_time_s);
    if (effort->min_time_s > effort->max_time_s)
        return KM_REJECT(inherited(root, experiment->node, "min_time"), error,
                         "'min_time' is longer than 'max_time'");
    if (effort->timeout_s <= effort->max_time_s)
        return KM_REJECT(inherited(root, experiment->node, "timeout"), error,
                         "'timeout' must be longer than 'max_time', which is %g s",
                         effort->max_time_s);
    return KM_OK;
}

static km_status add_experiment(km_arena *arena, const km_node *root, const km_node *block,
                                km_config *config, km_error *error)
{
    km_experiment experiment = {.node = block,
                                .workload = km_scalar(arena, "spmv", block),
                                .effort = {0, NAN, NAN, NAN, .roofline = true}};
    KM_TRY(check_keys(arena, block, block == root, error));
    for (const struct key *key = keys; key < keys + KM_COUNT(keys); key++) {
        const km_node *node = inherited(root, block, key->name);
        if (node && key->read)
            KM_TRY(key->read(
                (struct field){arena, key->name, node, (char *)&experiment + key->offset}, error));
    }
    if (!experiment.inputs.count)
        return KM_REJECT(
            block, error,
            "'inputs' is missing; name files or generators, as in inputs: [stencil27:n=64]");
    KM_TRY(settle_times(root, &experiment, error));
    KM_TRY(km_config_add_folders(arena, inherited(root, block, "plugins"), &config->plugin_folders,
                                 error));
    KM_TRY(km_config_add_environments(arena, inherited(root, block, "environments"), config,
                                      &experiment, error));
    KM_APPEND(arena, config->experiments, experiment);
    return KM_OK;
}

static km_status read_name_and_seed(km_arena *arena, const km_node *root, km_config *config,
                                    km_error *error)
{
    const km_node *name = km_node_get(root, "name"), *seed = km_node_get(root, "seed");
    const char *file = km_path_name(root->origin->name);
    config->name = name                      ? name->text
                   : root->origin->has_lines ? km_copy_n(arena, file, strcspn(file, "."))
                                             : "run";
    if (seed && !km_parse_whole(seed->text, 0, 0x1p53, &config->seed))
        return KM_REJECT(seed, error, "'seed' is a whole number from 0 to 2^53");
    return name ? km_node_expect_scalar(name, "name", error) : KM_OK;
}

km_status km_config_build(km_arena *arena, const km_node *root, km_config *config, km_error *error)
{
    *config = (km_config){.seed = -1};
    KM_TRY(check_keys(arena, root, true, error));
    KM_TRY(read_name_and_seed(arena, root, config, error));
    const km_node *experiments = km_node_get(root, "experiments");
    km_nodes blocks = {0};
    KM_TRY(read_list(
        (struct field){arena, "experiments", experiments ? experiments : root, &blocks}, error));
    KM_EACH(block, blocks)
        KM_TRY(add_experiment(arena, root, *block, config, error));
    KM_EACH(environment, config->environments)
        KM_EACH(folder, config->plugin_folders)
            km_add_once(arena, &environment->plugin_folders, *folder);
    return KM_OK;
}
