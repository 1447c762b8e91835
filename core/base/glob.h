/* The one policy for the patterns that users write: a shell's `*`, `?` and `[...]`. A text also
 * matches itself, whatever characters it has. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

bool km_is_pattern(const char *text);
bool km_matches(const char *pattern, const char *text);
/* The same, for names whose case no one remembers, such as those of devices. */
bool km_matches_any_case(const char *pattern, const char *text);
bool km_any_matches(km_strings patterns, const char *text);

/* A pattern with a slash is held against PLUGIN/KERNEL, and one without against each of the two. */
bool km_names_kernel(const char *pattern, const char *plugin, const char *kernel);
/* True if any of the patterns names the kernel, or there are none. */
bool km_selects_kernel(km_strings patterns, const char *plugin, const char *kernel);
