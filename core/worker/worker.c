/* A worker's jobs, and the loop that serves them. */
#include "worker/worker.h"

#include "base/text.h"
#include "loader/inventory.h"
#include "loader/options.h"
#include "machine/machine.h"
#include "meters/cupti.h"
#include "meters/meters.h"
#include "model/columns.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/leftovers.h"
#include "os/process.h"
#include "worker/measure.h"
#include "worker/plugins.h"
#include "worker/program.h"
#include "worker/store.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>

struct worker {
    km_arena arena; /* keeps the requests, since a kernel may keep pointers into its set-up's */
    km_arena reply_arena;
    km_loaded_plugins loaded;
    size_t libraries_told, paths_told;
    km_activity before; /* the trial */
    fenv_t arithmetic;
    km_handle store_file;
    km_file_store store;
    km_trial trial;
    km_measurement measurement;        /* of the trial */
    const km_program_request *program; /* that is set up in place of a trial, or NULL */
};

/* A profiler's libraries are no part of what is measured. */
static void note_libraries(struct worker *worker)
{
    if (!km_cupti_is_loaded())
        km_add_loaded_libraries(&worker->loaded.arena, &worker->loaded.libraries, true);
}

static km_status load(struct worker *worker, const km_request *request, km_reply *reply,
                      km_error *error)
{
    const km_plugin *plugin = NULL;
    KM_TRY(km_get_plugin(&worker->loaded, request->plugin, &plugin, error));
    reply->descriptor = plugin;
    reply->abi = km_format(&worker->reply_arena, "%d.%d", plugin->abi_major, plugin->abi_minor);
    return KM_OK;
}

static km_status inventory(struct worker *worker, const km_request *request, km_reply *reply,
                           km_error *error)
{
    km_arena *arena = &worker->reply_arena;
    km_plugin_record *found = KM_NEW(arena, km_plugin_record, 1);
    const km_plugin *plugin = NULL;
    KM_TRY(km_get_plugin(&worker->loaded, request->plugin, &plugin, error));
    reply->inventory = found;
    KM_TRY(km_take_inventory(arena, plugin, found, error));
    note_libraries(worker);
    KM_EACH(device, found->devices) {
        const km_device_sensors sensors =
            km_sensors_of(plugin, km_device_index(found, device), device->id);
        km_describe_meters(arena, &sensors, request->all_meters, device);
    }
    return KM_OK;
}

static km_status prepare(struct worker *worker, const km_request *request, km_reply *reply,
                         km_error *error)
{
    km_arena *arena = &worker->reply_arena;
    const km_prepare_request *wanted = request->prepare;
    const km_workload *workload = NULL;
    km_input input = {.size = sizeof input,
                      .path = *wanted->path ? wanted->path : NULL,
                      .values = wanted->values,
                      .precisions = wanted->precisions.items};
    KM_TRY(
        km_get_workload(&worker->loaded, request->provider, request->workload, &workload, error));
    KM_TRY(km_settings_from_texts(arena, workload->parameters, wanted->parameters,
                                  &input.parameters, error));
    KM_EACH_LISTED(generator, workload->generators)
        if (km_equal((*generator)->name, wanted->generator)) {
            input.generator = (*generator)->name;
            KM_TRY(km_settings_from_texts(arena, (*generator)->keys, wanted->keys, &input.keys,
                                          error));
        }
    km_prepared_input *prepared = KM_NEW(arena, km_prepared_input, 1);
    reply->prepared = prepared;
    return km_store_prepare(arena, workload, &input, wanted->reorder, worker->store_file, prepared,
                            error);
}

