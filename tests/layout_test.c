/* The shape of the source. */
#include "sandbox.h"

SUITE(layout);

static int layer_of(const char *folder)
{
    static const char *const layers[] = {" include ",
                                         " base ",
                                         " config sparse stats results machine loader ",
                                         " workloads ",
                                         " plan worker compare ",
                                         " runner report ",
                                         " repro cluster conformance ",
                                         " cli "};
    for (size_t i = 0; i < KM_COUNT(layers); i++)
        if (strstr(layers[i], km_format(&arena, " %s ", folder)))
            return (int)i;
    cr_assert_fail("core/%s has no layer", folder);
    return 0;
}

Test(layout, a_folder_includes_only_the_layers_below_it)
{
    const km_strings lines = km_split(
        &arena, shell_giving(0, "cd '" SOURCE_DIR "/core' && grep -rE '^#include \"[^\"]*/' *").out,
        "\n");
    KM_EACH(line, lines) {
        const char *own = km_split(&arena, *line, "/").items[0],
                   *used = km_split(&arena, strchr(*line, '"'), "\"/").items[0];
        cr_expect(km_equal(own, used) || layer_of(used) < layer_of(own), "%s", *line);
    }
}

Test(layout, the_core_knows_no_plugin_and_the_runner_no_matrix)
{
    shell_giving(1, "cd '" SOURCE_DIR "/core' && grep -rE "
                    "'(cpu|cuda|opencl|glsl|mkl|rsb)_(spmv|openmp|memory|nbody)|fft' . | grep "
                    "-v 'such as'");
    shell_giving(1, "cd '" SOURCE_DIR
                    "/core' && grep -rE 'sparse/|spmv|nnz|nbody|\"(stream|transfer|launch|fma)' "
                    "plan worker runner compare report repro cluster conformance");
}
