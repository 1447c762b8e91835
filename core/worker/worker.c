/* A worker's jobs, and the loop that serves them. */
#include "worker/worker.h"

#include "base/error.h"
#include "base/process.h"
#include "base/text.h"
#include "loader/options.h"
#include "loader/plugin.h"
#include "machine/machine.h"
#include "worker/store.h"
#include "worker/trial.h"
#include "workloads/workloads.h"

#include <stdlib.h>

struct loaded {
    const char *path;
    const km_plugin *plugin;
};

struct started {
    uint32_t index;
    void *handle;
};

struct worker {
    km_arena arena;
    const json_t *request;
    json_t *reply, *libraries;
    KM_LIST(struct loaded) plugins;
    KM_LIST(struct started) devices;
    int store_descriptor;
    km_file_store store;
    km_trial trial;
};

static const char *argument(struct worker *worker, const char *key)
{
    return km_copy(&worker->arena, km_json_get(worker->request, key));
}

static void report_libraries(struct worker *worker, bool named_only)
{
    km_add_loaded_libraries(worker->libraries, km_json_child(worker->reply, "libraries"),
                            named_only);
}

static km_status plugin_at(struct worker *worker, const char *key, const km_plugin **plugin,
                           km_error *error)
{
    const char *path = km_json_get_path(&worker->arena, worker->request, key);
    KM_EACH(loaded, worker->plugins)
        if (km_equal(loaded->path, path)) {
            *plugin = loaded->plugin;
            return KM_OK;
        }
    KM_TRY(km_plugin_load(&worker->arena, path, plugin, error));
    KM_APPEND(&worker->arena, worker->plugins, {path, *plugin});
    report_libraries(worker, false);
    return KM_OK;
}

static km_status find_workload(struct worker *worker, const km_workload **workload, km_error *error)
{
    const km_plugin *provider = NULL;
    if (*argument(worker, "provider"))
        KM_TRY(plugin_at(worker, "provider", &provider, error));
    *workload = km_workload_named(provider ? provider->workloads : km_builtin_workloads,
                                  argument(worker, "workload"));
    return *workload ? KM_OK
                     : KM_FAIL(error, KM_ERROR,
                               "the workload is gone; was its plugin rebuilt during the run?");
}

static km_status load(struct worker *worker, km_error *error)
{
    const km_plugin *plugin = NULL;
    KM_TRY(plugin_at(worker, "plugin", &plugin, error));
    json_t *descriptor = km_plugin_dump(plugin);
    km_json_set_text(descriptor, "abi",
                     km_format(&worker->arena, "%d.%d", plugin->abi_major, plugin->abi_minor));
    km_json_set(worker->reply, "descriptor", descriptor);
    return KM_OK;
}

static km_status inventory(struct worker *worker, km_error *error)
{
    const km_plugin *plugin = NULL;
    KM_TRY(plugin_at(worker, "plugin", &plugin, error));
    KM_TRY(km_plugin_take_inventory(plugin, worker->reply, error));
    json_t *device = NULL;
    size_t index = 0;
    json_array_foreach(json_object_get(worker->reply, "devices"), index, device)
        km_gauge_describe(plugin, (uint32_t)index, device);
    return KM_OK;
}

static km_status prepare(struct worker *worker, km_error *error)
{
    km_arena *arena = &worker->arena;
    const km_workload *workload = NULL;
    KM_TRY(find_workload(worker, &workload, error));
    const char *path = km_json_get_path(arena, worker->request, "path");
    km_input input = {.size = sizeof input,
                      .path = *path ? path : NULL,
                      .values = argument(worker, "values"),
                      .precisions =
                          km_json_get_strings(arena, worker->request, "precisions").items};
    KM_EACH_LISTED(generator, workload->generators)
        if (km_equal((*generator)->name, argument(worker, "generator"))) {
            input.generator = (*generator)->name;
            KM_TRY(km_settings_undump(arena, (*generator)->keys,
                                      json_object_get(worker->request, "keys"), &input.keys,
                                      error));
        }
    return km_store_prepare(arena, workload, &input, worker->reply, error);
}

static km_status start_device(struct worker *worker, const km_plugin *plugin, km_case *task,
                              km_error *error)
{
    KM_EACH(device, worker->devices)
        if (device->index == task->device_index) {
            task->device = device->handle;
            return KM_OK;
        }
    if (plugin->open)
        KM_TRY(km_plugin_status(plugin->open(task->device_index, &task->device, error)));
    KM_APPEND(&worker->arena, worker->devices, {task->device_index, task->device});
    return KM_OK;
}

