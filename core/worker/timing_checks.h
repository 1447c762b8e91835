/* Checks that a kernel's time means what it should. Both start from a warm batch, and give KM_WRONG
 * only after clear and repeated failure. */
#pragma once

#include "worker/trial.h"

/* More iterations must take longer. */
km_status km_check_growth(km_trial *trial, km_batch batch, km_error *error);
/* The device's clock must agree with the host's. */
km_status km_check_clocks(km_trial *trial, km_batch batch, km_error *error);
