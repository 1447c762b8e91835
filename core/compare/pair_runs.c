/* Pairs the cases of two runs by their ids. */
#include "compare/parts.h"

#include "base/hash.h"
#include "base/text.h"

km_keyed_row km_keyed(const char *key, const km_row *row)
{
    return (km_keyed_row){key, row, km_hash_text(key)};
}

static int compare_keys(const km_keyed_row *a, const km_keyed_row *b)
{
    return a->hash != b->hash ? KM_COMPARE(a->hash, b->hash) : strcmp(a->key, b->key);
}

int km_compare_keyed_rows(const void *left, const void *right)
{
    const km_keyed_row *a = left, *b = right;
    const int order = compare_keys(a, b);
    return order ? order : KM_COMPARE(a->row, b->row);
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
            KM_APPEND(arena, rows, km_keyed(row->case_id, row));
    KM_SORT(rows, km_compare_keyed_rows);
    return rows;
}

/* The old row of each new one, by the new one's index; `taken` marks those old ones. */
static const km_row **find_partners(km_arena *arena, km_level level, const char *old_environment,
                                    const char *new_environment, bool *taken)
{
    const km_keyed_rows old = rows_in(arena, level.old.run, old_environment),
                        new = rows_in(arena, level.new.run, new_environment);
    const km_row **partners = KM_NEW(arena, const km_row *, level.new.run->rows.count);
    for (size_t i = 0, j = 0; i < old.count && j < new.count;) {
        const int order = compare_keys(&old.items[i], &new.items[j]);
        if (order == 0) {
            partners[new.items[j].row - level.new.run->rows.items] = old.items[i].row;
            taken[old.items[i].row - level.old.run->rows.items] = true;
        }
        i += order <= 0;
        j += order >= 0;
    }
    return partners;
}

/* Pairs in the order of the new run, then of the old. Returns how many cases both sides have. */
static size_t add_level(km_comparison *comparison, km_level level, const char *old_environment,
                        const char *new_environment)
{
    km_arena scratch = {0};
    const km_run *old = level.old.run, *new = level.new.run;
    bool *taken = KM_NEW(&scratch, bool, old->rows.count);
    const km_row **partners =
        find_partners(&scratch, level, old_environment, new_environment, taken);
    km_pair *pairs = comparison->pairs.items;
    size_t shared = 0;
    for (size_t i = 0; i < new->rows.count; i++)
        if (km_equal(new->rows.items[i].environment, new_environment)) {
            pairs[comparison->pairs.count++] = (km_pair){partners[i], &new->rows.items[i],
                                                         comparison->levels.count, .drifts = true};
            shared += partners[i] != NULL;
        }
    for (size_t i = 0; i < old->rows.count; i++)
        if (!taken[i] && km_equal(old->rows.items[i].environment, old_environment))
            pairs[comparison->pairs.count++] =
                (km_pair){&old->rows.items[i], NULL, comparison->levels.count, .drifts = true};
    KM_APPEND(&comparison->arena, comparison->levels, level);
    km_arena_free(&scratch);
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
    comparison->pairs.items =
        km_list_reserve(arena, old->rows.count + new->rows.count, sizeof(km_pair));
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
    km_read_controls(comparison, old, new);
    return KM_OK;
}
