/* The axes whose values a config lists by name. */
#include "plan/axes.h"

#include "base/text.h"

static const char *usual_spelling(const char *word)
{
    static const char *const synonyms[][2] = {
        {"float", "f32"},      {"single", "f32"},  {"fp32", "f32"},      {"float32", "f32"},
        {"double", "f64"},     {"fp64", "f64"},    {"float64", "f64"},   {"half", "f16"},
        {"fp16", "f16"},       {"float16", "f16"}, {"bfloat16", "bf16"}, {"complex64", "c64"},
        {"complex128", "c128"}};
    for (size_t i = 0; i < KM_COUNT(synonyms); i++)
        if (km_equal(word, synonyms[i][0]))
            return synonyms[i][1];
    return word;
}

static km_strings choices_of(const km_row_column *axis, const km_workload *workload)
{
    if (axis->choices)
        return km_strings_of(axis->choices);
    return km_strings_of(
        *(const char *const *const *)((const char *)workload + axis->workload_choices));
}

/* An axis on which the workload has no choices is ignored, and its one value is "". */
static km_status read_values(km_arena *arena, km_axis_choices given, km_strings known,
                             km_strings *values, km_error *error)
{
    KM_EACH(node, given.values) {
        const km_strings words = km_split(arena, (*node)->text, ", ");
        KM_EACH(word, words) {
            const char *choice = km_contains(known, *word) ? *word : usual_spelling(*word);
            if (known.count && !km_contains(known, choice))
                return KM_REJECT(*node, error, "'%s' cannot be '%s'%s", given.axis->key, *word,
                                 km_suggest(arena, *word, known));
            km_add_once(arena, values, known.count ? choice : "");
        }
    }
    if (!values->count)
        KM_APPEND(arena, *values, known.count ? known.items[0] : "");
    return KM_OK;
}

km_status km_plan_axes(km_planning *planning, km_error *error)
{
    KM_EACH(given, planning->experiment->axes) {
        km_axis_values read = {given->axis, .given = given->values.count > 0};
        KM_TRY(read_values(planning->arena, *given, choices_of(given->axis, planning->workload),
                           &read.values, error));
        KM_APPEND(planning->arena, planning->axes, read);
    }
    return KM_OK;
}

km_combinations km_cross_axes(const km_planning *planning, km_axes axes)
{
    km_combinations combinations = {0};
    (void)KM_PUSH(planning->arena, combinations);
    KM_EACH(axis, planning->axes) {
        if (!(axis->axis->axes & axes))
            continue;
        km_combinations longer = {0};
        KM_EACH(at, combinations)
            KM_EACH(value, axis->values) {
                km_axis_set(at, axis->axis, *value);
                KM_APPEND(planning->arena, longer, *at);
            }
        combinations = longer;
    }
    return combinations;
}
