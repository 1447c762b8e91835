/* A worker: the process that loads plugins. It answers each line of JSON on its channel with one.
 *
 *   job        request                                          reply, besides status and reason
 *   load       plugin                                           descriptor
 *   inventory  plugin                                           devices, facts
 *   prepare    workload, provider, path or generator and keys,  arrays, bytes, columns, identity,
 *              values, precisions                               warnings
 *   setup      workload, provider, arrays, plugin, kernel,      setup_ms, memory_bytes, detail,
 *              options, device, precision, replay               tuned, flops, bytes, flag
 *   measure    cold, thorough, min_time, max_time               samples, error_ratio
 *
 * `provider` is the plugin that brings the workload. A measure follows a setup that succeeded.
 * Every reply lists the `libraries` loaded since the last. The store is the shared descriptor. */
#pragma once

#include <kmeter/base.h>

/* Serves until the channel closes. */
km_status km_worker_serve(km_error *error);
