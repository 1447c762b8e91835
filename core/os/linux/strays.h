/* Processes that a child has started, and that have left its process group. Every descendant of a
 * child inherits a mark in its environment, by which it is found. */
#pragma once

#include <sys/types.h>

/* Makes sure that all marked processes end with this one, however it ends. */
void km_start_janitor(void);
/* In a child, before it runs its program. */
void km_mark_descendants(pid_t parent);
/* Kills what is left of a child that has ended. */
void km_kill_strays(pid_t child);
