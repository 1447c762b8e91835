/* Finding and loading plugins. */
#include "sandbox.h"

#include <jansson.h>

#include "loader/catalog.h"
#include "loader/plugin.h"

#include <stdlib.h>

SUITE(loader);

Test(loader, opening_the_cpu_starts_its_threads_so_that_no_set_up_pays_for_them)
{
    const km_plugin *plugin = NULL;
    void *device = NULL;
    cr_assert_eq(setenv("OMP_NUM_THREADS", "3", 1), 0);
    cr_assert_eq(km_plugin_load(&arena, BUILD_DIR "/plugins/cpu_openmp.so", &plugin, &error),
                 KM_OK);
    const size_t before = km_list_folder(&arena, "/proc/self/task").count;
    cr_assert_eq(plugin->open(0, &device, &error), KM_OK, "%s", error.message);
    cr_expect_eq(km_list_folder(&arena, "/proc/self/task").count, before + 2);
}

Test(loader, a_flawed_plugin_costs_only_its_own_rows)
{
    static const struct {
        const char *plugin, *reason;
        km_status status;
    } flaws[] = {
        {"wrong_abi", "built for ABI 2.2, and this kmeter has 1.2", KM_UNAVAILABLE},
        {"no_symbol", "is not a kmeter plugin", KM_UNAVAILABLE},
        {"no_device", "plug in the card", KM_UNAVAILABLE},
        {"crashes_on_load", "while loading", KM_CRASHED},
        {"no_vtable", "needs setup, run", KM_ERROR},
        {"newer_minor", "it loaded", KM_UNSUPPORTED},
    };
    for (size_t i = 0; i < KM_COUNT(flaws); i++) {
        const char *name = flaws[i].plugin;
        shell_giving(km_status_is_failure(flaws[i].status),
                     "KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                         "%s") "' kmeter run dense:n=9 -k %s/only -k cpu_openmp/csr -o %s" BRIEFLY,
                     name, name, name);
        const km_run *run = read_run(name);
        cr_expect_eq(row_of(run, "only")->status, flaws[i].status, "%s", name);
        expect_in(row_of(run, "only")->reason, flaws[i].reason);
        cr_expect_eq(row_of(run, "csr")->status, KM_OK);
    }
}

Test(loader, a_plugin_brings_a_workload_that_another_can_run)
{
    write_file("c.yaml", "workload: scan\ninputs: {count: [100, 200]}\nplugins: ['" TEST_PLUGIN(
                             "toy") "', '" TEST_PLUGIN("toy_guest") "']");
    shell_giving(1, "kmeter run c.yaml -o r" BRIEFLY);
    const km_run *run = read_run("r");
    const km_row *guest = row_of(run, "inclusive");
    cr_expect(run->rows.count == 6 && row_of(run, "serial")->status == KM_OK &&
              guest->status == KM_OK && row_of(run, "lagging")->status == KM_WRONG);
    cr_expect_str_eq(km_format(&arena, "%s %s %s", guest->input, guest->precision,
                               km_run_extra(run, guest, "count")),
                     "scan:count=100 u32 100");
    cr_expect_float_eq(strtod(km_run_extra(run, guest, "sums_s"), NULL) * guest->time_us / 1e8, 1,
                       1e-6);
}

Test(loader, two_plugins_of_one_name_are_reported)
{
    const outcome result = shell_giving(
        0, "mkdir p; cp '" TEST_PLUGIN(
               "toy") "/toy.so' p/a.so; cp p/a.so p/b.so; KMETER_PLUGIN_PATH=p kmeter list");
    expect_in(result.err, "two plugins are called toy");
}

