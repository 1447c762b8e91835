/* Decides which rows of an earlier run stay. */
#pragma once

#include "model/run.h"
#include "runner/continuation.h"
#include "runner/input_log.h"

/* A row goes only if the campaign is about to make it anew, or if it stays in the folder that it is
 * carried from. */
void km_drop_rows_to_redo(const km_continuation *campaign, const km_input_log *inputs,
                          km_run *earlier);
