/* Fine turns: several cases are set up together, each in its own worker, and are timed in short
 * slices, one after the other. All workers but the one that is timed are stopped. */
#pragma once

#include "runner/turn.h"

#include <kmeter/random.h>

typedef KM_LIST(km_turn) km_turn_list;

/* Leaves each turn with its round or its failure, and its worker stopped. Returns false, with the
 * reason, if the cases may have failed only because they were together. Their workers must then be
 * ended. */
bool km_take_fine_turns(km_turn_list turns, km_random *random, km_error *reason);
