/* Writes the folder from which a new plugin starts. */
#pragma once

#include "base/memory.h"

/* The plugin gets the folder's name. `edited` is the file that has its kernel. */
km_status km_write_starter(km_arena *arena, const char *folder, const char *api,
                           const char **edited, km_error *error);