/* Finds the trial's workload and kernel, and starts its device. */
static km_status find_task(struct worker *worker, const km_request *request, km_error *error)
{
    const km_setup_request *wanted = request->setup;
    km_trial *trial = &worker->trial;
    const km_plugin *plugin = NULL;
    KM_TRY(km_get_workload(&worker->loaded, request->provider, request->workload, &trial->workload,
                           error));
    KM_TRY(km_get_plugin(&worker->loaded, request->plugin, &plugin, error));
    if (!(trial->kernel = km_plugin_kernel(plugin, request->workload, wanted->kernel)))
        return KM_FAIL(error, KM_ERROR,
                       "the kernel is gone; was its plugin rebuilt during the run?");
    trial->task = (km_case){.size = sizeof(km_case),
                            .device_index = wanted->device_index,
                            .kernel_data = trial->kernel->data,
                            .replay = wanted->replay,
                            .cache = wanted->cache,
                            .dispatch = wanted->dispatch};
    if (trial->kernel->wraps)
        trial->task.wrapped = km_plugin_kernel(plugin, trial->kernel->wraps, wanted->kernel);
    if (!km_equal(wanted->dispatch, km_axis_default(km_row_column_named("dispatch"))) &&
        !km_contains(km_strings_of(trial->kernel->dispatches), wanted->dispatch))
        return KM_FAIL(error, KM_UNSUPPORTED, "the kernel has no '%s' dispatch", wanted->dispatch);
    KM_TRY(km_settings_from_texts(&worker->arena, trial->kernel->options, wanted->options,
                                  &trial->task.settings, error));
    trial->names_devices = plugin->describe != NULL;
    trial->sensors = km_sensors_of(plugin, wanted->device_index, wanted->device_id);
    return km_get_device(&worker->loaded, plugin, wanted->device_index, &trial->task.device, error);
}

static const km_setup_result *describe_setup(km_arena *arena, const km_trial *trial)
{
    km_setup_result *result = KM_NEW(arena, km_setup_result, 1);
    *result = (km_setup_result){
        .setup_ms = 1e3 * trial->setup_s,
        .memory_bytes = (double)trial->setup.memory_bytes,
        .upload_ms = 1e-6 * (double)trial->setup.upload_ns,
        .tune_ms = 1e-6 * (double)trial->setup.tuning_ns,
        .detail = km_copy(arena, trial->setup.detail),
        .tuned = trial->setup.tuned != 0,
        .flops = trial->problem.flops,
        .bytes = trial->problem.bytes,
        .passes = fmax(trial->problem.passes, 1),
        .vector_bytes = (double)trial->problem.input_bytes + (double)trial->problem.output_bytes,
        .flag = trial->problem.flag,
    };
    return result;
}

/* A GPU's libraries start idle threads when they like, and a new worker costs much there. */
static void end_trial(struct worker *worker, km_reply *reply)
{
    const bool on_cpu = worker->trial.sensors.is_cpu;
    km_trial_tear_down(&worker->trial);
    (void)fesetenv(&worker->arithmetic);
    const km_activity before = worker->before, after = km_activity_now();
    reply->soiled = km_cupti_is_loaded() || after.has_children > before.has_children ||
                    (after.threads > before.threads && (on_cpu || after.running_threads > 1));
}

static km_status set_up_program(struct worker *worker, km_reply *reply, km_error *error)
{
    km_setup_result *result = KM_NEW(&worker->reply_arena, km_setup_result, 1);
    KM_TRY(km_program_set_up(&worker->loaded.arena, worker->program, &worker->loaded.libraries,
                             result, error));
    reply->setup = result;
    return KM_OK;
}

static km_status measure_program(struct worker *worker, const km_request *request, km_reply *reply,
                                 km_error *error)
{
    km_round_result *result = KM_NEW(&worker->reply_arena, km_round_result, 1);
    const double start_s = km_now_s();
    KM_TRY(
        km_program_measure(&worker->reply_arena, worker->program, request->measure, result, error));
    KM_EACH(meter, request->measure->meters)
        KM_APPEND(&worker->reply_arena, result->notices,
                  km_format(&worker->reply_arena, "'%s' has no effect on a command", *meter));
    reply->round = result;
    reply->busy_s = km_now_s() - start_s;
    reply->soiled = km_activity_now().has_children;
    return KM_OK;
}

static km_status set_up(struct worker *worker, const km_request *request, km_reply *reply,
                        km_error *error)
{
    km_trial *trial = &worker->trial;
    if ((worker->program = request->setup->program))
        return set_up_program(worker, reply, error);
    KM_TRY(find_task(worker, request, error));
    if (!worker->store.store.size)
        KM_TRY(km_store_open(&worker->store, &worker->arena, worker->store_file,
                             request->setup->arrays, error));
    worker->before = km_activity_now();
    (void)fegetenv(&worker->arithmetic);
    const km_status status =
        km_trial_set_up(trial, &worker->store.store, request->setup->precision, error);
    reply->busy_s = trial->setup_s;
    if (status == KM_OK)
        reply->setup = describe_setup(&worker->reply_arena, trial);
    else
        end_trial(worker, reply);
    return status;
}

