/* Turns a case into its row, and an unfinished row back into a case. */
#include "runner/rows.h"

#include "base/text.h"
#include "meters/meters.h"
#include "model/complex.h"
#include "runner/scheduler.h"
#include "runner/tuning.h"
#include "stats/estimate.h"

#include <math.h>

/* Half the width of an interval that earns the flag. */
static const double noisy_half_width = 0.05;

static double centre(km_numbers rounds)
{
    return exp(km_trimmed_log_mean(rounds.items, rounds.count).centre);
}

/* The share is the time that the scarcer resource needs, over the time taken. */
static void fill_roofline(km_arena *arena, const km_limits_record *limits,
                          const km_case_state *state, km_row *row, km_strings *flags)
{
    const double memory_share = row->gbytes_s / km_peak_gbytes_s(limits);
    row->roofline = fmax(memory_share, row->gflops / km_peak_gflops(limits, row->precision));
    if (row->roofline != memory_share || !(memory_share > 0) || !state->working_bytes)
        return;
    if (km_equal(row->cache, "warm") && state->working_bytes <= limits->cache_bytes)
        km_add_once(arena, flags, "in_cache");
    else if (memory_share > 1 && state->passes * state->working_bytes < state->bytes)
        km_add_once(arena, flags, "compact");
}

/* The same for the bytes that the kernel holds, against the level of memory that they fit in. */
static void fill_cache_roofline(const km_limits_record *limits, const km_case_state *state,
                                km_row *row)
{
    const double limit = km_equal(row->cache, "warm")
                             ? km_cache_gbytes_s(limits, state->working_bytes)
                             : km_peak_gbytes_s(limits);
    const double gbytes_s =
        fmin(state->bytes, state->passes * state->working_bytes) / row->time_us / 1e3;
    if (state->working_bytes && limit > 0)
        row->cache_roofline =
            fmax(gbytes_s / limit, row->gflops / km_peak_gflops(limits, row->precision));
}

/* The parts add up to the whole. They stay empty for a kernel that names none. */
static void fill_setup(const km_case_state *state, km_row *row)
{
    row->setup_ms = centre(state->setups_ms);
    if (!(state->upload_shares + state->tune_shares > 0))
        return;
    const double scale_ms = row->setup_ms / (double)state->setups_ms.count;
    row->upload_ms = scale_ms * state->upload_shares;
    row->tune_ms = scale_ms * state->tune_shares;
    row->convert_ms = fmax(row->setup_ms - row->upload_ms - row->tune_ms, 0);
}

static void fill_figures(km_arena *arena, const km_case_state *state, km_row *row,
                         km_strings *flags)
{
    const double half_width =
        km_half_width(km_trimmed_log_mean(state->times_us.items, state->times_us.count));
    row->time_us = centre(state->times_us);
    row->time_lo_us = row->time_us * exp(-half_width);
    row->time_hi_us = row->time_us * exp(half_width);
    row->wall_us = centre(state->walls_us);
    row->rounds = (double)state->times_us.count;
    row->samples = state->samples;
    fill_setup(state, row);
    row->reorder_ms = km_reading_of(state->input->prepared.columns, "reorder_ms");
    row->memory_bytes = state->memory_bytes;
    row->gflops = state->flops / row->time_us / 1e3;
    row->gbytes_s = state->bytes / row->time_us / 1e3;
    KM_EACH(reading, state->readings)
        km_row_set_number(row, km_row_column_named(reading->column), reading->value);
    row->round_times_us = km_numbers_text(arena, state->times_us);
    row->round_setup_ms = km_numbers_text(arena, state->setups_ms);
    row->round_exchange_us = km_numbers_text(arena, state->exchanges_us);
    row->round_choices = km_numbers_text(arena, state->choices);
    if (state->controls_us.count == state->times_us.count) {
        row->round_best = km_numbers_text(arena, state->bests);
        row->round_control_us = km_numbers_text(arena, state->controls_us);
    }
    row->turns = km_turns_names[2 * state->fine_rounds > state->times_us.count ? KM_FINE_TURNS
                                                                               : KM_ROUND_TURNS];
    if (half_width > noisy_half_width)
        km_add_once(arena, flags, "noisy");
    if (km_is_due(state) || state->undecided)
        km_add_once(arena, flags, KM_INTERRUPTED);
}

/* A row has no host's time for each round, so those are taken to keep their ratio to the device's.
 */
