/* The inputs of run.json, by which a resumed run knows a file without reading it. */
#include "runner/record.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "runner/batch.h"

#include <inttypes.h>

static const char *key_of(km_arena *arena, const json_t *entry)
{
    return km_format(arena, "%s\n%s\n%s\n%s", km_json_get(entry, "workload"),
                     km_json_get(entry, "values"), km_json_get(entry, "path"),
                     km_json_get(entry, "generator"));
}

static json_t *describe_input(km_arena *arena, const km_planned_input *input)
{
    const char *stamp = km_file_stamp(arena, input->path);
    json_t *entry = json_object();
    km_json_set_text(entry, "name", input->name);
    km_json_set_text(entry, "workload", input->workload->name);
    km_json_set_text(entry, "values", input->values);
    km_json_set_text(entry, *input->path ? "path" : "generator",
                     *input->path ? km_path_real(arena, input->path) : input->identity);
    if (stamp)
        km_json_set_text(entry, "stamp", km_format(arena, "%016" PRIx64, km_hash_text(stamp)));
    return entry;
}

void km_index_inputs(km_campaign *campaign)
{
    json_t *entry = NULL;
    size_t index = 0;
    json_array_foreach(json_object_get(campaign->record, "inputs"), index, entry)
        json_object_set(campaign->input_records, key_of(&campaign->arena, entry), entry);
}

const char *km_known_identity(const km_campaign *campaign, km_arena *arena,
                              const km_planned_input *input)
{
    if (!*input->path)
        return input->identity;
    json_t *entry = describe_input(arena, input);
    const json_t *known = json_object_get(campaign->input_records, key_of(arena, entry));
    const bool same = json_equal(json_object_get(entry, "stamp"), json_object_get(known, "stamp"));
    json_decref(entry);
    return same ? km_json_get(known, "hash") : NULL;
}

bool km_was_unread(const km_campaign *campaign, km_arena *arena, const km_planned_input *input)
{
    json_t *entry = describe_input(arena, input);
    const json_t *known = json_object_get(campaign->input_records, key_of(arena, entry));
    json_decref(entry);
    return km_starts_with(km_json_get(known, "hash"), KM_UNREAD);
}

void km_record_input(km_campaign *campaign, const km_planned_input *input, const char *identity)
{
    km_arena arena = {0};
    json_t *entry = describe_input(&arena, input),
           *known = json_object_get(campaign->input_records, key_of(&arena, entry));
    const char *before = km_json_get(known, "hash");
    if (*before && !km_equal(before, identity) && !km_starts_with(before, KM_UNREAD) &&
        !km_starts_with(identity, KM_UNREAD))
        km_campaign_notice(
            campaign,
            km_format(
                &arena,
                "%s has changed, so it is measured anew; its earlier rows stay, under other ids",
                input->name));
    if (*input->path)
        km_json_set_text(entry, "hash", identity);
    if (known) {
        json_object_update(known, entry);
    } else {
        json_object_set(campaign->input_records, key_of(&arena, entry), entry);
        json_array_append(json_object_get(campaign->record, "inputs"), entry);
    }
    json_decref(entry);
    km_arena_free(&arena);
}
