/* Measures a comparison's inconclusive cases again, with more rounds. */
#include "repro/confirm.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "machine/machine.h"
#include "repro/recipe.h"
#include "runner/record.h"

#include <stdlib.h>

enum { LEAST_ROUNDS = 2 * KM_MOST_AUTO_ROUNDS };

struct confirming {
    km_comparison *comparison;
    km_arena *arena;
    json_t *environments; /* the recipe of each side by its name; false if it cannot be had */
    json_t *experiments;
    size_t doubtful;
};

static bool is_doubtful(const km_pair *pair)
{
    return pair->fate == KM_BOTH_OK && pair->time.verdict == KM_INCONCLUSIVE;
}

/* Takes the config. */
static km_status plan(km_campaign *campaign, json_t *config, km_error *error)
{
    char *text = json_dumps(config, 0);
    const km_node *root = NULL;
    json_decref(config);
    const km_status status =
        km_yaml_parse(&campaign->arena, km_argument_place(&campaign->arena, "")->origin,
                      text ? text : "", text ? strlen(text) : 0, &root, error);
    free(text);
    return status == KM_OK ? km_campaign_plan(campaign, root, error) : status;
}

static json_t *environment_recipe(km_arena *arena, km_side side)
{
    km_strings files = {0};
    const char *name = NULL;
    const json_t *plugin = NULL;
    json_object_foreach(json_object_get(side.environment, "plugins"), name, plugin)
        if (km_equal(km_json_get(plugin, "status"), "ok"))
            KM_APPEND(arena, files, km_json_get(plugin, "path"));
    json_t *present = km_steering_variables(km_side_patterns(arena, side), (km_strings){0});
    json_t *recipe = json_pack("{soso}", "env", km_variables_recipe(side, present), "plugins",
                               km_json_strings(files));
    json_decref(present);
    return recipe;
}

static json_t *experiment_recipe(km_side side, const km_row *row, double rounds)
{
    const json_t *input = km_input_record(side.run, row);
    size_t device = 0;
    if (!input || !km_device_record(side, row, &device) ||
        (*km_json_get(input, "path") && !km_exists(km_json_get(input, "path"))))
        return NULL;
    json_t *recipe = km_case_recipe(side.run, row);
    km_json_set_text(recipe, "inputs",
                     *km_json_get(input, "path") ? km_json_get(input, "path") : row->input);
    km_json_set_number(recipe, "devices", (double)device);
    km_json_set_number(recipe, "rounds", rounds);
    return recipe;
}

/* What this machine would now record for a side must be what the side's run recorded. */
static km_status check_still_here(struct confirming *confirming, km_side side, json_t *experiments,
                                  json_t *environment, km_error *error)
{
    km_campaign campaign = {0};
    km_status status = plan(
        &campaign,
        json_pack("{sos{sO}}", "experiments", experiments, "environments", "probe", environment),
        error);
    if (status == KM_OK) {
        km_record_start(&campaign, 0);
        const km_run now = {.record = campaign.record};
        json_t *then_facts = km_side_facts(side),
               *now_facts = km_side_facts((km_side){
                   "", &now, json_array_get(json_object_get(now.record, "environments"), 0)});
        const km_differences differences =
            km_facts_differences(confirming->arena, then_facts, now_facts, true);
        KM_EACH(difference, differences)
            if (status == KM_OK && !km_starts_with(difference->what, "kmeter ") &&
                !km_equal(difference->what, "machine memory"))
                status = KM_FAIL(error, KM_UNAVAILABLE, "its %s was %s and is now %s",
                                 difference->what, difference->old, difference->new);
        json_decref(then_facts);
        json_decref(now_facts);
    }
    km_campaign_free(&campaign);
    return status;
}

static km_side side_of(const km_comparison *comparison, const km_pair *pair, bool new)
{
    return new ? comparison->levels.items[pair->level].new
               : comparison->levels.items[pair->level].old;
}

