/* A config's experiments and environments, checked as far as is possible without the plugins. */
#pragma once

#include "config/node.h"

/* How hard a case is measured. */
typedef struct km_effort {
    double rounds; /* 0: as many as the interval needs */
    double min_time_s, max_time_s, timeout_s;
    bool roofline, energy;
} km_effort;

typedef struct km_environment {
    const char *name;
    km_strings variables;      /* NAME=VALUE to set, NAME to unset */
    km_strings plugin_folders; /* its own, then the config's */
    const km_node *node;
} km_environment;

/* An empty list stands for the key's default. */
typedef struct km_experiment {
    const km_node *node;
    const km_node *name, *workload;
    km_nodes inputs, kernels, precisions, caches, devices, values;
    km_effort effort;
    KM_LIST(size_t) environments; /* indices into the config's */
} km_experiment;

typedef struct km_config {
    const char *name;
    double seed; /* of the order of measurement; negative if the config gives none */
    KM_LIST(km_experiment) experiments;
    KM_LIST(km_environment) environments;
    km_strings plugin_folders;
} km_config;

km_status km_config_build(km_arena *arena, const km_node *root, km_config *config, km_error *error);
/* The names of the keys. */
km_strings km_config_keys(km_arena *arena);

/* For config.c: each adds to the config, and the first also to the experiment. */
km_status km_config_add_environments(km_arena *arena, const km_node *node, km_config *config,
                                     km_experiment *experiment, km_error *error);
km_status km_config_add_folders(km_arena *arena, const km_node *node, km_strings *folders,
                                km_error *error);
