/* Facts about this machine. */
#include "machine/machine.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/text.h"

#include <gnu/libc-version.h>
#include <sys/utsname.h>

#define CPU_FOLDER "/sys/devices/system/cpu/"

/* Each is the rest of the first line of its file that starts with its key. */
static const struct {
    const char *name, *path, *key;
} facts[] = {
    {"os", "/etc/os-release", "PRETTY_NAME="},
    {"microcode", "/proc/cpuinfo", "microcode"},
    {"online_cpus", CPU_FOLDER "online", ""},
    {"allowed_memory_nodes", "/proc/self/status", "Mems_allowed_list:"},
    {"cpu_quota", "/sys/fs/cgroup/cpu.max", ""},
    {"smt", CPU_FOLDER "smt/control", ""},
    {"governor", CPU_FOLDER "cpu0/cpufreq/scaling_governor", ""},
    {"cpu_max_clock_khz", CPU_FOLDER "cpu0/cpufreq/scaling_max_freq", ""},
    {"boost", CPU_FOLDER "cpufreq/boost", ""},
    {"no_turbo", CPU_FOLDER "intel_pstate/no_turbo", ""},
    {"spectre_v2", CPU_FOLDER "vulnerabilities/spectre_v2", ""},
    {"memory", "/proc/meminfo", "MemTotal:"},
    {"huge_pages", "/sys/kernel/mm/transparent_hugepage/enabled", ""},
    {"numa_balancing", "/proc/sys/kernel/numa_balancing", ""},
};

static const char *field(km_arena *arena, const char *path, const char *key)
{
    const char *text = km_file_field(arena, path, key);
    text += strspn(text, ": \t\"");
    return km_copy_n(arena, text, strcspn(text, "\""));
}

static struct utsname system_names(void)
{
    struct utsname names = {0};
    (void)uname(&names);
    return names;
}

const char *km_cpu_name(km_arena *arena)
{
    const char *model = field(arena, "/proc/cpuinfo", "model name");
    const struct utsname names = system_names();
    return *model && !km_equal(model, "unknown") ? model
                                                 : km_format(arena, "%s CPU", names.machine);
}

json_t *km_machine_facts(void)
{
    km_arena arena = {0};
    const struct utsname names = system_names();
    json_t *json = json_object();
    km_json_set_text(json, "host", names.nodename);
    km_json_set_text(json, "kernel",
                     km_format(&arena, "%s %s %s", names.sysname, names.release, names.machine));
    km_json_set_text(json, "glibc", gnu_get_libc_version());
    km_json_set_text(json, "cpu", km_cpu_name(&arena));
    km_json_set_text(json, "allowed_cpus", km_allowed_cpus(&arena));
    for (size_t i = 0; i < KM_COUNT(facts); i++) {
        const char *value = field(&arena, facts[i].path, facts[i].key);
        if (*value || km_equal(facts[i].name, "governor"))
            km_json_set_text(json, facts[i].name, *value ? value : "unknown");
    }
    km_arena_free(&arena);
    return json;
}