static void examine_side(struct confirming *confirming, km_side side, bool new)
{
    km_comparison *comparison = confirming->comparison;
    km_error error = KM_NO_ERROR;
    json_t *experiments = json_array(), *environment = environment_recipe(confirming->arena, side);
    KM_EACH(pair, comparison->pairs)
        if (is_doubtful(pair) && km_equal(side_of(comparison, pair, new).name, side.name))
            json_array_append_new(experiments,
                                  experiment_recipe(side, new ? pair->new : pair->old, 1));
    km_status status = KM_FAIL(&error, KM_UNAVAILABLE, "its inputs are not where they were");
    if (km_hidden_variable(side))
        km_explain(&error, "the value of %s was not recorded, since its name suggests a secret",
                   km_hidden_variable(side));
    else if (json_array_size(experiments))
        status = check_still_here(confirming, side, json_incref(experiments), environment, &error);
    if (status != KM_OK)
        KM_APPEND(confirming->arena, comparison->notes,
                  km_format(confirming->arena, "'%s' cannot be measured again here: %s.", side.name,
                            error.message));
    km_json_set(confirming->environments, side.name,
                status == KM_OK ? json_incref(environment) : json_false());
    json_decref(environment);
    json_decref(experiments);
}

static void add_experiments(struct confirming *confirming, const km_pair *pair)
{
    const double rounds = KM_MAX(LEAST_ROUNDS, 2 * KM_MAX(pair->old->rounds, pair->new->rounds));
    confirming->doubtful++;
    for (int new = 0; new < 2; new ++) {
        const km_side side = side_of(confirming->comparison, pair, new);
        if (!json_object_get(confirming->environments, side.name))
            examine_side(confirming, side, new);
        json_t *environment = json_object_get(confirming->environments, side.name);
        json_t *recipe = json_is_object(environment)
                             ? experiment_recipe(side, new ? pair->new : pair->old, rounds)
                             : NULL;
        if (!recipe)
            continue;
        km_json_set(km_json_child(recipe, "environments"), side.name, json_incref(environment));
        json_array_append_new(confirming->experiments, recipe);
    }
}

/* It keeps the extra cells of the row that it replaces, which belong to that row's run. */
static const km_row *find_row(km_arena *arena, const km_run *run, const char *environment,
                              const km_row *before)
{
    KM_EACH(row, run->rows)
        if (km_equal(row->case_id, before->case_id) && km_equal(row->environment, environment) &&
            (row->status == KM_OK || row->status == KM_WRONG)) {
            km_row *copy = memcpy(KM_NEW(arena, km_row, 1), row, sizeof *row);
            copy->extras = before->extras;
            return copy;
        }
    return NULL;
}

/* Two sides that were measured in turn have no drift between them. */
static size_t replace_rows(km_comparison *comparison, const km_run *confirmation)
{
    size_t replaced = 0;
    KM_EACH(pair, comparison->pairs) {
        if (!is_doubtful(pair))
            continue;
        const km_row *old = find_row(&comparison->arena, confirmation,
                                     side_of(comparison, pair, false).name, pair->old),
                     *new = find_row(&comparison->arena, confirmation,
                                     side_of(comparison, pair, true).name, pair->new);
        old = old && old->status == KM_OK ? old : NULL;
        if (!old && !new)
            continue;
        pair->drifts = !old || !new;
        pair->old = old ? old : pair->old;
        pair->new = new ? new : pair->new;
        replaced++;
    }
    return replaced;
}

static km_status measure(struct confirming *confirming, const char *folder, km_observer observer,
                         km_run *confirmation, km_error *error)
{
    km_campaign campaign = {.observer = observer};
    km_status status =
        plan(&campaign,
             json_pack("{sssO}", "name", "confirm", "experiments", confirming->experiments), error);
    if (status == KM_OK)
        status = km_campaign_run(&campaign, folder, error);
    km_campaign_free(&campaign);
    KM_TRY(status);
    KM_TRY(km_run_read(folder, confirmation, error));
    const size_t replaced = replace_rows(confirming->comparison, confirmation);
    KM_APPEND(confirming->arena, confirming->comparison->notes,
              km_format(confirming->arena,
                        "%zu of %zu inconclusive cases were measured again, into '%s'.", replaced,
                        confirming->doubtful, folder));
    km_comparison_judge(confirming->comparison);
    return KM_OK;
}

km_status km_confirm(km_comparison *comparison, const char *folder, km_observer observer,
                     km_run *confirmation, km_error *error)
{
    struct confirming confirming = {comparison, &comparison->arena, json_object(), json_array(), 0};
    KM_EACH(pair, comparison->pairs)
        if (is_doubtful(pair))
            add_experiments(&confirming, pair);
    if (!confirming.doubtful)
        KM_APPEND(confirming.arena, comparison->notes,
                  "No case is inconclusive, so none was measured again.");
    const km_status status = json_array_size(confirming.experiments)
                                 ? measure(&confirming, folder, observer, confirmation, error)
                                 : KM_OK;
    json_decref(confirming.environments);
    json_decref(confirming.experiments);
    return status;
}
