/* Ranks the kernels of a section, on inputs that they all finished. */
#include "report/model.h"

#include "base/glob.h"
#include "base/text.h"

#include <math.h>

/* A kernel is not ranked if that would leave less than this share of the inputs to rank on. */
static const double least_common_share = 0.9;

static double time_of(const km_series *series, size_t input)
{
    return series && km_is_ok(series->cells[input]) ? fmax(series->cells[input].row->time_us, 1e-9)
                                                    : INFINITY;
}

static void find_fastest(km_section *section)
{
    for (size_t i = 0; i < section->inputs.count; i++) {
        km_section_input *input = &section->inputs.items[i];
        km_series *best = NULL;
        KM_EACH(series, section->series)
            if (time_of(series, i) < time_of(best, i)) {
                input->second = best;
                best = series;
            } else if (time_of(series, i) < time_of(input->second, i)) {
                input->second = series;
            }
        if ((input->best = best))
            best->fastest++;
    }
}

static void add_to_baseline(km_section *section, const km_series *series)
{
    for (size_t i = 0; i < section->inputs.count; i++) {
        km_cell *baseline = &section->inputs.items[i].baseline;
        if (time_of(series, i) < (baseline->row ? baseline->row->time_us : INFINITY))
            *baseline = series->cells[i];
    }
    section->baseline = series;
    section->baseline_label = series->label;
}

/* The best of those that match, on each input; or else the first that finished nearly as many as
 * any. */
static bool choose_baseline(km_model *model, km_section *section)
{
    const char *glob = model->request->baseline;
    const km_series *usual = section->series.items;
    size_t matches = 0, most = 0;
    KM_EACH(series, section->series) {
        most = KM_MAX(most, series->finished);
        if (glob && series->finished &&
            (km_matches(glob, series->label) ||
             km_names_labelled_kernel(&model->arena, glob, &series->example->at))) {
            add_to_baseline(section, series);
            matches++;
        }
    }
    while ((double)usual->finished < least_common_share * (double)most)
        usual++;
    if (!matches)
        add_to_baseline(section, usual);
    if (matches > 1) {
        section->baseline = NULL;
        section->baseline_label = km_format(&model->arena, "the best of %s", glob);
    }
    return matches > 0;
}

static int compare_coverage(const void *left, const void *right)
{
    const km_series *a = *(km_series *const *)left, *b = *(km_series *const *)right;
    return a->finished != b->finished ? KM_COMPARE(b->finished, a->finished) : KM_COMPARE(a, b);
}

static void choose_ranked(km_section *section, bool *common)
{
    for (size_t i = 0; i < section->inputs.count; i++)
        section->common += common[i] = section->inputs.items[i].baseline.row != NULL;
    const double least = least_common_share * (double)section->common;
    KM_SORT(section->ranking, compare_coverage);
    KM_EACH(listed, section->ranking) {
        size_t left = 0;
        for (size_t i = 0; i < section->inputs.count; i++)
            left += common[i] && km_is_ok((*listed)->cells[i]);
        if (!((*listed)->ranked = (double)left >= least))
            continue;
        section->common = left;
        for (size_t i = 0; i < section->inputs.count; i++)
            common[i] &= km_is_ok((*listed)->cells[i]);
    }
}

/* By the method of `kmeter compare --by kernel`, so that the two agree. */
static void average(km_model *model, const km_section *section, km_series *series,
                    const bool *common)
{
    km_arena scratch = {0};
    km_pair_list pairs = {0};
    for (size_t i = 0; i < section->inputs.count; i++) {
        const km_cell baseline = section->inputs.items[i].baseline, own = series->cells[i];
        if (!baseline.row || !km_is_ok(own) || (series->ranked && !common[i]))
            continue;
        km_pair *pair = KM_NEW(&scratch, km_pair, 1);
        *pair = (km_pair){baseline.row, own.row, .drifts = baseline.run != own.run};
        KM_APPEND(&scratch, pairs, pair);
    }
    series->change = km_judge_rivals(pairs, model->request->threshold);
    series->covered = pairs.count;
    series->speed_up = pairs.count ? exp(-series->change.estimate.centre) : NAN;
    KM_EACH(pair, pairs) {
        series->won += (*pair)->time.verdict == KM_FASTER;
        series->lost += (*pair)->time.verdict == KM_SLOWER;
    }
    km_arena_free(&scratch);
}

static int compare_ranks(const void *left, const void *right)
{
    const km_series *a = *(km_series *const *)left, *b = *(km_series *const *)right;
    if (a->ranked != b->ranked)
        return KM_COMPARE(b->ranked, a->ranked);
    return a->ranked && a->speed_up != b->speed_up ? KM_COMPARE(b->speed_up, a->speed_up)
                                                   : compare_coverage(left, right);
}

bool km_rank_section(km_model *model, km_section *section)
{
    bool *common = KM_NEW(&model->arena, bool, section->inputs.count);
    const bool matched = choose_baseline(model, section);
    find_fastest(section);
    KM_EACH(series, section->series)
        if (series->finished)
            KM_APPEND(&model->arena, section->ranking, series);
    choose_ranked(section, common);
    KM_EACH(series, section->ranking)
        average(model, section, *series, common);
    KM_SORT(section->ranking, compare_ranks);
    return matched;
}
