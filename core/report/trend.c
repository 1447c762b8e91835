/* The trend of each kernel over three sides or more. */
#include "report/model.h"

#include "base/file.h"
#include "base/text.h"

#include <math.h>

/* A kernel in one precision and cache state on one device. */
struct trend {
    const km_row *example;
    KM_LIST(const double *) cases; /* each one's time on each side, or 0 */
    double *ratios;                /* to the first side that has any; NaN on a side that has none */
    double count, swing;
};

typedef KM_LIST(struct trend) trend_list;

/* The times of model->latest, one case after the other. */
static double *times_by_side(km_model *model)
{
    const size_t sides = model->sides.count;
    double *times = KM_NEW(&model->arena, double, sides * model->latest.count);
    km_index numbers = {0};
    KM_EACH(cell, model->latest)
        (void)km_index_number(&model->arena, &numbers, cell->row->case_id);
    KM_EACH(side, model->sides)
        KM_EACH(row, side->run->rows)
            if (row->status == KM_OK && km_equal(row->environment, side->name))
                times[km_index_number(&model->arena, &numbers, row->case_id) * sides +
                      (size_t)(side - model->sides.items)] = row->time_us;
    return times;
}

static trend_list find_trends(km_model *model)
{
    km_arena *arena = &model->arena;
    const double *times = times_by_side(model);
    km_index numbers = {0};
    trend_list trends = {0};
    KM_EACH(cell, model->latest) {
        const km_row *row = cell->row;
        const size_t number = km_index_number(
            &model->arena, &numbers,
            km_format(
                arena, "%s\n%s",
                km_axes_key(arena, &row->at, KM_WORKLOAD_AXES | KM_KERNEL_AXES | KM_SETTING_AXES),
                row->device));
        if (number >= trends.count)
            KM_APPEND(arena, trends, {row, .ratios = KM_NEW(arena, double, model->sides.count)});
        KM_APPEND(arena, trends.items[number].cases,
                  times + (size_t)(cell - model->latest.items) * model->sides.count);
    }
    return trends;
}

/* A side on which the kernel has no result at all costs only its own point. */
static void average(km_arena *arena, struct trend *trend, size_t sides)
{
    KM_LIST(size_t) present = {0};
    for (size_t side = 0; side < sides; side++) {
        bool any = false;
        KM_EACH(times, trend->cases)
            any |= (*times)[side] > 0;
        if (any)
            KM_APPEND(arena, present, side);
        trend->ratios[side] = any ? 0 : NAN;
    }
    KM_EACH(times, trend->cases) {
        bool everywhere = present.count > 1;
        KM_EACH(side, present)
            everywhere &= (*times)[*side] > 0;
        trend->count += everywhere;
        KM_EACH(side, present)
            trend->ratios[*side] +=
                everywhere ? log((*times)[*side] / (*times)[*present.items]) : 0;
    }
    trend->swing = -1;
    KM_EACH(side, present) {
        trend->swing = fmax(trend->swing, fabs(trend->ratios[*side] / trend->count));
        trend->ratios[*side] = exp(trend->ratios[*side] / trend->count);
    }
}

static int compare_trends(const void *a, const void *b)
{
    return KM_COMPARE(((const struct trend *)b)->swing, ((const struct trend *)a)->swing);
}

static const char *side_name(km_model *model, km_side side)
{
    const char *folder = km_path_name(km_path_real(&model->arena, side.run->folder));
    if (model->request->run_count == 1)
        return side.name;
    return model->sides.count > model->request->run_count
               ? km_format(&model->arena, "%s %s", folder, side.name)
               : folder;
}

/* A kernel that comes twice keeps its colour, and gets another shape. */
static void add_trend(km_model *model, km_chart *chart, const struct trend *trend, int look)
{
    km_arena *arena = &model->arena;
    const km_row *row = trend->example;
    KM_EACH(trace, chart->traces)
        look += trace->look == look ? KM_COLOURS : 0;
    km_chart_start_trace(arena, chart,
                         km_format(arena, "%s %s on %s (%.0f)", km_kernel_label(arena, &row->at),
                                   km_setting_label(arena, &row->at),
                                   km_equal(row->device_id, "cpu") ? "the CPU" : row->device,
                                   trend->count),
                         KM_CURVE, look);
    for (size_t side = 0; side < model->sides.count; side++)
        km_chart_add(arena, chart,
                     km_point_at((double)side, trend->ratios[side], chart->x.names.items[side]));
}

void km_chart_trend(km_model *model)
{
    km_arena *arena = &model->arena;
    trend_list trends = find_trends(model);
    km_strings labels = {0};
    km_chart chart = {
        "trend",
        "The trend",
        "For the kernels that moved most: the geometric mean over the cases that are ok "
        "throughout, whose number is in brackets. The order is that of the table under Machine.",
        {model->request->run_count > 1 ? "run, in order of time" : "environment"},
        {"time over that in the first (×)", true}};
    KM_EACH(side, model->sides)
        KM_APPEND(arena, chart.x.names, side_name(model, *side));
    KM_EACH(trend, trends)
        average(arena, trend, model->sides.count);
    KM_SORT(trends, compare_trends);
    for (size_t i = 0; i < KM_MIN(trends.count, KM_MOST_SHOWN); i++)
        KM_APPEND(arena, labels, km_kernel_label(arena, &trends.items[i].example->at));
    const int *looks = km_looks_for(model, labels);
    for (size_t i = 0; i < labels.count; i++)
        add_trend(model, &chart, &trends.items[i], looks[i]);
    km_charts_add(arena, &model->change_charts, chart);
}
