/* A worker: the process that loads plugins. protocol/protocol.h has what it is asked. */
#pragma once

#include "base/mapping.h"

/* Does one job in this process. Both lines are JSON; the reply lasts until the next call. */
const char *km_worker_answer(const char *request, km_handle store);
/* Serves until the channel closes. */
km_status km_worker_serve(km_error *error);
