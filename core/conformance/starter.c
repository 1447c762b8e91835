/* Writes the folder from which a new plugin starts, from the files under templates/. */
#include "conformance/starter.h"

#include "base/file.h"
#include "base/text.h"
#include "base/version.h"
#include "loader/catalog.h"
#include "results/folder.h"

#include <ctype.h>

/* A file of templates/ by its name without the suffix. The build defines it. */
const char *km_template_text(const char *name);

/* Each file is its name, and its template's. The first has the kernel. */
static const struct starter {
    const char *api, *files[3][2];
} starters[] = {
    {"c", {{"plugin.c", "host"}, {"CMakeLists.txt", "host_build"}}},
    {"cuda",
     {{"product.cuh", "cuda_product"}, {"plugin.c", "device"}, {"CMakeLists.txt", "device_build"}}},
    {"opencl",
     {{"product.cl", "opencl_product"},
      {"plugin.c", "device"},
      {"CMakeLists.txt", "device_build"}}},
};

static const char *replaced(km_arena *arena, const char *text, const char *word, const char *value)
{
    const char *at = strstr(text, word);
    return at ? km_format(arena, "%.*s%s%s", (int)(at - text), text, value,
                          replaced(arena, at + strlen(word), word, value))
              : text;
}

/* As a quoted argument of CMake. */
static const char *own_prefix(km_arena *arena)
{
    const char *own = km_path_folder(arena, km_path_self(arena)),
               *of_build = km_path(arena, own, "kmeterConfig.cmake"),
               *folder = km_exists(of_build) ? own : km_path_folder(arena, own);
    return replaced(arena, replaced(arena, replaced(arena, folder, "\\", "\\\\"), "\"", "\\\""),
                    "$", "\\$");
}

/* The last two are the user's text, which nothing may be replaced in. A name has no '@'. */
static const char *filled(km_arena *arena, const struct starter *starter, const char *text,
                          const char *name)
{
    const char *const words[][2] = {{"@API@", starter->api},
                                    {"@KERNELS@", starter->files[0][0]},
                                    {"@VERSION@", km_version},
                                    {"@NAME@", name},
                                    {"@PREFIX@", own_prefix(arena)}};
    for (size_t i = 0; i < KM_COUNT(words); i++)
        text = replaced(arena, text, words[i][0], words[i][1]);
    return text;
}

km_status km_write_starter(km_arena *arena, const char *folder, const char *api,
                           const char **edited, km_error *error)
{
    const char *name = km_path_name(folder);
    const struct starter *starter = NULL;
    km_strings apis = {0};
    for (size_t i = 0; i < KM_COUNT(starters); i++) {
        KM_APPEND(arena, apis, starters[i].api);
        starter = km_equal(starters[i].api, api) ? &starters[i] : starter;
    }
    if (!starter)
        return KM_FAIL(error, KM_ERROR, "--api cannot be '%s'%s", api,
                       km_suggest(arena, api, apis));
    if (!km_is_name(name) || !isalnum((unsigned char)*name))
        return KM_FAIL(error, KM_ERROR,
                       "'%s' cannot name a plugin; start with a letter or digit, and go on with "
                       "those, '_', '-' and '.'",
                       name);
    if (km_catalog_find(km_shipped_plugins(arena), name))
        return KM_FAIL(error, KM_ERROR,
                       "kmeter has a plugin called '%s' already; choose another name", name);
    KM_TRY(km_run_check_new(folder, error));
    KM_TRY(km_make_folders(folder, error));
    for (size_t i = 0; i < KM_COUNT(starter->files) && starter->files[i][0]; i++)
        KM_TRY(km_file_replace(km_path(arena, folder, starter->files[i][0]), km_write_text,
                               filled(arena, starter, km_template_text(starter->files[i][1]), name),
                               error));
    *edited = starter->files[0][0];
    return KM_OK;
}
