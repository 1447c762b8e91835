/* Numbers to and from text, the same in every locale. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

/* Reads a decimal number, "inf" or "nan" from the start of [first, last). Returns where it ends,
 * or NULL if there is none. */
const char *km_scan_double(const char *first, const char *last, double *value);

/* The whole text as a finite number: "12", "+1.5", "1e6". */
bool km_parse_number(const char *text, double *value);
/* The same, or a power or a number with a unit: "2^20", "4KiB", "1.5MB", "10k". */
bool km_parse_size(const char *text, double *value);
/* "", or what to add to a message about a text that this refused. */
const char *km_size_hint(const char *text);
/* The two ends of such as "1..8" or "1KiB..1MiB". */
bool km_parse_range_ends(km_arena *arena, const char *text, double *from, double *to);
bool km_parse_whole(const char *text, double least, double most, double *number);
/* "5%" or "5", as a share. A bare 0.5 could be either, so it is refused. */
bool km_parse_percentage(const char *text, double *share);
/* "true" or "false", and in any case of letters also yes, no, on, off, 1 and 0. */
bool km_parse_switch(const char *text, bool *is_on);
/* A number with a unit: "250us", "10ms", "60s", "5m", "2h", "1d". */
bool km_parse_duration(const char *text, double *seconds);

/* The shortest text that reads back as the same number; integers have no exponent. */
const char *km_exact_text(km_arena *arena, double value);
/* For people: "1,408,073", "12.3", "4.56 ms", "12.5 MB", "2m 05s". */
const char *km_count_text(km_arena *arena, double count);
const char *km_figure_text(km_arena *arena, double value);
const char *km_time_text(km_arena *arena, double seconds);
const char *km_bytes_text(km_arena *arena, double bytes);
const char *km_span_text(km_arena *arena, double seconds);
/* The local date and time, by strftime's format. */
const char *km_date_text(km_arena *arena, const char *format);
/* As in "1.25x" or "0.0042x". */
const char *km_factor_text(km_arena *arena, double factor);
