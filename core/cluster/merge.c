/* Joins the shards of a campaign into one run. */
#include "cluster/merge.h"

#include "base/file.h"
#include "base/text.h"
#include "cluster/repeats.h"
#include "compare/compare.h"
#include "results/samples.h"

static double shard_number(const km_run *run, const char *key)
{
    return km_json_number(json_object_get(run->record, "shard"), key, -1);
}

static const char *split_of(const km_run *run)
{
    return km_json_get(json_object_get(run->record, "shard"), "split");
}

static int compare_shards(const void *a, const void *b)
{
    return KM_COMPARE(shard_number(a, "index"), shard_number(b, "index"));
}

static km_status check_shards(km_shards shards, km_error *error)
{
    const km_run *first = shards.items;
    KM_EACH(run, shards) {
        if (shard_number(run, "index") < 0 || shard_number(run, "count") > KM_MOST_SHARDS)
            return KM_FAIL(error, KM_ERROR,
                           "'%s' is no shard: it was not run with --shard. 'kmeter report' takes "
                           "any runs together",
                           run->folder);
        if (shard_number(run, "count") != shard_number(first, "count"))
            return KM_FAIL(error, KM_ERROR,
                           "the shards do not match: '%s' is one of %.0f, and '%s' one of %.0f",
                           first->folder, shard_number(first, "count"), run->folder,
                           shard_number(run, "count"));
        if (!km_equal(split_of(run), split_of(first)))
            return KM_FAIL(error, KM_ERROR,
                           "the shards do not match: '%s' and '%s' had different configs or "
                           "inputs. Resume them all with the same",
                           first->folder, run->folder);
        if (run > first && compare_shards(run - 1, run) == 0)
            return KM_FAIL(error, KM_ERROR, "shard %.0f is repeated: '%s' and '%s'",
                           shard_number(run, "index"), run[-1].folder, run->folder);
    }
    return KM_OK;
}

static void find_gaps(km_merging *merging, km_shards shards)
{
    km_arena *arena = merging->arena;
    const size_t count = (size_t)shard_number(shards.items, "count");
    km_strings missing = {0};
    for (size_t index = 0, at = 0; index < count; index++)
        if (at < shards.count && shard_number(&shards.items[at], "index") == (double)index)
            at++;
        else
            KM_APPEND(arena, missing, km_format(arena, "%zu", index));
    if (missing.count)
        KM_APPEND(arena, merging->gaps,
                  km_format(arena, "shard%s %s of %zu %s missing", km_plural(missing.count),
                            km_join(arena, missing, ", "), count,
                            missing.count == 1 ? "is" : "are"));
    KM_EACH(run, shards)
        if (!km_run_is_complete(run))
            KM_APPEND(arena, merging->gaps,
                      km_format(arena, "shard %.0f in '%s' is incomplete",
                                shard_number(run, "index"), run->folder));
}

static void tell_differences(km_merging *merging, const km_run *first, const km_run *other)
{
    static const char *const telling[] = {
        "device * name", "device * driver", "machine cpu", "version *",
        "library *",     "plugin *",        NULL};
    const json_t *environment = NULL;
    size_t index = 0;
    json_array_foreach(json_object_get(first->record, "environments"), index, environment) {
        const char *name = km_json_get(environment, "name");
        json_t *old = km_side_facts(km_side_of(first, "", name)),
               *new = km_side_facts(km_side_of(other, "", name));
        const km_differences differences = km_facts_differences(merging->arena, old, new, true);
        KM_EACH(difference, differences)
            KM_EACH_LISTED(pattern, telling)
                if (km_matches(*pattern, difference->what))
                    km_add_once(merging->arena, &merging->notices,
                                km_format(merging->arena,
                                          "the shards' machines differ: %s is %s in shard %.0f, "
                                          "and %s in shard %.0f",
                                          difference->what, difference->old,
                                          shard_number(first, "index"), difference->new,
                                          shard_number(other, "index")));
        json_decref(old);
        json_decref(new);
    }
}

static void add_to_record(json_t *record, const km_run *shard)
{
    static const char *const own[] = {"started",      "finished", "complete", "machine",
                                      "environments", "control",  "seconds",  NULL};
    const json_t *source = shard->record;
    json_t *entry = json_pack("{sO}", "index",
                              json_object_get(json_object_get(source, "shard"), "index")),
           *limit = NULL;
    size_t index = 0;
    KM_EACH_LISTED(key, own)
        json_object_set(entry, *key, json_object_get(source, *key));
    json_array_append_new(json_object_get(json_object_get(record, "merged"), "shards"), entry);
    json_array_extend(json_object_get(record, "inputs"), json_object_get(source, "inputs"));
    json_array_foreach(json_object_get(source, "limits"), index, limit)
        json_array_append(json_object_get(record, "limits"), limit);
    json_object_update_missing(json_object_get(record, "workloads"),
                               json_object_get(source, "workloads"));
    if (strcmp(km_json_get(source, "started"), km_json_get(record, "started")) < 0)
        json_object_set(record, "started", json_object_get(source, "started"));
    if (strcmp(km_json_get(source, "finished"), km_json_get(record, "finished")) > 0)
        json_object_set(record, "finished", json_object_get(source, "finished"));
}