static km_status find_task(struct worker *worker, km_trial *trial, km_error *error)
{
    const km_plugin *plugin = NULL;
    KM_TRY(find_workload(worker, &trial->workload, error));
    KM_TRY(plugin_at(worker, "plugin", &plugin, error));
    if (!(trial->kernel =
              km_plugin_kernel(plugin, trial->workload->name, argument(worker, "kernel"))))
        return KM_FAIL(error, KM_ERROR,
                       "the kernel is gone; was its plugin rebuilt during the run?");
    trial->task = (km_case){
        .size = sizeof(km_case),
        .device_index = (uint32_t)km_json_number(worker->request, "device", 0),
        .kernel_data = trial->kernel->data,
        .replay = json_object_get(worker->request, "replay") ? argument(worker, "replay") : NULL};
    KM_TRY(km_settings_undump(&worker->arena, trial->kernel->options,
                              json_object_get(worker->request, "options"), &trial->task.settings,
                              error));
    trial->gauge = km_gauge_for(plugin, trial->task.device_index, argument(worker, "device_id"));
    return start_device(worker, plugin, &trial->task, error);
}

static km_status set_up(struct worker *worker, km_error *error)
{
    km_trial *trial = &worker->trial;
    json_t *reply = worker->reply;
    KM_TRY(find_task(worker, trial, error));
    if (!worker->store.store.size)
        KM_TRY(km_store_open(&worker->store, &worker->arena, worker->store_descriptor,
                             json_object_get(worker->request, "arrays"), error));
    const km_status status =
        km_trial_set_up(trial, &worker->store.store, argument(worker, "precision"), error);
    km_json_set_number(reply, "setup_ms", 1e3 * trial->setup_s);
    km_json_set_number(reply, "memory_bytes", (double)trial->setup.memory_bytes);
    km_json_set_text(reply, "detail", trial->setup.detail);
    km_json_set_number(reply, "tuned", trial->setup.tuned);
    km_json_set_number(reply, "flops", trial->problem.flops);
    km_json_set_number(reply, "bytes", trial->problem.bytes);
    km_json_set_number(reply, "vector_bytes",
                       (double)trial->problem.input_bytes + (double)trial->problem.output_bytes);
    km_json_set_number(reply, "busy_s", trial->setup_s);
    km_json_set_text(reply, "flag", trial->problem.flag);
    if (status != KM_OK)
        km_trial_tear_down(trial);
    return status;
}

static km_status measure(struct worker *worker, km_error *error)
{
    const json_t *request = worker->request;
    const km_sampling sampling = {km_json_number(request, "min_time", 0),
                                  km_json_number(request, "max_time", 0),
                                  km_json_number(request, "timeout", 0),
                                  json_is_true(json_object_get(request, "cold")),
                                  json_is_true(json_object_get(request, "thorough")),
                                  json_is_true(json_object_get(request, "energy"))};
    if (!worker->trial.opened)
        return KM_FAIL(error, KM_ERROR, "nothing is set up");

    const km_status status = km_measure(&worker->trial, sampling, worker->reply, error);
    km_json_set_number(worker->reply, "error_ratio", worker->trial.error_ratio);
    km_trial_tear_down(&worker->trial);
    return status;
}

static km_status do_job(struct worker *worker, km_error *error)
{
    static const struct {
        const char *name;
        km_status (*run)(struct worker *worker, km_error *error);
    } jobs[] = {{"load", load},
                {"inventory", inventory},
                {"prepare", prepare},
                {"setup", set_up},
                {"measure", measure}};
    for (size_t i = 0; i < KM_COUNT(jobs); i++)
        if (km_equal(jobs[i].name, km_json_get(worker->request, "job")))
            return jobs[i].run(worker, error);
    return KM_FAIL(error, KM_ERROR, "the request names no job");
}

/* Plugins and devices are never unloaded, so the worker lives as long as the process. */
json_t *km_worker_answer(const json_t *request, int store)
{
    static struct worker worker;
    km_error error = KM_NO_ERROR;
    worker.libraries = worker.libraries ? worker.libraries : json_object();
    worker.store_descriptor = store;
    worker.request = request;
    worker.reply = json_object();
    km_json_set_status(worker.reply, do_job(&worker, &error), &error);
    report_libraries(&worker, true);
    (void)fflush(stdout);
    return worker.reply;
}

km_status km_worker_serve(km_error *error)
{
    FILE *requests = km_channel_open("r"), *replies = km_channel_open("w");
    if (!requests || !replies)
        return KM_FAIL(error, KM_ERROR, "workers are started by 'kmeter run'");
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, requests) > 0;) {
        json_t *request = json_loads(line, 0, NULL),
               *reply = km_worker_answer(request, KM_SHARED_DESCRIPTOR);
        (void)json_dumpf(reply, replies, JSON_COMPACT);
        (void)fputc('\n', replies);
        (void)fflush(replies);
        json_decref(reply);
        json_decref(request);
    }
    free(line);
    (void)fclose(requests);
    (void)fclose(replies);
    return KM_OK;
}
