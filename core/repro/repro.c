/* Chooses the case for a repro folder, and gathers what it needs. */
#include "repro/repro.h"

#include "base/file.h"
#include "base/text.h"
#include "loader/catalog.h"
#include "repro/recipe.h"
#include "repro/scrub.h"

#include <math.h>
#include <stdlib.h>

static const char *const side_names[] = {"old", "new"};

/* What is surely lost: the interval's low end. A failure is worse than any. */
static double sure_loss(const km_comparison *comparison, const km_pair *pair)
{
    if (pair->fate == KM_NOW_FAILS)
        return 1e3;
    if (pair->fate != KM_BOTH_OK)
        return NAN;
    if (pair->time.verdict == KM_SLOWER)
        return pair->time.low;
    return comparison->groups.items[pair->group].time.verdict == KM_SLOWER
               ? 1e-3 * fmax(pair->time.estimate.centre, 0)
               : NAN;
}

/* The smallest case that shows at least half of the clearest loss. */
static const km_pair *choose_pair(const km_comparison *comparison)
{
    double clearest = 0;
    const km_pair *chosen = NULL;
    KM_EACH(pair, comparison->pairs)
        clearest = fmax(clearest, sure_loss(comparison, pair));
    KM_EACH(pair, comparison->pairs)
        if (sure_loss(comparison, pair) >= clearest / 2 &&
            (!chosen || pair->old->time_us * pair->old->gbytes_s <
                            0.99 * chosen->old->time_us * chosen->old->gbytes_s))
            chosen = pair;
    return chosen;
}

static km_status write_bytes(FILE *file, const void *content, km_error *error)
{
    (void)error;
    const km_mapping *bytes = content;
    (void)fwrite(bytes->bytes, 1, bytes->length, file);
    return KM_OK;
}

static km_status write_file(const km_repro *repro, const char *name, km_write_fn write,
                            const void *content, km_error *error)
{
    const char *path = km_path(repro->arena, repro->folder, name);
    KM_TRY(km_make_folders(km_path_folder(repro->arena, path), error));
    return km_file_replace(path, write, content, error);
}

static km_status add_input(km_repro *repro, km_error *error)
{
    const char *path = km_json_get(km_input_record(repro->sides[1].run, repro->rows[1]), "path"),
               *old_path =
                   km_json_get(km_input_record(repro->sides[0].run, repro->rows[0]), "path");
    const char *name = km_format(repro->arena, "input/%s", km_path_name(path));
    km_mapping file;
    km_json_set_text(repro->config, "inputs", *path ? name : repro->rows[1]->input);
    if (!*path)
        return KM_OK;
    if (km_map_path(km_exists(path) ? path : old_path, &file, error) != KM_OK)
        return KM_FAIL(error, KM_ERROR,
                       "the repro folder needs the input '%s', which is not there any more", path);
    const km_status status = write_file(repro, name, write_bytes, &file, error);
    km_unmap(&file);
    return status;
}

static const char *build_id(const json_t *plugin)
{
    return km_json_get(json_object_get(plugin, "libraries"), km_json_get(plugin, "path"));
}

static bool has_build_id(km_arena *arena, km_mapping file, const char *id)
{
    const size_t length = strlen(id) / 2;
    char *bytes = KM_NEW(arena, char, length + 1);
    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)strtol(km_copy_n(arena, id + 2 * i, 2), NULL, 16);
    return strchr(id, ' ') || memmem(file.bytes, file.length, bytes, length);
}

/* A plugin travels along if the two sides have different builds of it, or kmeter has none. */
static km_status add_plugin(km_repro *repro, int side, const char *name, json_t *environment,
                            km_error *error)
{
    const json_t *plugin = km_plugin_record(repro->sides[side], name);
    const char *path = km_json_get(plugin, "path");
    const bool differs =
        !km_equal(build_id(plugin), build_id(km_plugin_record(repro->sides[!side], name)));
    if (!differs && km_is_shipped(repro->arena, name))
        return KM_OK;
    km_mapping file = {0};
    km_status status = KM_OK;
    if (km_map_path(path, &file, error) != KM_OK ||
        !has_build_id(repro->arena, file, build_id(plugin)) || km_mentions_home(file)) {
        KM_APPEND(
            repro->arena, repro->caveats,
            km_format(repro->arena,
                      "The %s build of the plugin %s is not here, since it is gone, has changed or "
                      "names a home folder. Name its folder under 'plugins' in case.yaml.",
                      side_names[side], name));
    } else {
        const char *folder = km_format(repro->arena, "plugins/%s", side_names[side]);
        status = write_file(repro, km_format(repro->arena, "%s/%s.so", folder, name), write_bytes,
                            &file, error);
        km_json_set_text(environment, "plugins", folder);
        repro->builds += differs;
    }
    km_unmap(&file);
    return status;
}

