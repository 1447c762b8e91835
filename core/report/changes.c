/* Figures of what changed: old against new, and the trend over more sides. */
#include "report/model.h"

#include "base/file.h"
#include "base/text.h"

#include <math.h>

enum { MOST_ROWS = 40, MOST_DOTS = 800 };

static const int verdict_looks[] = {
    [KM_INCONCLUSIVE] = KM_GREY, [KM_SAME] = 6, [KM_SLOWER] = KM_RED, [KM_FASTER] = KM_BLUE};

static int compare_groups(const void *a, const void *b)
{
    return KM_COMPARE((*(const km_group *const *)b)->time.estimate.centre,
                      (*(const km_group *const *)a)->time.estimate.centre);
}

static void chart_kernels(km_model *model)
{
    km_arena *arena = &model->arena;
    km_comparison *comparison = &model->comparison;
    km_chart chart = {
        "change-by-kernel", "Old against new, by kernel",
        "The geometric mean over a kernel's inputs, with its 95% interval; the worst first.",
        .x = {"new time over old (×)", true}};
    KM_LIST(const km_group *) groups = {0};
    KM_EACH(group, comparison->groups)
        if (group->measured)
            KM_APPEND(arena, groups, group);
    KM_SORT(groups, compare_groups);
    groups.count = KM_MIN(groups.count, MOST_ROWS);
    KM_EACH(group, groups)
        KM_APPEND(arena, chart.y.names,
                  km_format(arena, "%s%s%s", km_group_label(comparison, *group),
                            comparison->levels.count > 1 ? " in " : "",
                            comparison->levels.count > 1
                                ? comparison->levels.items[(*group)->level].new.name
                                : ""));
    for (km_verdict verdict = KM_INCONCLUSIVE; verdict <= KM_FASTER; verdict++) {
        km_chart_start_trace(arena, &chart, km_verdict_name(verdict), KM_SPANS,
                             verdict_looks[verdict]);
        for (size_t row = 0; row < groups.count; row++) {
            const km_change *change = &groups.items[row]->time;
            if (change->verdict == verdict)
                km_chart_add(arena, &chart,
                             (km_point){exp(change->estimate.centre), (double)row, exp(change->low),
                                        exp(change->high), NAN, NAN, chart.y.names.items[row]});
        }
    }
    km_chart_add_rule(arena, &chart, 1, NAN);
    km_charts_add(arena, &model->change_charts, chart);
}

void km_chart_changes(km_model *model)
{
    km_arena *arena = &model->arena;
    km_chart chart = {
        "change-by-case",
        "Old against new, by case",
        "Each point is one case. Of a verdict that many have, an even sample is shown.",
        {"old time (µs)", true},
        {"new time over old (×)", true}};
    chart_kernels(model);
    for (km_verdict verdict = KM_INCONCLUSIVE; verdict <= KM_FASTER; verdict++) {
        km_chart_start_trace(arena, &chart,
                             km_format(arena, "%s (%zu)", km_verdict_name(verdict),
                                       model->comparison.verdicts[verdict]),
                             KM_DOTS, verdict_looks[verdict]);
        KM_EACH(pair, model->comparison.pairs)
            if (pair->fate == KM_BOTH_OK && pair->time.verdict == verdict)
                km_chart_add(arena, &chart,
                             km_point_at(pair->old->time_us, exp(pair->time.estimate.centre),
                                         pair->new->input));
        km_chart_thin(&chart, MOST_DOTS);
    }
    km_chart_add_rule(arena, &chart, NAN, 1);
    km_charts_add(arena, &model->change_charts, chart);
}

struct trend {
    const char *label;
    double *sums; /* of the logarithms of time over the first side's, for each side */
    double cases, swing;
};

typedef KM_LIST(struct trend) trend_list;

/* The time of each of model->latest on each side, or 0. */
static double *times_by_side(km_model *model)
{
    const size_t sides = model->sides.count;
    double *times = KM_NEW(&model->arena, double, sides * model->latest.count);
    json_t *numbers = json_object();
    KM_EACH(cell, model->latest)
        (void)km_number_of(numbers, cell->row->case_id);
    KM_EACH(side, model->sides)
        KM_EACH(row, side->run->rows)
            if (row->status == KM_OK && km_equal(row->environment, side->name))
                times[km_number_of(numbers, row->case_id) * sides +
                      (size_t)(side - model->sides.items)] = row->time_us;
    json_decref(numbers);
    return times;
}

static trend_list find_trends(km_model *model)
{
    km_arena *arena = &model->arena;
    const size_t sides = model->sides.count;
    const double *times = times_by_side(model);
    json_t *numbers = json_object();
    trend_list trends = {0};
    for (size_t i = 0; i < model->latest.count; i++, times += sides) {
        size_t present = 0;
        while (present < sides && times[present] > 0)
            present++;
        if (present < sides)
            continue;
        const char *label = km_row_kernel_label(arena, model->latest.items[i].row);
        const size_t number = km_number_of(numbers, label);
        if (number == trends.count)
            KM_APPEND(arena, trends, {label, KM_NEW(arena, double, sides)});
        trends.items[number].cases++;
        for (size_t side = 0; side < sides; side++)
            trends.items[number].sums[side] += log(times[side] / times[0]);
    }
    KM_EACH(trend, trends)
        for (size_t side = 0; side < sides; side++)
            trend->swing = fmax(trend->swing, fabs(trend->sums[side]) / trend->cases);
    json_decref(numbers);
    return trends;
}

static int compare_trends(const void *a, const void *b)
{
    return KM_COMPARE(((const struct trend *)b)->swing, ((const struct trend *)a)->swing);
}

void km_chart_trend(km_model *model)
{
    km_arena *arena = &model->arena;
    trend_list trends = find_trends(model);
    km_strings labels = {0};
    km_chart chart = {
        "trend",
        "The trend",
        "For the kernels that moved most: the geometric mean over the cases that are ok in every "
        "run, whose number is in brackets. Runs are in the order of the table under Machine.",
        {model->request->run_count > 1 ? "run, in order of time" : "environment"},
        {"time over that in the first (×)", true}};
    KM_EACH(side, model->sides)
        KM_APPEND(
            arena, chart.x.names,
            model->request->run_count == 1
                ? side->name
                : km_format(arena, "%s%s%s", km_path_name(km_path_real(arena, side->run->folder)),
                            model->sides.count > model->request->run_count ? " " : "",
                            model->sides.count > model->request->run_count ? side->name : ""));
    KM_SORT(trends, compare_trends);
    for (size_t i = 0; i < KM_MIN(trends.count, KM_MOST_SHOWN); i++)
        KM_APPEND(arena, labels, trends.items[i].label);
    const int *looks = km_looks_for(model, labels);
    for (size_t i = 0; i < labels.count; i++) {
        km_chart_start_trace(arena, &chart,
                             km_format(arena, "%s (%.0f)", labels.items[i], trends.items[i].cases),
                             KM_CURVE, looks[i]);
        for (size_t side = 0; side < model->sides.count; side++)
            km_chart_add(arena, &chart,
                         km_point_at((double)side,
                                     exp(trends.items[i].sums[side] / trends.items[i].cases),
                                     chart.x.names.items[side]));
    }
    km_charts_add(arena, &model->change_charts, chart);
}
