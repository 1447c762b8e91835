/* Reads the small text files of /proc and /sys. */
#pragma once

enum { KM_PROC_TEXT_BYTES = 4096 };

/* The rest of the file's first line that starts with `key`, without the colon, quotes and spaces
 * round it, or "". It is written to `text`. */
const char *km_proc_field(const char *path, const char *key, char text[KM_PROC_TEXT_BYTES]);