/* The first shard that measured anything stands for the machine and the environments. */
static json_t *merged_record(const km_merging *merging, km_shards shards)
{
    const km_run *first = shards.items;
    while (!first->rows.count && first + 1 < shards.items + shards.count)
        first++;
    json_t *record = json_deep_copy(first->record);
    km_json_set(record, "merged",
                json_pack("{sIsss[]}", "count", (json_int_t)shard_number(first, "count"), "split",
                          split_of(first), "shards"));
    json_object_del(record, "shard");
    json_object_del(record, "seconds");
    km_json_set(record, "inputs", json_array());
    km_json_set(record, "limits", json_array());
    km_json_set(record, "complete", json_boolean(!merging->gaps.count));
    KM_EACH(run, shards)
        add_to_record(record, run);
    return record;
}

static km_status check_folder(km_arena *arena, km_shards shards, const char *folder,
                              km_error *error)
{
    const char *inside = km_path(arena, km_path_real(arena, folder), ""),
               *path = km_path(arena, folder, KM_RECORD_FILE);
    json_t *record = json_load_file(path, 0, NULL);
    const size_t before =
        json_array_size(json_object_get(json_object_get(record, "merged"), "shards"));
    bool ours = km_exists(path) ? before && before <= shards.count
                                : !km_exists(km_path(arena, folder, KM_RESULTS_FILE));
    json_decref(record);
    KM_EACH(run, shards)
        ours &= km_starts_with(km_path_real(arena, run->folder), inside);
    return ours ? KM_OK : km_run_check_new(folder, error);
}

/* The record first says that the run is incomplete, so a merge that is cut short can be repeated.
 */
static km_status write_merged(km_run *merged, km_shards shards, const char *folder, km_error *error)
{
    json_t *unfinished = json_copy(merged->record);
    km_json_set(unfinished, "complete", json_false());
    km_status status = km_make_folders(folder, error);
    if (status == KM_OK)
        status = km_run_write_record(unfinished, folder, error);
    json_decref(unfinished);
    KM_TRY(status);
    KM_TRY(km_run_write_rows(merged, folder, error));
    KM_TRY(km_samples_gather(shards.items, shards.count, folder, error));
    return km_run_write_record(merged->record, folder, error);
}

static km_status join(km_merging *merging, km_shards shards, km_run *merged, const char *folder,
                      km_error *error)
{
    KM_SORT(shards, compare_shards);
    KM_TRY(check_shards(shards, error));
    KM_TRY(check_folder(merging->arena, shards, folder, error));
    find_gaps(merging, shards);
    KM_EACH(run, shards)
        tell_differences(merging, shards.items, run);
    const size_t dropped = km_drop_repeats(shards);
    if (dropped)
        KM_APPEND(merging->arena, merging->notices,
                  km_format(merging->arena,
                            "%zu case%s measured in more than one shard, and kept once", dropped,
                            dropped == 1 ? " was" : "s were"));
    KM_EACH(run, shards)
        km_run_append(merged, run);
    merged->record = merged_record(merging, shards);
    merging->shards = shards.count;
    merging->cases = merged->rows.count;
    return write_merged(merged, shards, folder, error);
}

/* A task that died before it began leaves an empty folder, which is a missing shard. */
km_status km_merge(km_merging *merging, km_strings sources, const char *folder, km_error *error)
{
    km_strings begun = {0};
    KM_EACH(source, sources)
        if (!km_exists(*source) || km_run_check_new(*source, error) != KM_OK)
            KM_APPEND(merging->arena, begun, *source);
    const km_shards shards = {KM_NEW(merging->arena, km_run, begun.count), begun.count};
    km_run merged = {0};
    km_status status = km_runs_read(begun, shards.items, error);
    if (status == KM_OK)
        status = shards.count ? join(merging, shards, &merged, folder, error)
                              : KM_FAIL(error, KM_ERROR, "none of the folders holds a shard");
    km_run_free(&merged);
    KM_EACH(run, shards)
        km_run_free(run);
    return status;
}
