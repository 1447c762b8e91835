/* Pairs the cases of two runs by their ids. */
#include "compare/parts.h"

#include "base/text.h"

int km_compare_keyed_rows(const void *left, const void *right)
{
    const km_keyed_row *a = left, *b = right;
    const int order = strcmp(a->key, b->key);
    return order ? order : KM_COMPARE(a->row, b->row);
}

km_side km_side_of(const km_run *run, const char *name, const char *environment)
{
    const json_t *environments = json_object_get(run->record, "environments");
    km_side side = {name, run, NULL};
    for (size_t i = 0; i < json_array_size(environments); i++)
        if (km_equal(km_json_get(json_array_get(environments, i), "name"), environment))
            side.environment = json_array_get(environments, i);
    return side;
}

static km_strings environments_of(km_arena *arena, const km_run *run)
{
    km_strings names = {0};
    KM_EACH(row, run->rows)
        km_add_once(arena, &names, row->environment);
    return names;
}

static km_keyed_rows rows_in(km_arena *arena, const km_run *run, const char *environment)
{
    km_keyed_rows rows = {0};
    KM_EACH(row, run->rows)
        if (km_equal(row->environment, environment))
            KM_APPEND(arena, rows, {row->case_id, row});
    KM_SORT(rows, km_compare_keyed_rows);
    return rows;
}

/* In the order of the new run, then of the old. */
static int compare_pairs(const void *left, const void *right)
{
    const km_pair *a = left, *b = right;
    if (a->level != b->level)
        return KM_COMPARE(a->level, b->level);
    return !a->new != !b->new ? KM_COMPARE(!a->new, !b->new)
                              : KM_COMPARE(km_pair_row(a), km_pair_row(b));
}

/* Returns how many cases both sides have. */
static size_t add_level(km_comparison *comparison, km_level level, const char *old_environment,
                        const char *new_environment)
{
    km_arena *arena = &comparison->arena;
    const km_keyed_rows old = rows_in(arena, level.old.run, old_environment),
                        new = rows_in(arena, level.new.run, new_environment);
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < old.count || j < new.count;) {
        const int order = i == old.count   ? 1
                          : j == new.count ? -1
                                           : strcmp(old.items[i].key, new.items[j].key);
        KM_APPEND(arena, comparison->pairs,
                  {.old = order <= 0 ? old.items[i++].row : NULL,
                   .new = order >= 0 ? new.items[j++].row : NULL,
                   .level = comparison->levels.count,
                   .drifts = true});
        shared += order == 0;
    }
    KM_APPEND(arena, comparison->levels, level);
    return shared;
}

km_status km_pair_runs(km_comparison *comparison, const km_run *old, const km_run *new,
                       km_error *error)
{
    km_arena *arena = &comparison->arena;
    const km_strings olds = environments_of(arena, old), news = environments_of(arena, new);
    const bool single = olds.count == 1 && news.count == 1;
    km_strings names = environments_of(arena, old);
    size_t shared = 0;
    for (size_t i = 0; !single && i < news.count; i++)
        km_add_once(arena, &names, news.items[i]);
    KM_EACH(name, names) {
        const char *new_name = single ? news.items[0] : *name;
        const km_level level = {
            km_side_of(old, single ? "old" : km_format(arena, "old %s", *name), *name),
            km_side_of(new, single ? "new" : km_format(arena, "new %s", *name), new_name)};
        shared += add_level(comparison, level, *name, new_name);
    }
    if (!shared)
        return KM_FAIL(error, KM_ERROR, "'%s' and '%s' have no case in common; %s", old->folder,
                       new->folder,
                       single ? "a case is the same input, values, kernel, options, precision, "
                                "cache state and kind of device"
                              : "runs with several environments are paired by those names");
    KM_SORT(comparison->pairs, compare_pairs);
    km_read_controls(comparison, old, new);
    return KM_OK;
}
