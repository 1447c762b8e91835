/* Checks that each iteration does its work, and does it in run(). */
#pragma once

#include "worker/trial.h"

/* Follows the warm-up, whose output is still there. Leaves the timed input in place, and the output
 * poisoned.  */
km_status km_check_first_iteration(km_trial *trial, km_error *error);
/* Follows the samples. Changes the input. */
km_status km_check_rate(km_trial *trial, km_error *error);
/* Judges further outputs on the timed input: `least` of them if `most_s` allows, and as many more
 * as fit into `spare_s`. Sets `whole` to whether it got to `least`. */
km_status km_check_more_outputs(km_trial *trial, double least, double most_s, double spare_s,
                                bool *whole, km_error *error);
