/* Plans a config against a made-up plugin, without a worker. */
#include "made_up_plan.h"

#include "config/config.h"
#include "config/yaml.h"
#include "meters/meters.h"
#include "plan/planner.h"
#include "workloads/workloads.h"

#include <kmeter/sparse.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define LIST(type, ...) ((const type *const[]){__VA_ARGS__, NULL})

static const km_option lanes = {
    .type = KM_INTEGER, .name = "lanes", .fallback = "4", .least = 1, .most = 32};
static const km_option k = {
    .type = KM_INTEGER, .name = "k", .fallback = "1", .least = 1, .most = 99};
static const km_option side = {
    .type = KM_CHOICE, .name = "side", .fallback = "left", .choices = WORDS("left", "right")};
static const km_workload power = {.version = 1,
                                  .name = "power",
                                  .precisions = WORDS("f64"),
                                  .parameters = LIST(km_option, &k, &side),
                                  .source = KM_SPARSE};
static const km_kernel a = {0, 1, "spmv", "a", "", WORDS("f64", "f32"), LIST(km_option, &lanes)},
                       b = {0, 1, "spmv", "b", "", WORDS("f64")},
                       c = {0, 1, "power", "c", "", WORDS("f64")};
static km_plugin declared = {
    .name = "p", .compiler = "", .flags = "", .kernels = LIST(km_kernel, &a, &b, &c)};

km_status plan_of(const char *yaml, km_plan *plan)
{
    static const km_origin origin = {"c.yaml", ".", true};
    km_config *config = KM_NEW(&arena, km_config, 1);
    const km_node *root = NULL;
    declared.workloads = LIST(km_workload, &power);
    KM_TRY(km_add_sources(&arena, &declared.workloads, &error));
    km_known_plugin plugin = km_known_plugin_new(&arena, "p.so", &declared);
    KM_APPEND(&arena, plugin.record.devices, {"gpu", "Model One", "GPU-0"});
    KM_APPEND(&arena, plugin.record.devices, {"gpu", "Model One", "GPU-1"});
    KM_TRY(km_yaml_parse(&arena, &origin, yaml, strlen(yaml), &root, &error));
    KM_TRY(km_config_build(&arena, root, km_optional_meters(&arena), config, &error));
    km_catalog *catalogs = KM_NEW(&arena, km_catalog, config->environments.count);
    for (size_t i = 0; i < config->environments.count; i++)
        KM_APPEND(&arena, catalogs[i], plugin);
    return km_plan_build(&arena, config, catalogs, plan, &error);
}
