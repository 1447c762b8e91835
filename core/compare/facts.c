/* Flattens what run.json says of an environment, and lists where two such accounts differ. */
#include "compare/parts.h"

#include "base/file.h"
#include "base/text.h"

/* How likely a difference is to change a speed, by the first pattern that "KIND NAME" matches. */
static const struct {
    const char *pattern;
    int suspicion;
} suspicions[] = {
    {"device * id", 45},
    {"device * name", 95},
    {"machine cpu", 94},
    {"device * driver", 90},
    {"variable LD_LIBRARY_PATH", 55},
    {"variable *_HOME", 25},
    {"variable *", 85},
    {"machine governor", 80},
    {"machine allowed_*", 80},
    {"machine cpu_*", 80},
    {"version *", 78},
    {"device *", 75},
    {"plugin * status", 99},
    {"plugin * flags", 72},
    {"plugin * compiler", 70},
    {"plugin *", 66},
    {"library *", 62},
    {"machine host", 30},
    {"machine memory", 15},
    {"machine *", 40},
    {"*", 20},
};

struct flattening {
    km_arena arena;
    json_t *facts;
    const char *plugin; /* or "" */
};

/* A name that comes twice, as two releases of one library can, keeps both values. */
static void put(struct flattening *flat, const char *kind, const char *name, const char *value)
{
    const char *key = km_format(&flat->arena, "%s\n%s\n%s", kind, name, flat->plugin),
               *known = km_json_get(flat->facts, key);
    km_json_set_text(flat->facts, key,
                     *known ? km_format(&flat->arena, "%s, %s", known, value) : value);
}

static void put_all(struct flattening *flat, const char *kind, const char *prefix,
                    const json_t *object)
{
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)object, name, value)
        if (json_is_string(value))
            put(flat, kind, km_format(&flat->arena, "%s%s", prefix, name),
                json_string_value(value));
}

/* The same build in another folder is the same library. */
static void put_libraries(struct flattening *flat, const json_t *plugin)
{
    const char *path = NULL;
    const json_t *id = NULL;
    json_object_foreach(json_object_get(plugin, "libraries"), path, id) {
        const char *file = km_path_name(path),
                   *build = json_is_string(id) ? json_string_value(id) : "",
                   *suffix = strstr(file, ".so");
        build = strchr(build, ' ') ? build : km_format(&flat->arena, "build %.10s", build);
        if (km_equal(path, km_json_get(plugin, "path")))
            put(flat, "plugin", km_format(&flat->arena, "%s binary", flat->plugin), build);
        else
            put(flat, "library",
                km_copy_n(&flat->arena, file, suffix ? (size_t)(suffix - file) : strlen(file)),
                km_format(&flat->arena, "%s (%s)", file, build));
    }
}

static void put_plugin(struct flattening *flat, const json_t *plugin)
{
    static const char *const members[] = {"status", "compiler", "flags", NULL};
    const json_t *devices = json_object_get(plugin, "devices");
    json_t *counts = json_object();
    KM_EACH_LISTED(member, members)
        put(flat, "plugin", km_format(&flat->arena, "%s %s", flat->plugin, *member),
            km_json_get(plugin, *member));
    put_all(flat, "version", "", json_object_get(plugin, "facts"));
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        const char *kind = km_json_get(device, "kind");
        const double ordinal = km_json_number(counts, kind, 0);
        const char *prefix = km_format(&flat->arena, "%s%.0f ", kind, ordinal);
        km_json_set_number(counts, kind, ordinal + 1);
        put(flat, "device", km_format(&flat->arena, "%sname", prefix), km_json_get(device, "name"));
        put(flat, "device", km_format(&flat->arena, "%sid", prefix), km_json_get(device, "id"));
        put_all(flat, "device", prefix, json_object_get(device, "facts"));
    }
    json_decref(counts);
    put_libraries(flat, plugin);
}

json_t *km_side_facts(km_side side)
{
    struct flattening flat = {.facts = json_object(), .plugin = ""};
    const json_t *plugin = NULL;
    put_all(&flat, "machine", "", json_object_get(side.run->record, "machine"));
    put_all(&flat, "kmeter", "", json_object_get(side.run->record, "kmeter"));
    put_all(&flat, "variable", "", json_object_get(side.environment, "variables"));
    json_object_foreach(json_object_get(side.environment, "plugins"), flat.plugin, plugin)
        put_plugin(&flat, plugin);
    km_arena_free(&flat.arena);
    return flat.facts;
}

static int suspicion_of(const char *what)
{
    size_t i = 0;
    while (!km_matches(suspicions[i].pattern, what))
        i++;
    return suspicions[i].suspicion;
}

static const char *status_of(km_arena *arena, const json_t *facts, const char *plugin)
{
    return km_json_get(facts, km_format(arena, "plugin\n%s status\n%s", plugin, plugin));
}

/* Of a plugin that ran on one side only, the status says all. */
static void add_difference(km_arena *arena, km_differences *differences, const char *key,
                           const json_t *old, const json_t *new)
{
    const km_strings parts = km_split(arena, key, "\n");
    const char *plugin = parts.count > 2 ? parts.items[2] : NULL,
               *absent = km_starts_with(key, "variable") ? "(unset)" : "(none)";
    if (parts.count < 2 ||
        (plugin && !km_equal(status_of(arena, old, plugin), status_of(arena, new, plugin)) &&
         !km_ends_with(parts.items[1], " status")))
        return;
    km_difference found = {
        km_format(arena, "%s %s", parts.items[0], parts.items[1]),
        json_object_get(old, key) ? km_copy(arena, km_json_get(old, key)) : absent,
        json_object_get(new, key) ? km_copy(arena, km_json_get(new, key)) : absent};
    km_difference *entry = NULL;
    KM_EACH(known, *differences)
        if (km_equal(known->what, found.what) && km_equal(known->old, found.old) &&
            km_equal(known->new, found.new))
            entry = known;
    if (!entry) {
        found.suspicion = suspicion_of(found.what);
        *(entry = KM_PUSH(arena, *differences)) = found;
    }
    if (plugin)
        km_add_once(arena, &entry->plugins, plugin);
}

km_differences km_facts_differences(km_arena *arena, json_t *old, json_t *new, bool shared_only)
{
    km_differences differences = {0};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(old, key, value)
        if (json_object_get(new, key) ? !json_equal(value, json_object_get(new, key))
                                      : !shared_only)
            add_difference(arena, &differences, key, old, new);
    json_object_foreach(new, key, value)
        if (!json_object_get(old, key) && !shared_only)
            add_difference(arena, &differences, key, old, new);
    return differences;
}

km_strings km_side_patterns(km_arena *arena, km_side side)
{
    km_strings patterns = {0};
    const char *name = NULL;
    const json_t *plugin = NULL;
    json_object_foreach(json_object_get(side.environment, "plugins"), name, plugin) {
        const km_strings own = km_json_get_strings(arena, plugin, "variables");
        KM_EACH(pattern, own)
            KM_APPEND(arena, patterns, *pattern);
    }
    return patterns;
}
