/* Values for the options of kernels, the keys of generators and the parameters of workloads. */
#pragma once

#include "base/dictionary.h"

#include <stdbool.h>

typedef const km_option *const *km_options;
typedef const km_setting *const *km_settings;

const km_option *km_option_named(km_options options, const char *name);
km_strings km_option_names(km_arena *arena, km_options options);
/* Whether each of its choices is a case by default. */
bool km_option_is_axis(const km_option *option);
/* "1 to 64", "a, b or c". */
const char *km_option_range(km_arena *arena, const km_option *option);

/* Checks a value. The setting's text is the one spelling of it that ids and results use. */
km_status km_option_parse(km_arena *arena, const km_option *option, const char *text,
                          const km_setting **setting, km_error *error);

/* The settings as texts by their names, and back. */
km_dictionary km_settings_to_texts(km_arena *arena, km_settings settings);
km_status km_settings_from_texts(km_arena *arena, km_options options, km_dictionary texts,
                                 km_settings *settings, km_error *error);
