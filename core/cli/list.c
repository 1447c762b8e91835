/* kmeter list */
#include "cli/command.h"

#include "base/table.h"
#include "cli/terminal.h"
#include "loader/options.h"
#include "runner/survey.h"
#include "workloads/workloads.h"

static const char *with_defaults(km_arena *arena, km_options options, const char *separator)
{
    km_strings parts = {0};
    KM_EACH_LISTED(option, options)
        KM_APPEND(arena, parts,
                  km_format(arena, "%s=%s", (*option)->name,
                            (*option)->fallback ? (*option)->fallback : "?"));
    return km_join(arena, parts, separator);
}

static void add_options(km_table *table, km_options options, km_strings *seen)
{
    KM_EACH_LISTED(option, options) {
        const char *range = km_option_range(table->arena, *option),
                   *key =
                       km_format(table->arena, "%s %s %s", (*option)->name, range, (*option)->help);
        if (!km_contains(*seen, key))
            KM_TABLE_ROW(table, (*option)->name, range, (*option)->help);
        km_add_once(table->arena, seen, key);
    }
}

static void print_facts(km_arena *arena, const char *indent, json_t *facts)
{
    enum { LINE_WIDTH = 100 };
    size_t column = 0;
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(facts, key, value) {
        const char *part =
            km_printable(arena, km_format(arena, "%s %s", key, json_string_value(value)));
        const bool wraps = column && column + strlen(part) + 3 > LINE_WIDTH;
        printf("%s%s%s", !column ? "" : wraps ? ",\n" : ", ", !column || wraps ? indent : "", part);
        column = (!column || wraps ? strlen(indent) : column + 2) + strlen(part);
    }
    if (column)
        putchar('\n');
}

static void print_device(km_arena *arena, const km_known_device *device, const json_t *record)
{
    const json_t *energy = json_object_get(record, "energy");
    const char *source = km_json_get(energy, "source");
    printf("  device %u (%s): %s%s\n", device->index, km_printable(arena, device->kind),
           km_printable(arena, device->name),
           km_equal(device->id, "cpu")
               ? ""
               : km_printable(arena, km_format(arena, ", id %s", device->id)));
    print_facts(arena, "    ", json_object_get(record, "facts"));
    printf("    %s%s\n", *source ? "energy from " : "no energy: ",
           km_printable(arena, *source ? source : km_json_get(energy, "reason")));
}

static void print_plugin(km_arena *arena, const km_known_plugin *plugin)
{
    km_table kernels = {.arena = arena}, options = {.arena = arena};
    km_strings seen = {0};
    puts(km_printable(arena,
                      km_format(arena, "%s%s%s", plugin->name, *plugin->declared->help ? ": " : "",
                                plugin->declared->help)));
    if (plugin->status != KM_OK)
        printf("  %s: %s\n", km_status_name(plugin->status), km_printable(arena, plugin->reason));
    print_facts(arena, "  ", json_object_get(plugin->record, "facts"));
    KM_EACH(device, plugin->devices)
        if (plugin->declared->kernels)
            print_device(arena, device,
                         json_array_get(json_object_get(plugin->record, "devices"), device->index));
    KM_TABLE_ROW(&kernels, "kernel", "workload", "computes with", "defaults");
    KM_TABLE_ROW(&options, "option", "values", "sets");
    KM_EACH_LISTED(kernel, plugin->declared->kernels) {
        KM_TABLE_ROW(&kernels, (*kernel)->name, (*kernel)->workload, (*kernel)->help,
                     with_defaults(arena, (*kernel)->options, " "));
        add_options(&options, (*kernel)->options, &seen);
    }
    km_table_write(&kernels, stdout, "  ", km_use_colour(stdout));
    km_table_write(&options, stdout, "  ", km_use_colour(stdout));
    putchar('\n');
}