static km_status start(struct worker *worker, const km_request *request, km_reply *reply,
                       km_error *error)
{
    (void)reply;
    return find_task(worker, request, error);
}

static km_status do_part(km_measurement *measurement, const km_request *request, km_reply *reply,
                         km_error *error)
{
    const km_samples *samples = &measurement->result.samples;
    if (request->job == KM_MEASURE_JOB)
        return km_measure(measurement, error);
    if (request->job == KM_FINISH_JOB)
        return km_measure_finish(measurement, error);
    KM_TRY(request->job == KM_BEGIN_JOB
               ? km_measure_begin(measurement, error)
               : km_measure_slice(measurement, (uint64_t)request->iterations, error));
    reply->iterations = (double)measurement->batch.iterations;
    reply->sample = samples->count ? &samples->items[samples->count - 1] : NULL;
    return KM_OK;
}

/* A measurement or a part of one. The trial ends with its last part, or with a failure. */
static km_status measure(struct worker *worker, const km_request *request, km_reply *reply,
                         km_error *error)
{
    km_measurement *measurement = &worker->measurement;
    if (worker->program)
        return measure_program(worker, request, reply, error);
    if (!worker->trial.opened)
        return KM_FAIL(error, KM_ERROR, "nothing is set up");
    if (request->measure) {
        km_arena_free(&measurement->arena);
        *measurement = (km_measurement){&worker->trial, *request->measure};
    }
    const km_status status = do_part(measurement, request, reply, error);
    reply->busy_s = measurement->busy_s;
    if (status != KM_OK || request->job == KM_MEASURE_JOB || request->job == KM_FINISH_JOB) {
        measurement->result.error_ratio = worker->trial.error_ratio;
        reply->round = &measurement->result;
        end_trial(worker, reply);
    }
    return status;
}

static km_status do_job(struct worker *worker, const char *line, km_reply *reply, km_error *error)
{
    static km_status (*const jobs[])(struct worker *, const km_request *, km_reply *,
                                     km_error *) = {
        [KM_LOAD_JOB] = load,     [KM_INVENTORY_JOB] = inventory, [KM_PREPARE_JOB] = prepare,
        [KM_SETUP_JOB] = set_up,  [KM_MEASURE_JOB] = measure,     [KM_START_JOB] = start,
        [KM_BEGIN_JOB] = measure, [KM_SLICE_JOB] = measure,       [KM_FINISH_JOB] = measure};
    km_request request;
    if (!km_request_from_json(&worker->arena, line, &request))
        return KM_FAIL(error, KM_ERROR, "the request is garbled");
    return jobs[request.job](worker, &request, reply, error);
}

static km_dictionary take_untold(km_dictionary all, size_t *told)
{
    const size_t first = *told;
    *told = all.count;
    return all.count > first ? (km_dictionary){all.items + first, all.count - first}
                             : (km_dictionary){0};
}

/* Plugins and devices are never unloaded, so the worker lives as long as the process. */
const char *km_worker_answer(const char *request, km_handle store)
{
    static struct worker worker;
    km_error error = KM_NO_ERROR;
    km_reply reply = {0};
    km_arena_free(&worker.reply_arena);
    worker.store_file = store;
    reply.status = do_job(&worker, request, &reply, &error);
    reply.reason = km_reason(&worker.reply_arena, reply.status, &error);
    note_libraries(&worker);
    reply.libraries = take_untold(worker.loaded.libraries.real, &worker.libraries_told);
    reply.as_loaded = take_untold(worker.loaded.libraries.as_loaded, &worker.paths_told);
    (void)fflush(stdout);
    return km_reply_to_json(&worker.reply_arena, &reply);
}

km_status km_worker_serve(km_error *error)
{
    FILE *requests = km_channel_open("r"), *replies = km_channel_open("w");
    if (!requests || !replies)
        return KM_FAIL(error, KM_ERROR, "workers are started by 'kmeter run'");
    km_watch_for_suspension();
    km_adopt_orphans();
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, requests) > 0;) {
        (void)fprintf(replies, "%s\n", km_worker_answer(line, km_shared_file()));
        (void)fflush(replies);
    }
    free(line);
    (void)fclose(requests);
    (void)fclose(replies);
    return KM_OK;
}