/* Variables that only say where this machine keeps things are set where the sides differ in them.
 */
static km_status add_environment(km_repro *repro, int side, km_error *error)
{
    const json_t *others = json_object_get(repro->sides[!side].environment, "variables"),
                 *plugin = NULL;
    json_t *variables = km_variables_recipe(repro->sides[side], others), *value = NULL;
    json_t *environment =
        km_json_child(km_json_child(repro->config, "environments"), side_names[side]);
    const char *name = NULL;
    json_object_foreach(variables, name, value) {
        const bool differs = !json_equal(value, json_object_get(others, name));
        repro->switches |= differs;
        if (differs ||
            !(strchr(km_json_get(variables, name), '/') || km_matches("*VISIBLE_DEVICES", name)))
            km_json_set(km_json_child(environment, "env"), name, km_scrub_json(value));
    }
    json_decref(variables);
    if (km_hidden_variable(repro->sides[side]))
        KM_APPEND(repro->arena, repro->caveats,
                  km_format(repro->arena,
                            "The %s environment also set %s, whose value is left out as a secret. "
                            "Add it to case.yaml.",
                            side_names[side], km_hidden_variable(repro->sides[side])));
    json_object_foreach(json_object_get(repro->sides[side].environment, "plugins"), name, plugin)
        if (km_equal(name, repro->rows[side]->plugin) ||
            km_contains(km_json_get_strings(repro->arena, plugin, "workloads"),
                        repro->rows[side]->workload))
            KM_TRY(add_plugin(repro, side, name, environment, error));
    return KM_OK;
}

/* A result folder of the one case: the expected figures, and the environment's description. */
static km_status add_expected(km_repro *repro, int side, km_error *error)
{
    static const char *const kept[] = {"format_version", "started", "complete",  "kmeter",
                                       "machine",        "control", "workloads", NULL};
    const km_run *run = repro->sides[side].run;
    json_t *record =
        json_pack("{s[o]}", "environments", km_scrub_json(repro->sides[side].environment));
    km_json_set_text(json_array_get(json_object_get(record, "environments"), 0), "name",
                     side_names[side]);
    KM_EACH_LISTED(key, kept)
        km_json_set(record, *key, km_scrub_json(json_object_get(run->record, *key)));
    km_row row = *repro->rows[side];
    row.environment = side_names[side];
    for (size_t i = 0; i < km_row_column_count; i++)
        if (km_row_columns[i].type == KM_TEXT_CELL)
            (void)km_row_set(&row, &km_row_columns[i],
                             km_scrub_text(repro->arena, km_row_text(&row, &km_row_columns[i])));
    const km_status status = km_run_write(
        &(km_run){.record = record, .extra_columns = run->extra_columns, .rows = {&row, 1}},
        km_path(repro->arena, repro->folder, side_names[side]), error);
    json_decref(record);
    return status;
}

static km_status write_folder(km_repro *repro, km_error *error)
{
    size_t index = 0;
    const json_t *device = km_device_record(repro->sides[0], repro->rows[0], &index);
    KM_TRY(km_run_check_new(repro->folder, error));
    KM_TRY(add_input(repro, error));
    if (device)
        km_json_set_text(repro->config, "devices", km_json_get(device, "kind"));
    for (int side = 0; side < 2; side++) {
        KM_TRY(add_environment(repro, side, error));
        KM_TRY(add_expected(repro, side, error));
    }
    repro->switches |= repro->builds >= 2;
    if (!repro->switches)
        json_object_del(json_object_get(repro->config, "environments"), "old");
    KM_TRY(write_file(repro, "case.yaml", km_write_repro_config, repro, error));
    KM_TRY(write_file(repro, "README.md", km_write_repro_readme, repro, error));
    KM_TRY(write_file(repro, "run.sh", km_write_repro_script, repro, error));
    return km_make_executable(km_path(repro->arena, repro->folder, "run.sh"), error);
}

km_status km_write_repro(km_comparison *comparison, const char *folder, bool *written,
                         km_error *error)
{
    const km_pair *pair = choose_pair(comparison);
    *written = pair != NULL;
    if (!pair)
        return KM_OK;
    const km_level *level = &comparison->levels.items[pair->level];
    km_repro repro = {comparison,
                      &comparison->arena,
                      folder,
                      pair,
                      {level->old, level->new},
                      {pair->old, pair->new},
                      km_case_recipe(level->new.run, pair->new)};
    const km_status status = write_folder(&repro, error);
    json_decref(repro.config);
    return status;
}
