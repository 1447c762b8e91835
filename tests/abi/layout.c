/* The offset and size of every member of the ABI, and its constants, oldest first. This is compiled
 * against today's headers and against each frozen copy. */
#include <kmeter/plugin.h>
#include <kmeter/spmv.h>
#include <kmeter/stream.h>
#include <kmeter/workload.h>

#if KM_ABI_MINOR >= 1
#include <kmeter/checking.h>
#include <kmeter/fma.h>
#include <kmeter/launch.h>
#include <kmeter/nbody.h>
#include <kmeter/random.h>
#include <kmeter/sensors.h>
#include <kmeter/transfer.h>

#include <fft.h>
#endif

#define AT(type, member) offsetof(km_##type, member), sizeof(__typeof__(((km_##type *)0)->member))
#define AT2(type, a, b) AT(type, a), AT(type, b)
#define AT4(type, a, b, c, d) AT2(type, a, b), AT2(type, c, d)

const size_t LAYOUT[] = {
    AT(error, message),
    AT4(option, type, name, help, fallback),
    AT4(option, least, most, choices, checked),
    AT2(setting, name, text),
    AT(setting, number),
    AT4(problem, probes, precision, data, input_bytes),
    AT4(problem, output_bytes, flops, bytes, flag),
    AT2(problem, state, trivial),
    AT4(host, abi_major, abi_minor, log, now_ns),
    AT2(host, memory_available, allowed_cpus),
    AT(host, extension),
    AT2(device, kind, name),
    AT(device, id),
    AT2(inventory, add_device, add_fact),
    AT(inventory, add_device_fact),
    AT4(case, device_index, device, kernel_data, problem),
    AT2(case, settings, replay),
    AT4(setup, tuned, state, memory_bytes, detail),
    AT(timing, device_ns),
    AT4(kernel, workload_version, workload, name, help),
    AT4(kernel, precisions, options, data, setup),
    AT4(kernel, run, verify, teardown, write),
    AT2(kernel, evict, extension),
    AT4(plugin, abi_major, abi_minor, name, help),
    AT4(plugin, compiler, flags, kernels, workloads),
    AT4(plugin, variables, describe, open, extension),
    AT2(generator, name, help),
    AT(generator, keys),
    AT2(column, kind, name),
    AT(column, help),
    AT4(input, path, generator, keys, values),
    AT(input, precisions),
    AT4(store, find, create, identify, set_column),
    AT(store, warn),
    AT4(workload, version, name, help, precisions),
    AT4(workload, values, suffixes, generators, columns),
    AT4(workload, conformance, calibration, calibrates, prepare),
    AT4(workload, open, fill, judge, close),
    AT(workload, extension),
    AT4(spmv, value_bytes, rows, cols, nnz),
    AT2(spmv, row_offsets, columns),
    AT(spmv, values),
    AT4(stream, value_bytes, operation, elements, c_offset),
    AT(stream, scalar),
    KM_ABI_MAJOR,
    KM_TIMED_OUT,
    KM_TEXT,
    KM_OUTPUT,
    KM_RATE,
    KM_TRIAL_FIRST_PROBE,
    KM_CALIBRATES_ARITHMETIC,
    KM_STREAM_DOT,
    KM_SPMV_VERSION,
    KM_STREAM_VERSION,
    KM_OK,
    KM_ERROR,
    KM_UNSUPPORTED,
    KM_UNAVAILABLE,
    KM_OUT_OF_MEMORY,
    KM_BAD_INPUT,
    KM_WRONG,
    KM_CRASHED,
    KM_INTEGER,
    KM_REAL,
    KM_CHOICE,
    KM_INPUT,
    KM_STREAM_COPY,
    KM_STREAM_SCALE,
    KM_STREAM_ADD,
    KM_STREAM_TRIAD,
    KM_TRAIT,
    KM_TRIAL_WARM_UP,
    KM_TRIAL_TIMED,
    KM_CALIBRATES_NOTHING,
    KM_CALIBRATES_BANDWIDTH,
    sizeof(km_error),
#if KM_ABI_MINOR >= 1
    AT4(precision, name, bytes, roundoff, smallest),
    AT(precision, largest),
    AT2(expected, value, bound),
    AT4(tally, worst_ratio, wrong, first_wrong, got),
    AT(tally, expected),
    AT4(fft, size, value_bytes, points, batch),
    AT4(fma, size, value_bytes, chains, steps),
    AT2(launch, size, mode),
    AT4(nbody, size, value_bytes, bodies, field),
    AT2(nbody, step, softening),
    AT(random, state),
    AT2(sensors, size, ailments),
    AT(sensors, energy),
    AT2(transfer, size, direction),
    AT(transfer, bytes),
    AT2(workload, speed_column, size_column),
    AT(workload, counting),
    KM_ROUND_TRIP,
    KM_QUEUED,
    KM_POWER_LIMITED,
    KM_TOO_HOT,
    KM_LOW_CLOCK,
    KM_SHARED,
    KM_TO_DEVICE,
    KM_FROM_DEVICE,
    KM_BOTH_WAYS,
    KM_FFT_VERSION,
    KM_FMA_VERSION,
    KM_LAUNCH_VERSION,
    KM_NBODY_VERSION,
    KM_TRANSFER_VERSION,
#endif
    SIZE_MAX,
};
