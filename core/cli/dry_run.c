/* What a campaign would measure, and what that would take. */
#include "cli/summary.h"

#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "plan/cost.h"

static void print_forecast(km_arena *arena, km_plan *plan)
{
    const km_forecast forecast = km_forecast_plan(arena, plan);
    printf("Time: roughly %s, and up to %s on a noisy machine.\n",
           km_span_text(arena, forecast.seconds[0]), km_span_text(arena, forecast.seconds[1]));
    printf("Disk: %s to %s of results, %s of cache, and %s under TMPDIR.\n",
           km_bytes_text(arena, forecast.result_bytes[0]),
           km_bytes_text(arena, forecast.result_bytes[1]),
           km_bytes_text(arena, forecast.cache_bytes),
           km_bytes_text(arena, forecast.scratch_bytes));
}

void km_print_plan(km_campaign *campaign)
{
    km_arena *arena = &campaign->arena;
    km_table table = {.arena = arena};
    size_t skipped = 0;
    KM_TABLE_ROW(&table, "input", "values", "reorder", "parameters", "kernel", "options",
                 "precision", "cache", "dispatch", "device", "environment", "cannot run");
    KM_EACH(input, campaign->plan.inputs)
        KM_EACH(listed, input->targets) {
            const km_target *target = *listed;
            skipped += target->status != KM_OK;
            KM_TABLE_ROW(&table, input->at.input, input->at.values,
                         km_is_reordered(&input->at) ? input->at.reorder : "", input->at.parameters,
                         km_format(arena, "%s/%s", target->at.plugin, target->at.kernel),
                         target->at.options, target->at.precision, target->at.cache,
                         km_equal(target->at.dispatch, "graph") ? target->at.dispatch : "",
                         target->at.device,
                         campaign->config.environments.count > 1 ? target->at.environment : "",
                         target->reason);
        }
    km_table_write(&table, stdout, "", km_use_colour(stdout));
    printf("\n%s case%s on %zu input%s", km_count_text(arena, (double)campaign->plan.case_count),
           km_plural(campaign->plan.case_count), campaign->plan.inputs.count,
           km_plural(campaign->plan.inputs.count));
    if (skipped)
        printf(", of which %zu cannot run here", skipped);
    puts(". Nothing was measured.");
    print_forecast(arena, &campaign->plan);
}
