/* A worker: the process that loads plugins. It answers each line of JSON on its channel with one.
 *
 *   job        request                                          reply, besides status and reason
 *   load       plugin                                           descriptor
 *   inventory  plugin                                           devices, facts
 *   prepare    workload, provider, path or generator and keys,  arrays, bytes, columns, identity,
 *              values, precisions                               warnings
 *   setup      workload, provider, arrays, plugin, kernel,      setup_ms, memory_bytes, detail,
 *              options, device, device_id, precision, replay    tuned, flops, bytes, vector_bytes,
 *                                                               flag, busy_s
 *   measure    cold, thorough, energy, min_time, max_time,      samples, error_ratio, flags,
 *              timeout                                          energy_j, busy_s
 *
 * `provider` is the plugin that brings the workload. A measure follows a setup that succeeded.
 * Every reply lists the `libraries` loaded since the last. The store is the shared descriptor. */
#pragma once

#include "base/json.h"

/* Does one job in this process. The caller frees the reply. */
json_t *km_worker_answer(const json_t *request, int store);
/* Serves until the channel closes. */
km_status km_worker_serve(km_error *error);
