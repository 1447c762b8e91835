/* Turns what a batch has measured into rows. */
#include "runner/batch.h"

#include "base/mapping.h"
#include "base/text.h"
#include "stats/estimate.h"

#include <math.h>

/* Half the width of an interval that earns the flag. */
static const double noisy_half_width = 0.05;

static double centre(km_numbers rounds)
{
    return exp(km_trimmed_log_mean(rounds.items, rounds.count).centre);
}

static void fill_figures(km_arena *arena, km_case_state *state, km_row *row)
{
    const double half_width =
        km_half_width(km_trimmed_log_mean(state->times_us.items, state->times_us.count));
    row->time_us = centre(state->times_us);
    row->time_lo_us = row->time_us * exp(-half_width);
    row->time_hi_us = row->time_us * exp(half_width);
    row->wall_us = centre(state->walls_us);
    row->rounds = (double)state->times_us.count;
    row->samples = state->samples;
    row->setup_ms = centre(state->setups_ms);
    row->memory_bytes = state->memory_bytes;
    row->gflops = state->flops / row->time_us / 1e3;
    row->gbytes_s = state->bytes / row->time_us / 1e3;
    row->round_times_us = km_numbers_text(arena, state->times_us);
    row->round_setup_ms = km_numbers_text(arena, state->setups_ms);
    if (half_width > noisy_half_width)
        km_add_once(arena, &state->flags, "noisy");
    if (row->rounds < km_least_rounds(state->target))
        km_add_once(arena, &state->flags, "interrupted");
}

static const char *extra_cell(km_arena *arena, const km_prepared *prepared, const char *name,
                              double time_us)
{
    double value = NAN;
    KM_EACH_LISTED(column, prepared->input->workload->columns)
        if (km_equal((*column)->name, name))
            value = km_json_number(json_object_get(prepared->reply, "columns"), name, NAN) /
                    ((*column)->kind == KM_RATE ? 1e-6 * time_us : 1);
    return !isfinite(value) ? "" : km_format(arena, value == rint(value) ? "%.0f" : "%.9g", value);
}

static km_row row_of(km_input_batch *batch, km_case_state *state)
{
    km_arena *arena = &batch->arena;
    const km_campaign *campaign = batch->campaign;
    const km_planned_input *input = state->prepared->input;
    const km_target *target = state->target;
    km_row row = km_row_empty();
    row.case_id = state->id;
    row.workload = input->workload->name;
    row.input = input->name;
    row.values = input->values;
    row.plugin = target->plugin->name;
    row.kernel = target->kernel;
    row.precision = target->precision;
    row.cache = target->cache;
    row.options = target->options;
    row.environment = campaign->config.environments.items[target->environment].name;
    row.host = km_json_get(json_object_get(campaign->record, "machine"), "host");
    row.device = target->device.name;
    row.device_id = target->device.id;
    row.status = state->status;
    row.reason = state->reason;
    row.detail = state->detail;
    if (state->status == KM_OK)
        fill_figures(arena, state, &row);
    if (state->status == KM_OK || (state->status == KM_WRONG && state->error_ratio > 1))
        row.error_ratio = state->error_ratio;
    const char *flag = NULL;
    const json_t *warning = NULL;
    json_object_foreach(json_object_get(state->prepared->reply, "warnings"), flag, warning)
        if (*flag)
            km_add_once(arena, &state->flags, flag);
    row.flags = km_join(arena, state->flags, " ");
    row.extras = KM_NEW(arena, const char *, campaign->extra_columns.count);
    for (size_t i = 0; i < campaign->extra_columns.count; i++)
        row.extras[i] =
            extra_cell(arena, state->prepared, campaign->extra_columns.items[i], row.time_us);
    return row;
}

void km_batch_finish(km_input_batch *batch)
{
    km_campaign *campaign = batch->campaign;
    KM_EACH(prepared, batch->inputs) {
        km_scratch_close((*prepared)->store);
        KM_EACH(state, (*prepared)->cases) {
            if (state->status == KM_OK && !state->times_us.count)
                continue;
            const km_row row = row_of(batch, state);
            if (campaign->writer.folder)
                km_run_add_row(&campaign->writer, &row);
            if (campaign->observer.row)
                campaign->observer.row(campaign->observer.context, &row);
        }
        json_decref((*prepared)->reply);
    }
    km_arena_free(&batch->arena);
}
