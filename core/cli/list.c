/* kmeter list */
#include "cli/command.h"

#include "base/json.h"
#include "base/table.h"
#include "cli/terminal.h"
#include "loader/options.h"
#include "model/environment_schema.h"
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

static void print_facts(km_arena *arena, const char *indent, km_dictionary facts)
{
    enum { LINE_WIDTH = 100 };
    size_t column = 0;
    KM_EACH(fact, facts) {
        const char *part = km_printable(arena, km_format(arena, "%s %s", fact->name, fact->value));
        const bool wraps = column && column + strlen(part) + 3 > LINE_WIDTH;
        printf("%s%s%s", !column ? "" : wraps ? ",\n" : ", ", !column || wraps ? indent : "", part);
        column = (!column || wraps ? strlen(indent) : column + 2) + strlen(part);
    }
    if (column)
        putchar('\n');
}

static void print_device(km_arena *arena, const km_device_record *device, uint32_t index)
{
    printf("  device %u (%s): %s%s\n", index, km_printable(arena, device->kind),
           km_printable(arena, device->name),
           km_equal(device->id, "cpu")
               ? ""
               : km_printable(arena, km_format(arena, ", id %s", device->id)));
    print_facts(arena, "    ", device->facts);
    KM_EACH(meter, device->meters)
        puts(km_printable(arena,
                          meter->status == KM_OK
                              ? km_format(arena, "    %s from %s", meter->name, meter->source)
                              : km_format(arena, "    no %s: %s", meter->name, meter->reason)));
}

static void print_plugin(km_arena *arena, const km_known_plugin *plugin)
{
    km_table kernels = {.arena = arena}, options = {.arena = arena};
    km_strings seen = {0};
    puts(km_printable(arena,
                      km_format(arena, "%s%s%s", plugin->record.name,
                                *plugin->declared->help ? ": " : "", plugin->declared->help)));
    if (plugin->record.status != KM_OK)
        printf("  %s: %s\n", km_status_name(plugin->record.status),
               km_printable(arena, plugin->record.reason));
    print_facts(arena, "  ", plugin->record.facts);
    KM_EACH(device, plugin->record.devices)
        if (plugin->declared->kernels)
            print_device(arena, device, km_device_index(&plugin->record, device));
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
    km_table parameters = {.arena = arena};
    KM_TABLE_ROW(&parameters, "parameter, under 'with'", "values", "sets");
    add_options(&parameters, workload->parameters, &(km_strings){0});
    km_table_write(&parameters, stdout, "  ", km_use_colour(stdout));
}

typedef KM_LIST(km_workload) workload_list;

static workload_list all_workloads(km_arena *arena, km_catalog catalog)
{
    workload_list all = {0};
    KM_EACH_LISTED(workload, km_builtin_workloads())
        KM_APPEND(arena, all, **workload);
    KM_EACH(plugin, catalog)
        KM_EACH_LISTED(workload, plugin->declared->workloads)
            KM_APPEND(arena, all, **workload);
    return all;
}

static void print_text(km_arena *arena, km_catalog catalog)
{
    const workload_list workloads = all_workloads(arena, catalog);
    KM_EACH(plugin, catalog)
        print_plugin(arena, plugin);
    KM_EACH(workload, workloads)
        print_workload(arena, workload);
}

struct listed_plugin {
    const char *name, *help;
    const km_kernel *const *kernels;
    km_plugin_record record;
};

struct listing {
    KM_LIST(struct listed_plugin) plugins;
    workload_list workloads;
};

static const km_schema listed_schema = KM_SCHEMA(
    struct listed_plugin, KM_FIELD(struct listed_plugin, name),
    KM_FIELD(struct listed_plugin, help),
    KM_FIELD_AS(struct listed_plugin, kernels, KM_POINTERS_FIELD, .schema = &km_kernel_schema),
    KM_FIELD_AS(struct listed_plugin, record, KM_INLINE_FIELD, .schema = &km_plugin_record_schema));
static const km_schema listing_schema = KM_SCHEMA(
    struct listing, KM_FIELD_AS(struct listing, plugins, KM_LIST_FIELD, .schema = &listed_schema),
    KM_FIELD_AS(struct listing, workloads, KM_LIST_FIELD, .schema = &km_workload_schema));

static void print_json(km_arena *arena, km_catalog catalog)
{
    struct listing listing = {.workloads = all_workloads(arena, catalog)};
    KM_EACH(plugin, catalog) {
        plugin->record.libraries = (km_dictionary){0};
        KM_APPEND(arena, listing.plugins,
                  {plugin->record.name, plugin->declared->help, plugin->declared->kernels,
                   plugin->record});
    }
    (void)fputs(km_to_json(arena, &listing_schema, &listing, KM_READABLE_JSON), stdout);
}

static km_status list(km_arguments *arguments, int *exit_status, km_error *error)
{
    (void)error;
    km_strings notices = {0};
    const km_catalog catalog = km_survey(&arguments->arena, &(km_environment){0}, NULL, &notices);
    KM_EACH(notice, notices)
        km_say("%s", *notice);
    (km_flag_value(arguments, "json") ? print_json : print_text)(&arguments->arena, catalog);
    *exit_status = KM_EXIT_FINE;
    return KM_OK;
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
