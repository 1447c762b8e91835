/* A config, expanded: each input, with everything that is to run on it. */
#pragma once

#include "config/config.h"
#include "loader/catalog.h"
#include "loader/options.h"

enum { KM_LEAST_AUTO_ROUNDS = 5, KM_MOST_AUTO_ROUNDS = 20 };

/* A value for each option of a kernel, or each key of a generator. */
typedef struct km_variant {
    km_settings settings;
    km_settings chosen; /* those that the config set or swept */
} km_variant;

/* A case but for its input, in one environment. */
typedef struct km_target {
    size_t environment;
    const km_known_plugin *plugin;
    const char *kernel;
    km_settings settings;
    const char *options; /* "name=value,..." of those chosen, sorted by name */
    km_known_device device;
    const char *precision, *cache;
    km_effort effort;
    km_status status; /* KM_OK unless it is already known not to run */
    const char *reason;
    const char *key; /* its part of the case's id */
} km_target;

typedef KM_LIST(const km_target *) km_targets;

typedef struct km_planned_input {
    const km_workload *workload;
    const char *name;
    const char *path;      /* as the config leads to it, or "" */
    const char *generator; /* or "" */
    const char *member;    /* of a collection, from which `path` must be fetched; or NULL */
    km_settings keys;
    const char *identity; /* of a generated input; a file's comes from its content */
    const char *values;
    km_targets targets;
    double breadth; /* about how many cases the config asks for, whatever the machine has */
} km_planned_input;

typedef KM_LIST(km_planned_input) km_planned_inputs;

typedef struct km_plan {
    km_planned_inputs inputs;
    km_planned_inputs listed; /* those too on which nothing can run here */
    size_t case_count;
    km_strings notices;
    json_t *resolved; /* a config that says the same, with no default and no glob of files */
} km_plan;

/* `catalogs` has one for each of the config's environments. */
km_status km_plan_build(km_arena *arena, const km_config *config, const km_catalog *catalogs,
                        km_plan *plan, km_error *error);
typedef struct km_shard {
    size_t index, count; /* no count: the whole */
} km_shard;

/* Leaves a shard's inputs in the plan. Returns a hash of the config and of the whole split. */
const char *km_plan_keep_shard(km_arena *arena, km_plan *plan, km_shard shard);

/* The rounds that a case gets if all goes well. */
double km_least_rounds(const km_target *target);

/* Whether the config names a kernel of the plugin, so that its devices must be looked for. */
bool km_config_wants(km_arena *arena, const km_config *config, const km_known_plugin *plugin);
/* Appends the inputs that an item of `inputs` stands for. They have no values or targets yet. */
km_status km_expand_input(km_arena *arena, const km_workload *workload, const km_node *node,
                          km_planned_inputs *inputs, km_error *error);
/* Gives files of one short name enough of their paths to tell them apart. */
void km_distinguish_names(km_arena *arena, km_planned_inputs inputs);
/* The generator that text such as "stencil7:n=8" names, or NULL. */
const km_generator *km_generator_in(const km_workload *workload, const char *text);

/* A built-in workload, one that a plugin brings, or NULL. */
const km_workload *km_find_workload(const km_catalog *catalog, const char *name);
/* The plugin that brings a workload, or NULL. */
const km_known_plugin *km_provider_of(const km_catalog *catalog, const char *workload);
const char *km_case_id(km_arena *arena, const km_planned_input *input, const char *identity,
                       const km_target *target);
/* Whether one of `targets` is the same case in the same environment. */
bool km_has_target(km_targets targets, const km_target *target);
