/* Messages and progress on stderr: a bar on a terminal, plain lines anywhere else. */
#pragma once

#include "runner/observer.h"

/* One line on stderr, made printable, above the bar if there is one. */
KM_PRINTF(1) void km_say(const char *format, ...);
bool km_use_colour(FILE *file);

/* Shows a campaign's notices and progress. */
km_observer km_terminal_observer(void);
/* Takes the bar away. */
void km_progress_end(void);
