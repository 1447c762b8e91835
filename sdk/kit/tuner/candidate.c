/* Sets up a candidate from its text, and passes auto's calls on to it. */
#include "tuner/candidate.h"

/* Ends the word at `*rest` at the next `separator`, and moves `*rest` past that. */
static const char *next_word(char **rest, const char *separator)
{
    char *word = *rest, *end = word + strcspn(word, separator);
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static double number_of(const km_option *option, const char *text)
{
    for (int i = 0; option->type == KM_CHOICE && option->choices[i]; i++)
        if (strcmp(option->choices[i], text) == 0)
            return i;
    return strtod(text, NULL);
}

/* A value comes from `assignments`, or else from auto's own case, or else is the default. */
static km_status read_settings(km_tuner_candidate *candidate, const km_case *task,
                               char *assignments, km_error *error)
{
    const km_option *const *options = candidate->kernel->options;
    size_t count = 0;
    while (options && options[count])
        count++;
    km_setting *settings = candidate->settings = calloc(count + 1, sizeof *settings);
    candidate->setting_list = calloc(count + 1, sizeof(km_setting *));
    if (!settings || !candidate->setting_list)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    while (strchr(assignments, '=')) {
        const char *name = next_word(&assignments, "="), *value = next_word(&assignments, " ");
        for (size_t i = 0; i < count; i++)
            if (strcmp(options[i]->name, name) == 0)
                settings[i].text = value;
    }
    for (size_t i = 0; i < count; i++) {
        const km_setting *inherited = km_setting_named(task->settings, options[i]->name);
        const char *text = settings[i].text;
        if (!text)
            text = inherited ? inherited->text : options[i]->fallback;
        if (!text)
            return KM_FAIL(error, KM_ERROR,
                           "auto's candidate '%s' has no value for the required option '%s'",
                           candidate->text, options[i]->name);
        settings[i] = (km_setting){.size = sizeof(km_setting),
                                   .name = options[i]->name,
                                   .text = text,
                                   .number = number_of(options[i], text)};
        candidate->setting_list[i] = &settings[i];
    }
    return KM_OK;
}

static const km_kernel *kernel_named(const km_tuner *tuner, const char *name)
{
    const km_kernel *const *kernel = tuner->kernels;
    while (*kernel && strcmp((*kernel)->name, name) != 0)
        kernel++;
    return *kernel;
}

/* A kernel that only a tuner lists may name none. */
static bool lacks_precision(const km_kernel *kernel, const char *precision)
{
    const char *const *name = kernel->precisions;
    while (name && *name && strcmp(*name, precision) != 0)
        name++;
    return name && !*name;
}

km_status km_tuner_set_up_candidate(const km_case *task, const char *text,
                                    km_tuner_candidate **candidate, km_error *error)
{
    km_tuner_candidate *made = *candidate = calloc(1, sizeof *made);
    if (!made)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    (void)snprintf(made->text, sizeof made->text, "%s", text);
    char *rest = memcpy(made->words, made->text, sizeof made->words);
    const char *name = next_word(&rest, " ");
    made->kernel = kernel_named(task->kernel_data, name);
    if (!made->kernel)
        return KM_FAIL(error, KM_ERROR, "auto has no kernel '%s'", name);
    if (lacks_precision(made->kernel, task->problem->precision))
        return KM_FAIL(error, KM_UNSUPPORTED, "auto's candidate '%s' has no %s", name,
                       task->problem->precision);
    KM_TRY(read_settings(made, task, rest, error));
    /* The core's km_case may be older or newer than ours. */
    memcpy(&made->task, task, KM_LESSER(task->size, sizeof *task));
    made->task.size = sizeof *task;
    made->task.kernel_data = made->kernel->data;
    made->task.settings = made->setting_list;
    made->setup.size = sizeof made->setup;
    const uint64_t start_ns = km_services->now_ns();
    const km_status status = made->kernel->setup(&made->task, &made->setup, error);
    made->setup_ns = km_services->now_ns() - start_ns;
    return status;
}

void km_tuner_teardown(void *state)
{
    km_tuner_candidate *candidate = state;
    if (!candidate)
        return;
    if (candidate->setup.state)
        candidate->kernel->teardown(candidate->setup.state);
    km_pool_free(&candidate->transpose);
    free(candidate->settings);
    free(candidate->setting_list);
    free(candidate);
}

km_status km_tuner_run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    const km_tuner_candidate *candidate = state;
    return candidate->kernel->run(candidate->setup.state, iterations, timing, error);
}

km_status km_tuner_verify(void *state, void *output, km_error *error)
{
    const km_tuner_candidate *candidate = state;
    return candidate->kernel->verify(candidate->setup.state, output, error);
}

km_status km_tuner_write(void *state, uint32_t vector, const void *bytes, km_error *error)
{
    const km_tuner_candidate *candidate = state;
    return candidate->kernel->write(candidate->setup.state, vector, bytes, error);
}

km_status km_tuner_evict(void *state, km_error *error)
{
    const km_tuner_candidate *candidate = state;
    if (!candidate->kernel->evict)
        return KM_FAIL(error, KM_UNSUPPORTED,
                       "auto chose '%s', which has no way to empty the caches", candidate->text);
    return candidate->kernel->evict(candidate->setup.state, error);
}
