/* The table of columns and axes. */
#include "model/columns.h"

#include "base/glob.h"
#include "base/text.h"

#include <kmeter/workload.h>

// clang-format off
#define COLUMN(member, ...) {#member, offsetof(km_row, member),                                    \
    _Generic(((km_row *)0)->member, double: KM_NUMBER_CELL, km_status: KM_STATUS_CELL,             \
             default: KM_TEXT_CELL), __VA_ARGS__}
// clang-format on

static const km_row_column columns[] = {
    COLUMN(case_id),
    COLUMN(workload, KM_WORKLOAD_AXES),
    COLUMN(input, KM_INPUT_AXES),
    COLUMN(values, KM_VARIANT_AXES, .key = "values",
           .workload_choices = offsetof(km_workload, values)),
    COLUMN(plugin, KM_KERNEL_AXES),
    COLUMN(kernel, KM_KERNEL_AXES, .varies_with = "plugin options"),
    COLUMN(precision, KM_SETTING_AXES, .key = "precision",
           .workload_choices = offsetof(km_workload, precisions)),
    COLUMN(cache, KM_SETTING_AXES, .key = "cache",
           .choices = (const char *const[]){"warm", "cold", NULL}),
    COLUMN(options, KM_KERNEL_AXES),
    COLUMN(environment, KM_PLACE_AXES),
    COLUMN(host, KM_PLACE_AXES),
    COLUMN(device, KM_DEVICE_AXES, .varies_with = "host"),
    COLUMN(device_id, KM_DEVICE_AXES, .varies_with = "host"),
    COLUMN(status),
    COLUMN(reason),
    COLUMN(time_us),
    COLUMN(time_lo_us),
    COLUMN(time_hi_us),
    COLUMN(wall_us),
    COLUMN(rounds),
    COLUMN(samples),
    COLUMN(flags),
    COLUMN(setup_ms),
    COLUMN(memory_bytes),
    COLUMN(detail),
    COLUMN(error_ratio),
    COLUMN(gflops),
    COLUMN(gbytes_s),
    COLUMN(roofline),
    COLUMN(energy_j),
    COLUMN(round_times_us),
    COLUMN(round_setup_ms),
    COLUMN(parameters, KM_WORKLOAD_AXES, .added = true),
    COLUMN(turns, .added = true),
    COLUMN(round_best, .added = true),
    COLUMN(round_control_us, .added = true),
    COLUMN(round_exchange_us, .added = true),
    COLUMN(round_choices, .added = true),
    COLUMN(dispatch, KM_SETTING_AXES, .added = true, .key = "dispatch",
           .choices = (const char *const[]){"stream", "graph", NULL}),
    COLUMN(upload_ms, .added = true),
    COLUMN(convert_ms, .added = true),
    COLUMN(tune_ms, .added = true),
    COLUMN(cache_roofline, .added = true),
    COLUMN(dram_read_bytes, .added = true, .counter_noise = 1e5),
    COLUMN(dram_write_bytes, .added = true, .counter_noise = 1e5),
    COLUMN(l2_bytes, .added = true, .counter_noise = 1e5),
    COLUMN(l2_hit_rate, .added = true, .counter_noise = 0.02),
    COLUMN(occupancy, .added = true, .counter_noise = 0.02),
    COLUMN(registers, .added = true, .counter_noise = 0.5),
    COLUMN(warp_instructions, .added = true, .counter_noise = 100),
    COLUMN(cpu_cycles, .added = true, .counter_noise = 100),
    COLUMN(cpu_instructions, .added = true, .counter_noise = 100),
    COLUMN(cache_misses, .added = true, .counter_noise = 100),
    COLUMN(cpu_time_us, .added = true, .counter_noise = 0.1),
    COLUMN(page_faults, .added = true, .counter_noise = 0.5),
    COLUMN(machine_id, .added = true),
    /* It counts as part of what is computed too, so that no mean runs over several orders. */
    COLUMN(reorder, KM_VARIANT_AXES | KM_WORKLOAD_AXES, .added = true, .key = "reorder",
           .choices = (const char *const[]){"none", NULL}, .source_choices = true),
    COLUMN(reorder_ms, .added = true),
};

const struct km_row_columns km_row_columns = {columns, KM_COUNT(columns)};

const km_row_column *km_row_column_named(const char *name)
{
    KM_EACH(column, km_row_columns)
        if (*column->name == *name && km_equal(column->name, name))
            return column;
    return NULL;
}

const char *km_axis_get(const km_coordinates *at, const km_row_column *axis)
{
    return km_or_empty(*(const char *const *)((const char *)at + axis->offset));
}

void km_axis_set(km_coordinates *at, const km_row_column *axis, const char *value)
{
    *(const char **)((char *)at + axis->offset) = value;
}

const char *km_axis_default(const km_row_column *axis)
{
    return axis->choices ? axis->choices[0] : "";
}

void km_axes_copy(km_coordinates *to, const km_coordinates *from, km_axes axes)
{
    KM_EACH(axis, km_row_columns)
        if (axis->axes & axes)
            km_axis_set(to, axis, km_axis_get(from, axis));
}

bool km_axes_equal(const km_coordinates *a, const km_coordinates *b, km_axes axes)
{
    KM_EACH(axis, km_row_columns)
        if ((axis->axes & axes) && !km_equal(km_axis_get(a, axis), km_axis_get(b, axis)))
            return false;
    return true;
}

const char *km_axes_key(km_arena *arena, const km_coordinates *at, km_axes axes)
{
    const char *parts[KM_COUNT(columns)];
    size_t count = 0;
    KM_EACH(axis, km_row_columns)
        if (axis->axes & axes)
            parts[count++] = km_axis_get(at, axis);
    return km_join(arena, (km_strings){parts, count}, "\n");
}

static bool is_at_default(const km_coordinates *at, const km_row_column *axis)
{
    return km_equal(km_axis_get(at, axis), km_axis_default(axis));
}

bool km_is_reordered(const km_coordinates *at)
{
    return at->reorder && !is_at_default(at, km_row_column_named("reorder"));
}

const char *km_added_axes_key(km_arena *arena, const km_coordinates *at, km_axes axes)
{
    const char *key = "";
    KM_EACH(axis, km_row_columns)
        if ((axis->axes & axes) && axis->added && !is_at_default(at, axis))
            key = km_format(arena, "%s\n%s=%s", key, axis->name, km_axis_get(at, axis));
    return key;
}

const char *km_kernel_label(km_arena *arena, const km_coordinates *at)
{
    return km_format(arena, "%s/%s%s%s", at->plugin, at->kernel, *at->options ? " " : "",
                     at->options);
}

const char *km_setting_label(km_arena *arena, const km_coordinates *at)
{
    km_strings words = {0};
    KM_EACH(axis, km_row_columns)
        if (axis->axes == KM_SETTING_AXES && *km_axis_get(at, axis) && !is_at_default(at, axis))
            KM_APPEND(arena, words, km_axis_get(at, axis));
    if (*at->parameters)
        KM_APPEND(arena, words, at->parameters);
    if (km_is_reordered(at))
        KM_APPEND(arena, words, km_format(arena, "reorder=%s", at->reorder));
    return km_join(arena, words, " ");
}

bool km_names_labelled_kernel(km_arena *arena, const char *pattern, const km_coordinates *at)
{
    return km_names_kernel(pattern, at->plugin, at->kernel) ||
           km_matches(pattern, km_kernel_label(arena, at));
}
