/* Any results.csv is refused, or can be compared with itself. */
#include "fuzz.h"

#include "base/text.h"
#include "compare/compare.h"
#include "results/folder.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    km_run run = {.folder = "r"};
    km_comparison comparison = {.threshold = 0.05,
                                .by = size % 3 == 0   ? NULL
                                      : size % 3 == 1 ? "kernel"
                                                      : "environment"};
    km_error error = {0};
    nowhere = nowhere ? nowhere : fopen("/dev/null", "we");
    if (km_run_parse_rows(&run, "r", km_copy_n(&run.arena, (const char *)data, size), size,
                          &error) == KM_OK &&
        (comparison.by ? km_pair_levels(&comparison, &run, NULL, &error)
                       : km_pair_runs(&comparison, &run, &run, &error)) == KM_OK) {
        km_comparison_judge(&comparison);
        km_comparison_write(&comparison, nowhere, (km_style)(size % 4), false, false);
    }
    km_arena_free(&comparison.arena);
    km_run_free(&run);
    return 0;
}
