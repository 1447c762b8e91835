/* Splits a plan's inputs into shards of about equal cost. Nothing here may depend on the machine:
 * not on its plugins, its devices or its paths. */
#include "plan/shard.h"

#include "base/hash.h"
#include "base/index.h"
#include "base/json.h"
#include "base/text.h"
#include "plan/cost.h"

#include <inttypes.h>
#include <stdlib.h>

/* An input with all the ways in which it is prepared. */
struct unit {
    const char *key;
    double cost;
    size_t number;
    km_dealt_input dealt;
};

typedef KM_LIST(struct unit) unit_list;

static int compare_units(const void *left, const void *right)
{
    const struct unit *a = left, *b = right;
    return a->cost != b->cost ? KM_COMPARE(b->cost, a->cost) : strcmp(a->key, b->key);
}

/* split.json has the escaped form of a name that is not UTF-8. */
static const char *key_of(km_arena *arena, km_dealt_input dealt)
{
    return km_format(arena, "%s\n%s", dealt.workload, km_valid_utf8(arena, dealt.input));
}

static unit_list list_units(km_arena *arena, km_plan *plan, size_t *unit_of)
{
    const double *sizes = km_estimate_input_bytes(arena, plan, true);
    km_index numbers = {0};
    unit_list units = {0};
    for (size_t i = 0; i < plan->listed.count; i++) {
        const km_planned_input *input = &plan->listed.items[i];
        const char *key = km_format(arena, "%s\n%s", input->workload->name, input->at.input);
        if ((unit_of[i] = km_index_number(arena, &numbers, key)) >= units.count)
            KM_APPEND(arena, units,
                      {key, 0, units.count, {input->workload->name, input->at.input}});
        units.items[unit_of[i]].cost += km_input_cost(input, sizes[i]);
    }

    return units;
}

static size_t lightest_of(const double *loads, size_t count)
{
    size_t lightest = 0;
    for (size_t shard = 1; shard < count; shard++)
        lightest = loads[shard] < loads[lightest] ? shard : lightest;
    return lightest;
}

/* What has a shard stays there. The rest goes costliest first, each to the shard that has least. */
static size_t *assign_shards(km_arena *arena, unit_list units, km_split_record *split,
                             km_hasher *hasher)
{
    size_t *shards = KM_NEW(arena, size_t, units.count);
    double *loads = KM_NEW(arena, double, split->count);
    km_lookup earlier = {0};
    KM_EACH(dealt, split->inputs)
        km_lookup_set(arena, &earlier, key_of(arena, *dealt), dealt->shard);
    KM_EACH(unit, units)
        if ((shards[unit->number] = km_lookup_get(&earlier, key_of(arena, unit->dealt))) !=
            KM_ABSENT)
            loads[shards[unit->number]] += unit->cost;
    *split = (km_split_record){split->count};
    KM_SORT(units, compare_units);
    KM_EACH(unit, units) {
        size_t *shard = &shards[unit->number];
        if (*shard == KM_ABSENT)
            loads[ *shard = lightest_of(loads, split->count)] += unit->cost;
        unit->dealt.shard = (uint32_t)*shard;
        KM_APPEND(arena, split->inputs, unit->dealt);
        const char *line = km_format(arena, "%s\n%zu\n", unit->key, *shard);
        km_hasher_add(hasher, line, strlen(line));
    }
    return shards;
}

/* An experiment without what depends on the machine's paths. */
static const km_node *without_paths(km_arena *arena, const km_node *experiment)
{
    const km_node *environments = km_node_get(experiment, "environments");
    km_node *copy = km_node_without(arena, experiment, "inputs"), *bare = km_new_map(arena);
    for (size_t i = 0; i < environments->keys.count; i++)
        km_node_put(arena, bare, environments->keys.items[i],
                    km_node_without(arena, environments->items.items[i], "plugins"));
    km_node_set(arena, copy, "environments", bare);
    return copy;
}

static void hash_experiments(km_arena *arena, const km_node *resolved, km_hasher *hasher)
{
    km_node *experiments = km_node_new(arena, KM_LIST_NODE, resolved);
    KM_EACH(experiment, km_node_get(resolved, "experiments")->items)
        KM_APPEND(arena, experiments->items, without_paths(arena, *experiment));
    const char *text = km_canonical_json(arena, experiments);
    km_hasher_add(hasher, text, strlen(text));
}

void km_plan_keep_shard(km_arena *arena, km_plan *plan, km_shard *shard, km_split_record *split)
{
    size_t *unit_of = KM_NEW(arena, size_t, plan->listed.count);
    km_hasher *hasher = km_hasher_new();
    plan->inputs = plan->listed;
    hash_experiments(arena, plan->resolved, hasher);
    const size_t *shards = assign_shards(arena, list_units(arena, plan, unit_of), split, hasher);
    plan->inputs = (km_planned_inputs){0};
    plan->case_count = 0;
    KM_EACH(input, plan->listed)
        if (shards[unit_of[input - plan->listed.items]] == shard->index && input->targets.count) {
            KM_APPEND(arena, plan->inputs, *input);
            plan->case_count += input->targets.count;
        }
    shard->split = km_hasher_finish(hasher, arena);
}
