/* Says what a section is about: its title, its devices, and the unit of its speeds. */
#include "report/model.h"

#include "base/text.h"
#include "loader/plugin.h"
#include "workloads/workloads.h"

#include <ctype.h>

static const char *const speeds[][2] = {
    {"gflops", "GFLOP/s"}, {"gbytes_s", "GB/s"}, {"time_us", "time (µs)"}};

/* What the cell's workload tells reports. An older run has not recorded that of a built-in one. */
static km_workload_record workload_of(km_cell cell)
{
    const km_workload_record *recorded =
        km_find_workload_record(&cell.run->record, cell.row->workload);
    const km_workload *builtin = km_workload_named(km_builtin_workloads(), cell.row->workload);
    if (recorded &&
        (*recorded->speed_column || *recorded->size_column || *recorded->counting || !builtin))
        return *recorded;
    const km_workload declared = builtin ? *builtin : (km_workload){0};
    return (km_workload_record){.speed_column = km_or_empty(declared.speed_column),
                                .size_column = km_or_empty(declared.size_column),
                                .counting = km_or_empty(declared.counting)};
}

km_strings km_devices_of(km_arena *arena, km_cells cells)
{
    km_strings devices = {0};
    km_index seen = {0};
    KM_EACH(cell, cells)
        if (km_is_ok(*cell) && km_index_add(arena, &seen, cell->row->device))
            km_add_once(arena, &devices,
                        km_physical_name(arena, &cell->run->record, cell->row->device_id,
                                         cell->row->device));
    return devices;
}

const char *km_column_label(const char *column)
{
    for (size_t i = 0; i < KM_COUNT(speeds); i++)
        if (km_equal(speeds[i][0], column))
            return speeds[i][1];
    return column;
}

static void choose_speed(km_section *section, km_cells cells)
{
    size_t choice = KM_COUNT(speeds) - 1;
    KM_EACH(cell, cells)
        choice = KM_MIN(choice, cell->row->gflops > 0 ? 0U : cell->row->gbytes_s > 0 ? 1U : choice);
    for (size_t i = 0; i < KM_COUNT(speeds); i++)
        choice = km_equal(speeds[i][0], workload_of(*cells.items).speed_column) ? i : choice;
    section->speed_column = speeds[choice][0];
    section->speed_label = speeds[choice][1];
}

/* What else sets a section apart: ", random values, k=8, rcm order". */
static const char *other_axes_text(km_arena *arena, const km_row *row)
{
    const char *text = *row->values ? km_format(arena, ", %s values", row->values) : "";
    KM_EACH(axis, km_row_columns)
        if (axis->axes && axis->added &&
            !km_equal(km_axis_get(&row->at, axis), km_axis_default(axis)))
            text = km_format(arena, "%s, %s%s", text, km_axis_get(&row->at, axis),
                             axis->source_choices ? " order" : "");
    return text;
}

void km_describe_section(km_model *model, km_section *section, km_cells cells)
{
    km_arena *arena = &model->arena;
    const km_row *row = section->example = cells.items->row;
    const char *values = other_axes_text(arena, row),
               *counting = workload_of(*cells.items).counting;
    char *name = km_format(arena, "%td-%.20s-%.8s-%.8s", section - model->sections.items + 1,
                           row->workload, row->precision, row->cache);
    for (char *at = name; *at; at++)
        *at = (char)(isalnum((unsigned char)*at) ? *at : '-');
    section->name = name;
    section->title =
        km_format(arena, "%s, %s, %s caches%s", row->workload, row->precision, row->cache, values);
    section->setting = km_format(
        arena, "%s; %s, %s caches%s%s%s.", km_join(arena, km_devices_of(arena, cells), " and "),
        row->precision, row->cache, values, *counting ? "; " : "", counting);
    section->size_column = workload_of(*cells.items).size_column;
    section->rival_column = "kernel";
    section->input_column = "input";
    choose_speed(section, cells);
}
