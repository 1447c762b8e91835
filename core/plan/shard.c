/* Splits a plan's inputs into shards of about equal cost. Nothing here may depend on the machine:
 * not on its plugins, its devices or its paths. */
#include "plan/cost.h"

#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* An input with all its choices of `values`. */
struct parcel {
    const char *key;
    double cost;
    size_t number;
};

typedef KM_LIST(struct parcel) parcel_list;

static int compare_parcels(const void *left, const void *right)
{
    const struct parcel *a = left, *b = right;
    return a->cost != b->cost ? KM_COMPARE(b->cost, a->cost) : strcmp(a->key, b->key);
}

static parcel_list pack(km_arena *arena, km_plan *plan, size_t *parcel_of)
{
    const double *weights = km_weigh_inputs(arena, plan, true);
    json_t *numbers = json_object();
    parcel_list parcels = {0};
    for (size_t i = 0; i < plan->listed.count; i++) {
        const km_planned_input *input = &plan->listed.items[i];
        const char *key = km_format(arena, "%s\n%s", input->workload->name, input->name);
        if ((parcel_of[i] = km_number_of(numbers, key)) == parcels.count)
            KM_APPEND(arena, parcels, {key, 0, parcels.count});
        parcels.items[parcel_of[i]].cost += km_input_cost(weights[i], input->breadth);
    }
    json_decref(numbers);
    return parcels;
}

/* The costliest first, each to the shard that has least. */
static size_t *deal(km_arena *arena, parcel_list parcels, size_t count, km_hasher *hasher)
{
    size_t *shards = KM_NEW(arena, size_t, parcels.count);
    double *loads = KM_NEW(arena, double, count);
    KM_SORT(parcels, compare_parcels);
    KM_EACH(parcel, parcels) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < count; shard++)
            lightest = loads[shard] < loads[lightest] ? shard : lightest;
        loads[lightest] += parcel->cost;
        shards[parcel->number] = lightest;
        const char *line = km_format(arena, "%s\n%zu\n", parcel->key, lightest);
        km_hasher_add(hasher, line, strlen(line));
    }
    return shards;
}

static void hash_experiments(const json_t *resolved, km_hasher *hasher)
{
    json_t *experiments = json_deep_copy(json_object_get(resolved, "experiments")),
           *experiment = NULL, *environment = NULL;
    const char *name = NULL;
    size_t index = 0;
    json_array_foreach(experiments, index, experiment) {
        json_object_del(experiment, "inputs");
        json_object_foreach(json_object_get(experiment, "environments"), name, environment)
            json_object_del(environment, "plugins");
    }
    char *text = json_dumps(experiments, JSON_COMPACT | JSON_SORT_KEYS);
    km_hasher_add(hasher, text, text ? strlen(text) : 0);
    free(text);
    json_decref(experiments);
}

const char *km_plan_keep_shard(km_arena *arena, km_plan *plan, km_shard shard)
{
    size_t *parcel_of = KM_NEW(arena, size_t, plan->listed.count);
    km_hasher *hasher = km_hasher_new();
    plan->inputs = plan->listed;
    hash_experiments(plan->resolved, hasher);
    const size_t *shards = deal(arena, pack(arena, plan, parcel_of), shard.count, hasher);
    plan->inputs = (km_planned_inputs){0};
    plan->case_count = 0;
    KM_EACH(input, plan->listed)
        if (shards[parcel_of[input - plan->listed.items]] == shard.index && input->targets.count) {
            KM_APPEND(arena, plan->inputs, *input);
            plan->case_count += input->targets.count;
        }
    return km_hasher_finish(hasher, arena);
}
