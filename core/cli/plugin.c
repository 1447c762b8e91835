/* kmeter plugin check */
#include "cli/command.h"

#include "base/table.h"
#include "cli/summary.h"
#include "cli/terminal.h"
#include "conformance/conformance.h"

struct score {
    const char *kernel, *device;
    size_t passed, declined, failed;
};

struct findings {
    km_arena *arena;
    KM_LIST(struct score) scores;
    km_troubles troubles;
};

static void add_row(void *context, const km_row *row)
{
    struct findings *findings = context;
    const char *kernel = km_format(findings->arena, "%s/%s", row->plugin, row->kernel);
    struct score *score = NULL;
    KM_EACH(known, findings->scores)
        if (km_equal(known->kernel, kernel) && km_equal(known->device, row->device))
            score = known;
    if (!score) {
        score = KM_PUSH(findings->arena, findings->scores);
        *score = (struct score){.kernel = kernel, .device = km_copy(findings->arena, row->device)};
    }
    ++*(row->status == KM_OK             ? &score->passed
        : km_status_is_skip(row->status) ? &score->declined
                                         : &score->failed);
    km_troubles_add(findings->arena, &findings->troubles, row);
}

/* A kernel that declines every input has shown nothing, so it does not pass. */
static km_status print_findings(const struct findings *findings, int *exit_status, km_error *error)
{
    km_arena *arena = findings->arena;
    km_table table = {.arena = arena};
    size_t good = 0, tried = 0;
    KM_TABLE_ROW(&table, "kernel", "device", ">passed", ">declined", ">failed", "verdict");
    KM_EACH(score, findings->scores) {
        good += score->passed && !score->failed;
        tried += score->passed + score->failed;
        KM_TABLE_ROW(&table, score->kernel, score->device, km_format(arena, "%zu", score->passed),
                     km_format(arena, "%zu", score->declined),
                     km_format(arena, "%zu", score->failed),
                     score->failed   ? "FAILS"
                     : score->passed ? "passes"
                                     : "ran nothing");
    }
    km_table_write(&table, stdout, "", km_use_colour(stdout));
    putchar('\n');
    km_troubles_print(arena, &findings->troubles, true);
    printf("%zu of %zu kernels pass.\n", good, findings->scores.count);
    *exit_status = good == findings->scores.count ? KM_EXIT_FINE : KM_EXIT_FINDING;
    return tried ? KM_OK : KM_FAIL(error, KM_ERROR, "nothing could run");
}

static km_status plugin(km_arguments *arguments, int *exit_status, km_error *error)
{
    if (!km_equal(arguments->operands.items[0], "check"))
        return KM_FAIL(error, KM_ERROR, "usage: kmeter plugin check FILE.so");
    struct findings findings = {.arena = &arguments->arena};
    km_conformance_request request = {arguments->operands.items[1],
                                      km_flag_values(arguments, "kernel"),
                                      km_flag_values(arguments, "set"), km_terminal_observer()};
    request.observer.context = &findings;
    request.observer.row = add_row;
    KM_TRY(km_conformance_run(&request, error));
    km_progress_end();
    return print_findings(&findings, exit_status, error);
}

const km_command km_plugin_command = {
    .name = "plugin",
    .operands = "check FILE.so",
    .least = 2,
    .most = 2,
    .summary = "run the conformance suite on a plugin",
    .details = "Runs every kernel on its workload's awkward inputs, in each precision and on each "
               "device, and\n"
               "checks the results. A kernel may decline an input, but not all of them.",
    .flags =
        {
            {"kernel", 'k', "GLOB", "check only these kernels; may be repeated"},
            {"set", 0, "KEY=VALUE", "override a config key, such as devices=gpu or timeout=10m"},
        },
    .run = plugin,
};
