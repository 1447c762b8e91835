/* The shape of the core: its layers, and what may be included where. */
#include "sandbox.h"

#include "base/index.h"

SUITE(layout);

#define CORE SOURCE_DIR "/core"

struct source_file {
    const char *name, *text; /* the name is under core/ */
    km_strings own, system;  /* what it includes in quotes, and in angle brackets */
};

typedef KM_LIST(struct source_file) source_files;

static struct source_file read_source(const char *path)
{
    struct source_file file = {path + strlen(CORE "/"), km_file_text(&arena, path)};
    const km_strings lines = km_split(&arena, file.text, "\n");
    KM_EACH(line, lines)
        if (km_starts_with(*line, "#include ")) {
            km_strings *list = strchr(*line, '"') ? &file.own : &file.system;
            KM_APPEND(&arena, *list, km_split(&arena, *line, "\"<>").items[1]);
        }
    return file;
}

static source_files read_core(void)
{
    static const char *const patterns[] = {"*/*.[ch]", "*/*/*.[ch]", "*/*.cpp", NULL};
    source_files files = {0};
    KM_EACH_LISTED(pattern, patterns) {
        const km_strings paths = km_glob(&arena, CORE, *pattern);
        KM_EACH(path, paths)
            KM_APPEND(&arena, files, read_source(*path));
    }
    cr_assert_gt(files.count, 200);
    return files;
}

static const char *folder_of(const char *name)
{
    return km_split(&arena, name, "/").items[0];
}

static size_t layer_of(const char *name)
{
    static const char *const layers[] = {"os",
                                         "base",
                                         "model",
                                         "config sources stats results machine loader",
                                         "protocol",
                                         "workloads meters",
                                         "plan worker compare",
                                         "history",
                                         "runner report",
                                         "repro cluster conformance",
                                         "bisect artifact",
                                         "cli"};
    for (size_t i = 0; i < KM_COUNT(layers); i++)
        if (km_contains(km_split(&arena, layers[i], " "), folder_of(name)))
            return i;
    cr_assert_fail("core/%s has no layer", name);
    return 0;
}

Test(layout, a_folder_includes_only_the_layers_below_it)
{
    const source_files files = read_core();
    KM_EACH(file, files)
        KM_EACH(used, file->own)
            cr_expect(km_equal(folder_of(file->name), folder_of(*used)) ||
                          layer_of(*used) < layer_of(file->name),
                      "%s includes %s", file->name, *used);
}

struct edge {
    size_t from, to;
};

/* A header and the .c file of its name are one module. */
static size_t module_of(km_index *modules, const char *name)
{
    return km_index_number(&arena, modules, km_copy_n(&arena, name, strcspn(name, ".")));
}

/* Peels off the modules that include nothing that is left. Only circles, and what needs them, stay.
 */
Test(layout, no_modules_include_each_other_in_a_circle)
{
    const source_files files = read_core();
    km_index modules = {0};
    KM_LIST(struct edge) edges = {0};
    KM_EACH(file, files)
        KM_EACH(used, file->own)
            KM_APPEND(&arena, edges, {module_of(&modules, file->name), module_of(&modules, *used)});
    for (size_t before = 0; before != edges.count;) {
        bool *includes = KM_NEW(&arena, bool, modules.keys.count);
        KM_EACH(edge, edges)
            includes[edge->from] |= edge->from != edge->to;
        before = edges.count;
        edges.count = 0;
        for (size_t i = 0; i < before; i++)
            if (includes[edges.items[i].to] && edges.items[i].from != edges.items[i].to)
                edges.items[edges.count++] = edges.items[i];
    }
    KM_EACH(edge, edges)
        cr_expect_fail("%s includes %s", modules.keys.items[edge->from],
                       modules.keys.items[edge->to]);
}

Test(layout, only_os_includes_the_systems_headers_and_each_library_has_its_place)
{
    static const char *const allowed[][2] = {{"std*.h", "*"},
                                             {"string.h", "*"},
                                             {"math.h", "*"},
                                             {"ctype.h", "*"},
                                             {"errno.h", "*"},
                                             {"fenv.h", "*"},
                                             {"float.h", "*"},
                                             {"inttypes.h", "*"},
                                             {"limits.h", "*"},
                                             {"kmeter/*", "*"},
                                             {"jansson.h", "base/json_*"},
                                             {"yaml.h", "config/yaml.c"},
                                             {"xxhash.h", "base/hash.c"},
                                             {"curl/*", "base/http.c"},
                                             {"fast_float/*", "base/scan_double.cpp"},
                                             {"locale.h", "base/scan_double.cpp"},
                                             {"string", "*.cpp"},
                                             {"archive*.h", "sources/*"},
                                             {"libdeflate.h", "sources/*"},
                                             {"libdeflate.h", "report/row_data.c"},
                                             {"matio.h", "sources/matlab_matio.c"},
                                             {"hdf5.h", "sources/matlab_hdf5.c"},
                                             {"metis.h", "sources/order_dissection.c"},
                                             {"cuda.h", "meters/cupti*"},
                                             {"cupti_*.h", "meters/cupti*"},
                                             {"nvtx3/*", "meters/nvtx.c"},
                                             {"zlib.h", "sources/*"}};
    const source_files files = read_core();
    KM_EACH(file, files)
        KM_EACH(header, file->system) {
            bool found = km_starts_with(file->name, "os/") && !km_equal(*header, "jansson.h");
            for (size_t i = 0; i < KM_COUNT(allowed); i++)
                found |=
                    km_matches(allowed[i][0], *header) && km_matches(allowed[i][1], file->name);
            cr_expect(found, "%s includes <%s>", file->name, *header);
        }
}

Test(layout, no_code_asks_which_system_it_is_on)
{
    const source_files files = read_core();
    KM_EACH(file, files)
        cr_expect_not(strstr(file->text, "defined(_WIN") || strstr(file->text, "def _WIN") ||
                          strstr(file->text, "__linux"),
                      "%s", file->name);
}

Test(layout, the_core_knows_no_plugin_and_the_runner_no_matrix)
{
    static const char *const plugins[] = {"cpu_openmp", "cuda_spmv", "opencl_spmv", "opencl_memory",
                                          "glsl_",      "mkl_",      "rsb_",        "cuda_memory",
                                          "cuda_nbody", "fft",       "eigen_",      "graphblas_",
                                          "kokkos_",    "petsc_",    NULL};
    static const char *const workloads[] = {"sources/",   "spmv",     "nnz",   "nbody", "\"stream",
                                            "\"transfer", "\"launch", "\"fma", NULL};
    const km_strings ignorant = km_split(&arena,
                                         "model protocol meters plan worker runner compare history "
                                         "report repro artifact bisect cluster conformance",
                                         " ");
    const source_files files = read_core();
    KM_EACH(file, files) {
        const km_strings lines = km_split(&arena, file->text, "\n");
        KM_EACH(line, lines) {
            KM_EACH_LISTED(word, strstr(*line, "such as") ? NULL : plugins)
                cr_expect_not(strstr(*line, *word), "%s: %s", file->name, *line);
            const bool names_a_dispatch = strstr(*line, "\"graph\"") != NULL;
            KM_EACH_LISTED(word, km_contains(ignorant, folder_of(file->name)) && !names_a_dispatch
                                     ? workloads
                                     : NULL)
                cr_expect_not(strstr(*line, *word), "%s: %s", file->name, *line);
        }
    }
}
