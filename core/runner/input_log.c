/* The inputs of run.json. */
#include "runner/input_log.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "model/complex.h"

#include <inttypes.h>

static const char *key_of(km_arena *arena, const km_input_record *entry)
{
    return km_valid_utf8(arena,
                         km_format(arena, "%s\n%s\n%s\n%s\n%s", entry->workload, entry->parameters,
                                   entry->values, entry->path, entry->generator));
}

const char *km_input_stamp(km_arena *arena, const char *path)
{
    const char *stamp = km_file_stamp(arena, path);
    return stamp ? km_format(arena, "%016" PRIx64, km_hash_text(stamp)) : "";
}

static km_input_record describe_input(km_arena *arena, const km_planned_input *input)
{
    return (km_input_record){
        .name = input->at.input,
        .workload = input->at.workload,
        .parameters = input->at.parameters,
        .values = input->at.values,
        .path = km_recorded_path(arena, input),
        .generator = *input->path ? "" : input->identity,
        .stamp = km_input_stamp(arena, input->path),
        .hash = "",
    };
}

km_input_log km_input_log_of(km_arena *arena, km_run_record *record)
{
    km_input_log log = {arena, record};
    for (size_t i = 0; i < record->inputs.count; i++)
        km_lookup_set(arena, &log.places, key_of(arena, &record->inputs.items[i]), i);
    return log;
}

/* NULL if it is not recorded. Sets `unchanged` if its file is as it was then, or is gone. */
static km_input_record *find_entry(const km_input_log *log, const km_planned_input *input,
                                   bool *unchanged)
{
    km_arena scratch = {0};
    const km_input_record now = describe_input(&scratch, input);
    const char *key = key_of(&scratch, &now);
    const size_t place = km_lookup_get(&log->places, key);
    km_input_record *entry = place == KM_ABSENT ? NULL : &log->record->inputs.items[place];
    *unchanged = entry && ((*now.stamp && km_equal(now.stamp, entry->stamp)) ||
                           km_index_has(&log->just_read, key) || km_is_gone(input));
    km_arena_free(&scratch);
    return entry;
}

const char *km_known_identity(const km_input_log *log, const km_planned_input *input)
{
    bool unchanged = false;
    if (!*input->path)
        return input->identity;
    const km_input_record *entry = find_entry(log, input, &unchanged);
    return unchanged ? entry->hash : NULL;
}

bool km_is_recorded(const km_input_log *log, const km_planned_input *input)
{
    return find_entry(log, input, &(bool){false}) != NULL;
}

bool km_was_unread(const km_input_log *log, const km_planned_input *input)
{
    const km_input_record *entry = find_entry(log, input, &(bool){false});
    return entry && km_starts_with(entry->hash, KM_UNREAD);
}

bool km_log_input(km_input_log *log, const km_planned_input *input, const char *identity)
{
    km_input_record now = describe_input(log->arena, input);
    km_input_record *entry = find_entry(log, input, &(bool){false});
    const char *before = entry ? entry->hash : "";
    if (*input->path)
        now.hash = km_copy(log->arena, identity);
    if (!entry) {
        km_lookup_set(log->arena, &log->places, key_of(log->arena, &now),
                      log->record->inputs.count);
        entry = KM_PUSH(log->arena, log->record->inputs);
    }
    *entry = now;
    (void)km_index_add(log->arena, &log->just_read, key_of(log->arena, &now));
    /* Release 1.0.0 recorded a complex file by its real parts. */
    const bool same =
        km_equal(before, identity) || km_equal(before, km_real_identity(log->arena, identity));
    return *before && !same && !km_starts_with(before, KM_UNREAD) &&
           !km_starts_with(identity, KM_UNREAD);
}
