/* The energy counters of the processor's packages, from Linux's power capping interface. */
#include "meters/rapl.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"

static km_status add_packages(km_arena *arena, const char *folder, double *joules, km_error *error)
{
    const km_strings zones = km_glob(arena, folder, "intel-rapl:*");
    km_status status =
        KM_FAIL(error, KM_UNAVAILABLE,
                "there is no RAPL counter under %s, as in most virtual machines", folder);
    KM_EACH(zone, zones) {
        const char *path = km_path(arena, *zone, "energy_uj");
        const char *text = km_file_text(arena, path);
        double microjoules = 0;
        if (!km_starts_with(km_file_text(arena, km_path(arena, *zone, "name")), "package"))
            continue;
        if (!km_parse_number(km_trim(arena, text, strlen(text)), &microjoules))
            return KM_FAIL(error, KM_UNAVAILABLE, "RAPL's %s cannot be read; root can allow that",
                           path);
        *joules += 1e-6 * microjoules;
        status = KM_OK;
    }
    return status;
}

km_status km_rapl_energy(const char *folder, double *joules, km_error *error)
{
    km_arena arena = {0};
    *joules = 0;
    const km_status status = add_packages(&arena, folder, joules, error);
    km_arena_free(&arena);
    return status;
}
