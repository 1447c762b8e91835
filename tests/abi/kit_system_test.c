/* The plugins under kit-1.0.0/, which were written against that release, build unchanged against an
 * install of today's kit, and run. Never edit them to make a test pass. */
#include "sandbox.h"

SUITE(old_sources);

#define FROZEN SOURCE_DIR "/tests/abi/kit-1.0.0"
#define INPUT "ragged:rows=300,cols=40,empty=30"

/* Builds the folder `project` into build/. `needed` is a shipped plugin with the same needs. */
static void build(const char *project, const char *needed, const char *options)
{
    skip_if_sanitized("the install is the same without the sanitizers");
    if (!km_exists(km_format(&arena, BUILD_DIR "/plugins/%s.so", needed)))
        cr_skip_test("%s was not built, so its libraries are missing", needed);
    shell_giving(0,
                 "cmake --install '" BUILD_DIR "' --prefix prefix && CUDAARCHS=75-virtual "
                 "cmake -S '" FROZEN "/%s' -B build \"-DCMAKE_PREFIX_PATH=$PWD/prefix\" "
                 "-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS='-Wall -Werror' %s && "
                 "grep -q \"^kmeter_DIR:PATH=$PWD/prefix\" build/CMakeCache.txt && "
                 "cmake --build build",
                 project, options);
}

static void expect_passes(const char *path)
{
    const outcome result = shell("kmeter plugin check %s --set inputs=" INPUT, path);
    expect_in(result.err, "its descriptor is whole");
    if (result.status == 2 && strstr(result.out, "unavailable"))
        cr_skip_test("it builds and loads, but has no device to run on");
    cr_expect_eq(result.status, 0, "%s%s", result.out, result.err);
}

/* `kernel` is a pattern. */
static void expect_inside_cg(const char *kernel)
{
    shell_giving(0,
                 "kmeter run stencil7:n=6 --set plugins=build -k '%s' --set workload=cg --set "
                 "devices=all -o cg" BRIEFLY,
                 kernel);
    const km_run *run = read_run("cg");
    cr_expect_gt(run->rows.count, 0);
    KM_EACH(row, run->rows)
        cr_expect_eq(row->status, KM_OK, "%s: %s", row->kernel, row->reason);
}

Test(old_sources, the_c_template_builds_with_cmake_and_with_pkg_config)
{
    build("new_c", "fft", "");
    expect_passes("build/new_c.so");
    shell_giving(0, "export PKG_CONFIG_PATH=$(dirname $(find prefix -name kmeter.pc)) && "
                    "test -e $(pkg-config --variable=plugindir kmeter)/fft.so && "
                    "for header in $(ls '" SOURCE_DIR "/tests/abi/1.1/kmeter'); do "
                    "echo \"#include <kmeter/$header>\"; done >headers.c && "
                    "cc -std=c99 -shared -fPIC $(pkg-config --cflags kmeter) headers.c "
                    "'" FROZEN "/new_c/plugin.c' -o plain.so");
    expect_passes("plain.so");
}

Test(old_sources, the_cuda_template_passes)
{
    build("new_cuda", "cuda_nbody", "");
    expect_passes("build/new_cuda.so");
}

Test(old_sources, the_opencl_template_passes)
{
    build("new_opencl", "opencl_nbody", "");
    expect_passes("build/new_opencl.so");
    expect_inside_cg("new_opencl");
}

Test(old_sources, the_cpu_and_formats_components_and_the_tuner_pass)
{
    build("cpu", "cpu_openmp", "");
    expect_passes("build/old_cpu.so");
    expect_inside_cg("old_cpu");
    shell_giving(0, "kmeter plugin check build/workload/frozen_1_1.so");
    shell_giving(0, "kmeter run " INPUT " --set plugins=build -k old_cpu/auto -o r" BRIEFLY
                    " --set rounds=2");
    const km_row *row = row_of(read_run("r"), "auto");
    cr_expect(row->status == KM_OK &&
              (strstr(row->detail, "merge") || strstr(row->detail, "sell")));
}

#define GPU_COMPONENT(api)                                                                         \
    Test(old_sources, the_##api##_component_passes)                                                \
    {                                                                                              \
        build("gpu", #api "_nbody", "-DAPI=" #api);                                                \
        expect_passes("build/old_gpu.so");                                                         \
    }

GPU_COMPONENT(cuda)
GPU_COMPONENT(opencl)
GPU_COMPONENT(glsl)