Test(loader, the_current_folder_is_not_searched)
{
    expect_not_in(
        shell_giving(0, "cp '" TEST_PLUGIN("toy") "/toy.so' .; KMETER_PLUGIN_PATH=: kmeter list")
            .out,
        "toy");
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static const char *kernel_names(const json_t *plugin)
{
    km_strings names = {0};
    const json_t *kernels = json_object_get(plugin, "kernels");
    for (size_t i = 0; i < json_array_size(kernels); i++)
        KM_APPEND(&arena, names,
                  km_format(&arena, "%s:%s", text_of(json_array_get(kernels, i), "workload"),
                            text_of(json_array_get(kernels, i), "name")));
    KM_SORT(names, km_compare_strings);
    return km_join(&arena, names, " ");
}

Test(loader, the_list_of_shipped_plugins_matches_their_descriptors)
{
    json_t *shipped = json_load_file(BUILD_DIR "/plugins/shipped.json", 0, NULL),
           *listed = json_loads(shell_giving(0, "kmeter list --json").out, 0, NULL);
    const json_t *plugins = json_object_get(listed, "plugins");
    size_t matched = 0;
    for (size_t i = 0; i < json_array_size(shipped); i++)
        for (size_t j = 0; j < json_array_size(plugins); j++)
            if (km_equal(text_of(json_array_get(shipped, i), "name"),
                         text_of(json_array_get(plugins, j), "name"))) {
                cr_expect_str_eq(kernel_names(json_array_get(shipped, i)),
                                 kernel_names(json_array_get(plugins, j)));
                matched++;
            }
    cr_expect(matched && matched == json_array_size(shipped));
    json_decref(shipped);
    json_decref(listed);
}

Test(loader, a_shipped_plugin_that_cannot_run_gives_rows_with_the_reason)
{
    shell_giving(0, "CUDA_VISIBLE_DEVICES= kmeter run dense:n=9 -k cuda_spmv/hyb -k cpu_openmp/csr "
                    "-o r" BRIEFLY);
    const km_run *run = read_run("r");
    cr_expect_eq(row_of(run, "hyb")->status, KM_UNAVAILABLE);
    expect_in(row_of(run, "hyb")->reason, "CUDA");
    cr_expect_str_eq(km_run_extra(run, row_of(run, "hyb"), "nnz"), "81");
    expect_in(shell_giving(2, "CUDA_VISIBLE_DEVICES= kmeter run dense:n=9 -k cuda_spmv/hyb").err,
              "nothing could run");
}

/* A struct may grow at its end, so its last member of ABI 1.0 stands for its layout. */
Test(loader, the_layout_of_abi_1_0_stays)
{
    const size_t offsets[][2] = {
        {offsetof(km_error, message), 4},
        {offsetof(km_option, checked), 56},
        {offsetof(km_setting, number), 24},
        {offsetof(km_problem, trivial), 72},
        {offsetof(km_host, extension), 40},
        {offsetof(km_device, id), 24},
        {offsetof(km_inventory, add_device_fact), 24},
        {offsetof(km_case, replay), 40},
        {offsetof(km_setup, detail), 24},
        {offsetof(km_timing, device_ns), 8},
        {offsetof(km_kernel, setup), 56},
        {offsetof(km_kernel, extension), 104},
        {offsetof(km_plugin, extension), 80},
        {offsetof(km_generator, keys), 24},
        {offsetof(km_column, help), 16},
        {offsetof(km_input, precisions), 40},
        {offsetof(km_store, warn), 40},
        {offsetof(km_workload, extension), 128},
    };
    for (size_t i = 0; i < KM_COUNT(offsets); i++)
        cr_expect_eq(offsets[i][0], offsets[i][1], "member %zu is at %zu", i, offsets[i][0]);
}

Test(loader, a_plugin_that_crashes_on_load_fails_a_run_that_globs_for_it)
{
    expect_in(shell_giving(1, "KMETER_PLUGIN_PATH='" TEST_PLUGIN(
                                  "crashes_on_load") "' kmeter run dense:n=2 -k '*/csr'" BRIEFLY)
                  .out,
              "crashed (crashes_on_load");
}
