/* Finds the kernel that has damaged a worker, so that another failed in it. */
#pragma once

#include "runner/turn.h"

/* `victim` failed for `reason` after `suspects` had run in its worker, and has passed in a fresh
 * one. Fails the suspect after which that keeps happening, or the victim if it now fails alone; or
 * else flags the victim. From now on, none of them shares a worker. */
void km_find_culprit(km_turn *victim, const char *reason, km_case_list suspects, km_arena *arena);