static void print_workload(km_arena *arena, const km_workload *workload)
{
    km_table table = {.arena = arena};
    puts(
        km_printable(arena, km_format(arena, "workload %s: %s (%s)", workload->name, workload->help,
                                      km_join(arena, km_strings_of(workload->precisions), ", "))));
    KM_TABLE_ROW(&table, "generator (? is required, * is every value)", "makes");
    KM_EACH_LISTED(generator, workload->generators)
        KM_TABLE_ROW(&table,
                     km_format(arena, "%s:%s", (*generator)->name,
                               with_defaults(arena, (*generator)->keys, ",")),
                     (*generator)->help);
    km_table_write(&table, stdout, "  ", km_use_colour(stdout));
}

static void print_text(km_arena *arena, const km_catalog *catalog)
{
    KM_EACH(plugin, catalog->plugins)
        print_plugin(arena, plugin);
    KM_EACH_LISTED(workload, km_builtin_workloads)
        print_workload(arena, *workload);
    KM_EACH(plugin, catalog->plugins)
        KM_EACH_LISTED(workload, plugin->declared->workloads)
            print_workload(arena, *workload);
}

static void name_option_types(json_t *options)
{
    static const char *const types[] = {
        [KM_INTEGER] = "integer", [KM_REAL] = "real", [KM_CHOICE] = "choice", [KM_TEXT] = "text"};
    for (size_t i = 0; i < json_array_size(options); i++) {
        json_t *option = json_array_get(options, i);
        km_json_set_text(option, "type",
                         types[KM_MIN((size_t)km_json_number(option, "type", 0), KM_TEXT)]);
    }
}

/* Spells out the types of the options in each of `owners`. */
static json_t *with_named_types(json_t *parent, const char *owners, const char *member)
{
    for (size_t i = 0; i < json_array_size(json_object_get(parent, owners)); i++)
        name_option_types(
            json_object_get(json_array_get(json_object_get(parent, owners), i), member));
    return parent;
}

static km_status print_json(const km_catalog *catalog, km_error *error)
{
    json_t *plugins = json_array(), *workloads = json_array();
    KM_EACH_LISTED(workload, km_builtin_workloads)
        json_array_append_new(workloads,
                              with_named_types(km_workload_dump(*workload), "generators", "keys"));
    KM_EACH(plugin, catalog->plugins) {
        json_t *entry = with_named_types(km_plugin_dump(plugin->declared), "kernels", "options");
        km_json_set_text(entry, "name", plugin->name);
        km_json_set(entry, "devices", json_array());
        json_object_update(entry, plugin->record);
        json_object_del(entry, "libraries");
        json_array_append_new(plugins, entry);
        KM_EACH_LISTED(workload, plugin->declared->workloads)
            json_array_append_new(
                workloads, with_named_types(km_workload_dump(*workload), "generators", "keys"));
    }
    json_t *all = json_pack("{soso}", "plugins", plugins, "workloads", workloads);
    const km_status status = km_json_write(stdout, all, error);
    json_decref(all);
    return status;
}

static km_status list(km_arguments *arguments, int *exit_status, km_error *error)
{
    km_catalog catalog = {0};
    km_strings notices = {0};
    km_status status = KM_OK;
    km_survey(&arguments->arena, &(km_environment){0}, NULL, &catalog, &notices);
    KM_EACH(notice, notices)
        km_say("%s", *notice);
    if (km_flag_value(arguments, "json"))
        status = print_json(&catalog, error);
    else
        print_text(&arguments->arena, &catalog);
    km_catalog_free(&catalog);
    *exit_status = KM_EXIT_FINE;
    return status;
}

const km_command km_list_command = {
    .name = "list",
    .operands = "",
    .summary = "show plugins, devices, kernels, options and generators",
    .details = "Shows what can run here, and for what cannot, why. KMETER_PLUGIN_PATH adds plugin "
               "folders.",
    .flags = {{"json", 0, NULL, "print JSON"}},
    .run = list,
};