void km_case_restore(km_arena *arena, km_case_state *state, const km_row *row)
{
    const km_strings flags = km_split(arena, row->flags, " ");
    state->times_us = km_numbers_parse(arena, row->round_times_us);
    state->setups_ms = km_numbers_parse(arena, row->round_setup_ms);
    state->upload_shares = fmax(row->upload_ms / row->setup_ms, 0) * (double)state->setups_ms.count;
    state->tune_shares = fmax(row->tune_ms / row->setup_ms, 0) * (double)state->setups_ms.count;
    KM_EACH(time_us, state->times_us)
        KM_APPEND(arena, state->walls_us, *time_us * row->wall_us / row->time_us);
    state->samples = row->samples;
    state->error_ratio = row->error_ratio;
    state->memory_bytes = row->memory_bytes;
    state->flops = 1e3 * row->gflops * row->time_us;
    state->bytes = 1e3 * row->gbytes_s * row->time_us;
    KM_EACH_LISTED(meter, km_meters)
        KM_EACH_LISTED(column, (*meter)->columns)
            km_set_reading(arena, &state->readings, *column,
                           km_row_number(row, km_row_column_named(*column)));
    state->detail = row->detail;
    state->exchanges_us = km_numbers_parse(arena, row->round_exchange_us);
    state->bests = km_numbers_parse(arena, row->round_best);
    state->controls_us = km_numbers_parse(arena, row->round_control_us);
    state->fine_rounds =
        km_equal(row->turns, km_turns_names[KM_FINE_TURNS]) ? state->times_us.count : 0;
    km_restore_choices(arena, state, row);
    KM_EACH(flag, flags)
        if (!km_equal(*flag, "noisy") && !km_equal(*flag, KM_INTERRUPTED))
            km_add_once(arena, &state->flags, *flag);
}

static const char *extra_cell(km_arena *arena, const km_open_input *input, const char *name,
                              double time_us)
{
    double value = NAN;
    KM_EACH_LISTED(column, input->planned->workload->columns)
        if (km_equal((*column)->name, name))
            value = km_reading_of(input->prepared.columns, name) /
                    ((*column)->kind == KM_RATE ? 1e-6 * time_us : 1);
    return !isfinite(value) ? "" : km_format(arena, value == rint(value) ? "%.0f" : "%.9g", value);
}

/* A plugin's workload may have had a column before kmeter took up its name, and keeps it. */
static void fill_claimed_columns(km_arena *arena, const km_open_input *input, km_row *row)
{
    KM_EACH_LISTED(own, input->planned->workload->columns) {
        const km_row_column *column = km_row_column_named((*own)->name);
        if (column && column->added && column->type == KM_NUMBER_CELL)
            (void)km_row_set(row, column, extra_cell(arena, input, column->name, row->time_us));
    }
}

/* Nothing is known of a program but its time. */
static void clear_unknown_figures(km_row *row)
{
    row->setup_ms = row->memory_bytes = row->gflops = row->gbytes_s = row->error_ratio = NAN;
    row->round_setup_ms = "";
}

bool km_has_outcome(const km_case_state *state)
{
    return state->status != KM_OK || state->times_us.count;
}

km_row km_row_of_case(km_arena *arena, const km_case_state *state, const km_run_record *record,
                      km_strings extra_columns)
{
    const km_target *target = state->target;
    km_strings flags = {0};
    km_row row = km_row_empty();
    km_axes_copy(&row.at, &target->at, KM_ALL_AXES);
    km_axes_copy(&row.at, &state->input->planned->at, KM_PREPARED_AXES);
    row.host = km_record_host(record);
    row.machine_id = km_or_empty(record->machine_id);
    row.case_id = state->id;
    row.status = state->status;
    row.reason = state->reason;
    row.detail = state->detail;
    KM_EACH(flag, state->flags)
        KM_APPEND(arena, flags, *flag);
    if (state->status == KM_OK) {
        fill_figures(arena, state, &row, &flags);
        const km_limits_record *limits = km_find_limits(record, row.host, row.device_id);
        if (limits && target->sampling.roofline) {
            fill_roofline(arena, limits, state, &row, &flags);
            fill_cache_roofline(limits, state, &row);
        }
    }
    if (state->status == KM_OK || (state->status == KM_WRONG && state->error_ratio > 1))
        row.error_ratio = state->error_ratio;
    if (target->program)
        clear_unknown_figures(&row);
    KM_EACH(warning, state->input->prepared.warnings)
        if (*warning->flag &&
            !(km_equal(warning->flag, KM_REAL_PART) && km_is_complex(row.precision)))
            km_add_once(arena, &flags, warning->flag);
    row.flags = km_join(arena, flags, " ");
    fill_claimed_columns(arena, state->input, &row);
    row.extras = KM_NEW(arena, const char *, extra_columns.count);
    for (size_t i = 0; i < extra_columns.count; i++)
        row.extras[i] = extra_cell(arena, state->input, extra_columns.items[i], row.time_us);
    return row;
}
