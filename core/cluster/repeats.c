/* Cases that more than one shard has. */
#include "cluster/repeats.h"

#include "base/text.h"

#include <stdlib.h>

struct claim {
    const km_row *row;
    size_t rank; /* the finished rows that its shard has of its input */
    bool *kept;
};

static int compare_cases(const struct claim *a, const struct claim *b)
{
    const int by_id = strcmp(a->row->case_id, b->row->case_id);
    return by_id ? by_id : strcmp(a->row->environment, b->row->environment);
}

static int compare_claims(const void *left, const void *right)
{
    const struct claim *a = left, *b = right;
    return compare_cases(a, b)  ? compare_cases(a, b)
           : a->rank != b->rank ? KM_COMPARE(b->rank, a->rank)
                                : KM_COMPARE(a->kept, b->kept);
}

size_t km_drop_repeats(km_shards shards)
{
    size_t total = 0;
    KM_EACH(run, shards)
        total += run->rows.count;
    struct claim *claims = km_alloc(total, sizeof *claims), *next = claims;
    bool *kept = km_alloc(total, sizeof *kept), *own = kept;
    size_t dropped = 0;
    KM_EACH(run, shards)
        for (size_t first = 0, last = 0; first < run->rows.count; first = last) {
            size_t finished = 0;
            while (last < run->rows.count &&
                   km_equal(run->rows.items[last].input, run->rows.items[first].input))
                finished += !km_row_has_flag(&run->rows.items[last++], KM_INTERRUPTED);
            for (size_t i = first; i < last; i++, next++)
                *next = (struct claim){&run->rows.items[i], finished, kept + (next - claims)};
        }
    km_sort(claims, total, sizeof *claims, compare_claims);
    for (size_t i = 0; i < total; i++)
        dropped += !(*claims[i].kept = !i || compare_cases(&claims[i - 1], &claims[i]));
    KM_EACH(run, shards) {
        const size_t count = run->rows.count;
        km_run_keep(run, own);
        own += count;
    }
    free(claims);
    free(kept);
    return dropped;
}
