/* kmeter run */
#include "cli/config.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/number.h"
#include "base/process.h"
#include "base/table.h"
#include "cli/summary.h"
#include "cli/terminal.h"

enum { EXIT_BY_SIGNAL = 128 };

static void print_plan(km_campaign *campaign)
{
    km_arena *arena = &campaign->arena;
    km_table table = {.arena = arena};
    size_t skipped = 0;
    KM_TABLE_ROW(&table, "input", "values", "kernel", "options", "precision", "cache", "device",
                 "environment", "cannot run");
    KM_EACH(input, campaign->plan.inputs)
        KM_EACH(listed, input->targets) {
            const km_target *target = *listed;
            skipped += target->status != KM_OK;
            KM_TABLE_ROW(&table, input->name, input->values,
                         km_format(arena, "%s/%s", target->plugin->name, target->kernel),
                         target->options, target->precision, target->cache, target->device.name,
                         campaign->config.environments.count > 1
                             ? campaign->config.environments.items[target->environment].name
                             : "",
                         target->reason);
        }
    km_table_write(&table, stdout, "", km_use_colour(stdout));
    printf("\n%s case%s on %zu input%s", km_count_text(arena, (double)campaign->plan.case_count),
           km_plural(campaign->plan.case_count), campaign->plan.inputs.count,
           km_plural(campaign->plan.inputs.count));
    if (skipped)
        printf(", of which %zu cannot run here", skipped);
    puts(". Nothing was measured.");
}

static km_status print_outcome(km_run *run, double seconds, int *exit_status, km_error *error)
{
    size_t ok = 0, failed = 0, unread = 0;
    KM_EACH(row, run->rows) {
        ok += row->status == KM_OK;
        failed += km_status_is_failure(row->status);
        unread += row->status == KM_BAD_INPUT;
    }
    km_print_summary(run);
    printf("%zu ok, %zu failed, %zu skipped in %s.%s Results: %s\n", ok, failed,
           run->rows.count - ok - failed, km_span_text(&run->arena, seconds),
           ok ? " * marks the fastest." : "",
           km_printable(&run->arena, km_path(&run->arena, run->folder, "results.csv")));
    *exit_status = km_interrupt() ? EXIT_BY_SIGNAL + km_interrupt()
                   : failed       ? KM_EXIT_FINDING
                                  : KM_EXIT_FINE;
    if (km_interrupt())
        km_say("interrupted; the results hold what was measured so far");
    return ok || failed > unread || km_interrupt() ? KM_OK
                                                   : KM_FAIL(error, KM_ERROR, "nothing could run");
}

static km_status run_campaign(km_arguments *arguments, km_campaign *campaign, km_run *run,
                              int *exit_status, km_error *error)
{
    const double start_s = km_now_s();
    const char *folder = km_flag_value(arguments, "output");
    const km_node *root = NULL;
    KM_TRY(km_config_from_arguments(arguments, &root, error));
    if (folder)
        KM_TRY(km_run_check_new(folder, error));
    KM_TRY(km_campaign_plan(campaign, root, error));
    if (km_flag_value(arguments, "dry-run")) {
        print_plan(campaign);
        return KM_OK;
    }
    folder = folder ? folder : km_dated_folder(&arguments->arena, campaign->config.name);
    km_say("measuring %zu case%s into %s", campaign->plan.case_count,
           km_plural(campaign->plan.case_count), folder);
    km_catch_interrupts();
    KM_TRY(km_campaign_run(campaign, folder, error));
    km_progress_end();
    KM_TRY(km_run_read(folder, run, error));
    return print_outcome(run, km_now_s() - start_s, exit_status, error);
}

static km_status run_command(km_arguments *arguments, int *exit_status, km_error *error)
{
    km_campaign campaign = {.observer = km_terminal_observer()};
    km_run run = {0};
    const km_status status = run_campaign(arguments, &campaign, &run, exit_status, error);
    km_run_free(&run);
    km_campaign_free(&campaign);
    return status;
}

const km_command km_run_command = {
    .name = "run",
    .operands = "[CONFIG] [INPUT...]",
    .least = 1,
    .most = SIZE_MAX,
    .summary = "measure a config, or some matrices on every kernel",
    .details =
        "Measures each case, checks its result, and writes results.csv, samples.csv and run.json.\n"
        "CONFIG ends in .yaml. An INPUT is a file, a folder or a generator such as "
        "stencil27:n=64;\n"
        "inputs after a config replace its own.",
    .flags =
        {
            {"output", 'o', "DIR", "the result folder; default: a new dated one under results/"},
            {"kernel", 'k', "GLOB", "kernels to run, such as 'cuda_spmv/*'; may be repeated"},
            {"set", 0, "KEY=VALUE",
             "override a config key, such as precision=[f32,f64]; may be repeated"},
            {"dry-run", 'n', NULL, "check the config and list its cases, without measuring"},
        },
    .run = run_command,
};
