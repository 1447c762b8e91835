/* Guesses what a plan will take. The rates are round figures for a machine of today. */
#include "plan/cost.h"

#include "base/error.h"
#include "base/file.h"
#include "base/index.h"
#include "base/text.h"
#include "meters/meters.h"
#include "workloads/workloads.h"

#include <math.h>

static const double preparing_rate = 1e8, set_up_rate = 1e9, cpu_rate = 2e10,
                    gpu_rate = 5e11; /* bytes/s */
static const double cpu_start_s = 0.01, gpu_start_s = 0.4, unknown_member_bytes = 1e7;
static const double row_bytes = 400, sample_bytes = 50, batches_in_min_time = 10,
                    least_iterations = 6, packing = 3;

static double estimate_bytes(const km_planned_input *input)
{
    const km_source *source = km_source_of(input->workload);
    const km_input described = {.size = sizeof described,
                                .path = *input->path ? input->path : NULL,
                                .generator = input->generator,
                                .keys = input->keys};
    const uint64_t file_bytes = km_file_bytes(input->path);
    return source ? source->estimate_bytes(&described, file_bytes) : (double)file_bytes;
}

/* A member is sized by its collection's index, since one machine may have fetched it and another
 * not. */
double *km_estimate_input_bytes(km_arena *arena, km_plan *plan, bool may_download)
{
    double *sizes = KM_NEW(arena, double, plan->inputs.count);
    km_lookup members = {0};
    bool has_index = false;
    km_error error = KM_NO_ERROR;
    KM_EACH(input, plan->inputs) {
        if (input->member && !has_index &&
            km_collection_of(input->workload)
                    ->estimate_bytes(arena, may_download, &members, &error) != KM_OK)
            KM_APPEND(arena, plan->notices,
                      km_format(arena, "the collection's inputs count as equally large, since %s",
                                error.message));
        has_index |= input->member != NULL;
        const size_t listed = input->member ? km_lookup_get(&members, input->member) : KM_ABSENT;
        const double unlisted = input->member ? unknown_member_bytes : estimate_bytes(input);
        sizes[input - plan->inputs.items] = listed == KM_ABSENT ? unlisted : (double)listed;
    }
    return sizes;
}

static double round_s(double bytes, bool on_cpu, double warm_up_s, double sampling_s)
{
    return bytes / set_up_rate +
           fmax(warm_up_s + sampling_s, least_iterations * bytes / (on_cpu ? cpu_rate : gpu_rate));
}

static double preparing_s(const km_planned_input *input, double bytes)
{
    const km_source *source = km_source_of(input->workload);
    const km_reordering *reordering =
        source ? km_reordering_named(source->reorderings, input->at.reorder) : NULL;
    return bytes / preparing_rate + (reordering ? bytes / reordering->bytes_per_s : 0);
}

double km_input_cost(const km_planned_input *input, double bytes)
{
    return preparing_s(input, bytes) +
           input->cases_asked * KM_LEAST_AUTO_ROUNDS * round_s(bytes, true, 0, 0.05);
}

static double meters_s(km_sampling_limits sampling)
{
    double seconds = 0;
    KM_EACH_LISTED(meter, km_meters)
        seconds += km_contains(sampling.meters, (*meter)->name) ? (*meter)->pass_s : 0;
    return seconds;
}

static void add_case(km_forecast *forecast, const km_target *target, double bytes,
                     bool starts_worker)
{
    const km_sampling_limits sampling = target->sampling;
    const double rounds[] = {km_least_rounds(target),
                             sampling.rounds ? sampling.rounds : KM_MOST_AUTO_ROUNDS},
                 sampling_s[] = {sampling.min_time_s, sampling.max_time_s};
    const double start_s = !starts_worker ? 0 : km_is_on_cpu(target) ? cpu_start_s : gpu_start_s;
    for (int end = 0; end < 2; end++) {
        forecast->seconds[end] +=
            rounds[end] * (start_s + round_s(bytes, km_is_on_cpu(target), sampling.min_time_s,
                                             sampling_s[end])) +
            meters_s(sampling);
        forecast->result_bytes[end] += rounds[end] * sample_bytes * batches_in_min_time *
                                       fmax(sampling_s[end] / fmax(sampling.min_time_s, 1e-3), 0.3);
    }
}

km_forecast km_forecast_plan(km_arena *arena, km_plan *plan)
{
    const double *sizes = km_estimate_input_bytes(arena, plan, false);
    km_forecast forecast = {0};
    km_index cached = {0};
    KM_EACH(input, plan->inputs) {
        const double bytes = sizes[input - plan->inputs.items];
        const km_known_plugin *last = NULL;
        KM_EACH(target, input->targets)
            if ((*target)->status == KM_OK) {
                add_case(&forecast, *target, bytes, (*target)->plugin != last);
                last = (*target)->plugin;
            }
        for (int end = 0; end < 2; end++) {
            forecast.seconds[end] += cpu_start_s + preparing_s(input, bytes);
            forecast.result_bytes[end] += row_bytes * (double)input->targets.count;
        }
        if (*input->path && km_index_add(arena, &cached, input->path))
            forecast.cache_bytes +=
                bytes + (input->member && !km_exists(input->path) ? bytes / packing : 0);
        forecast.scratch_bytes += 2 * bytes;
        forecast.largest_bytes = fmax(forecast.largest_bytes, 2 * bytes);
    }
    forecast.scratch_bytes = fmin(forecast.scratch_bytes, KM_BATCH_BYTES + forecast.largest_bytes);
    return forecast;
}
