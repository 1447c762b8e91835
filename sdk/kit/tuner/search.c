/* `auto`: a kernel that sets up a few others, times each briefly, and becomes the fastest. */
#include "tuner.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_OPTIONS = 8, BATCHES = 3, MOST_ITERATIONS = 64 };

static const double batch_ns = 200e3;

/* One candidate, with everything that its km_case points to. */
struct entrant {
    const km_kernel *kernel;
    char text[KM_CANDIDATE_BYTES], words[KM_CANDIDATE_BYTES];
    km_setting settings[MOST_OPTIONS];
    const km_setting *setting_list[MOST_OPTIONS + 1];
    km_case task;
    km_setup setup;
    uint64_t iterations; /* of a batch */
};

void km_propose(km_candidates *candidates, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (candidates->count < KM_MOST_CANDIDATES)
        (void)vsnprintf(candidates->texts[candidates->count++], KM_CANDIDATE_BYTES, format,
                        arguments);
    va_end(arguments);
}

static void assign(km_setting *setting, const km_option *option, const char *text)
{
    *setting = (km_setting){
        .size = sizeof *setting, .name = option->name, .text = text, .number = strtod(text, NULL)};
    for (int i = 0; option->type == KM_CHOICE && option->choices[i]; i++)
        if (strcmp(option->choices[i], text) == 0)
            setting->number = i;
}

static void read_options(struct entrant *entrant, const km_case *task, char *rest)
{
    const km_option *const *options = entrant->kernel->options;
    for (int i = 0; options && options[i] && i < MOST_OPTIONS; i++) {
        const km_setting *own = km_setting_named(task->settings, options[i]->name);
        assign(&entrant->settings[i], options[i], own ? own->text : options[i]->fallback);
        entrant->setting_list[i] = &entrant->settings[i];
    }
    for (const char *name; options && (name = strsep(&rest, "=")) && rest;) {
        const char *value = strsep(&rest, " ");
        for (int i = 0; options[i] && i < MOST_OPTIONS; i++)
            if (strcmp(options[i]->name, name) == 0)
                assign(&entrant->settings[i], options[i], value);
    }
}

void km_tuner_teardown(void *state)
{
    struct entrant *entrant = state;
    if (entrant && entrant->setup.state)
        entrant->kernel->teardown(entrant->setup.state);
    free(entrant);
}

static km_status enter(const km_case *task, const char *text, struct entrant **entered,
                       km_error *error)
{
    struct entrant *entrant = *entered = calloc(1, sizeof *entrant);
    if (!entrant)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    (void)snprintf(entrant->text, sizeof entrant->text, "%s", text);
    char *rest = memcpy(entrant->words, entrant->text, sizeof entrant->words);
    const char *name = strsep(&rest, " ");
    for (const km_kernel *const *kernel = ((const km_tuner *)task->kernel_data)->kernels; *kernel;
         kernel++)
        if (strcmp((*kernel)->name, name) == 0)
            entrant->kernel = *kernel;
    if (!entrant->kernel)
        return KM_FAIL(error, KM_ERROR, "auto has no kernel '%s'", name);
    read_options(entrant, task, rest);
    entrant->task = *task;
    entrant->task.kernel_data = entrant->kernel->data;
    entrant->task.settings = entrant->setting_list;
    entrant->setup.size = sizeof entrant->setup;
    return entrant->kernel->setup(&entrant->task, &entrant->setup, error);
}

/* Lowers `best_ns` to the time of one iteration, if that is less. */
static km_status time_batch(struct entrant *entrant, double *best_ns, km_error *error)
{
    km_timing timing = {.size = sizeof timing, .device_ns = -1};
    const uint64_t start_ns = km_services->now_ns();
    KM_TRY(km_tuner_run(entrant, entrant->iterations, &timing, error));
    const double ns =
        timing.device_ns >= 0 ? timing.device_ns : (double)(km_services->now_ns() - start_ns);
    *best_ns = fmin(*best_ns, ns / (double)entrant->iterations);
    return KM_OK;
}

static km_status warm_up(struct entrant *entrant, const void *input, km_error *error)
{
    double ns = INFINITY;
    entrant->iterations = 1;
    KM_TRY(km_tuner_write(entrant, KM_INPUT, input, error));
    KM_TRY(time_batch(entrant, &ns, error));
    if (ns < 20 * batch_ns)
        KM_TRY(time_batch(entrant, &ns, error));
    entrant->iterations = (uint64_t)fmin(ceil(batch_ns / fmax(ns, 1)), MOST_ITERATIONS);
    return KM_OK;
}

/* The two take turns, so that a disturbance meets both. Leaves the faster as the champion. */
static km_status duel(struct entrant **champion, struct entrant **challenger, km_error *error)
{
    double old_ns = INFINITY, new_ns = INFINITY;
    for (int batch = 0;
         *champion && batch < BATCHES && !(batch && fmax(old_ns / new_ns, new_ns / old_ns) > 2);
         batch++) {
        KM_TRY(time_batch(*champion, &old_ns, error));
        KM_TRY(time_batch(*challenger, &new_ns, error));
    }
    if (!*champion || new_ns < old_ns) {
        struct entrant *loser = *champion;
        *champion = *challenger;
        *challenger = loser;
    }
    return KM_OK;
}

/* A candidate that declines or does not fit drops out; any other failure is auto's. */
static km_status hold_trial(const km_case *task, const km_candidates *candidates, const void *input,
                            struct entrant **champion, km_error *error)
{
    km_status status = KM_OK;
    for (int i = 0; i < candidates->count &&
                    (status == KM_OK || status == KM_UNSUPPORTED || status == KM_OUT_OF_MEMORY);
         i++) {
        struct entrant *challenger = NULL;
        status = enter(task, candidates->texts[i], &challenger, error);
        if (status == KM_OK)
            status = warm_up(challenger, input, error);
        if (status == KM_OK)
            status = duel(champion, &challenger, error);
        km_tuner_teardown(challenger);
    }
    return *champion && (status == KM_UNSUPPORTED || status == KM_OUT_OF_MEMORY) ? KM_OK : status;
}

static km_status choose(const km_case *task, struct entrant **chosen, km_error *error)
{
    km_candidates candidates = {0};
    if (task->replay)
        return enter(task, task->replay, chosen, error);
    ((const km_tuner *)task->kernel_data)->propose(task, &candidates);
    if (candidates.count == 1)
        return enter(task, candidates.texts[0], chosen, error);
    km_pool pool = {0};
    char *input = NULL;
    KM_TAKE(&pool, input, (int64_t)task->problem->input_bytes, error);
    memset(input, 0x3f, task->problem->input_bytes); /* a normal number in every precision */
    const km_status status = hold_trial(task, &candidates, input, chosen, error);
    km_pool_free(&pool);
    return status;
}

km_status km_tuner_setup(const km_case *task, km_setup *setup, km_error *error)
{
    struct entrant *chosen = NULL;
    const km_status status = choose(task, &chosen, error);
    setup->state = chosen;
    if (status == KM_OK && chosen) {
        setup->tuned = 1;
        setup->memory_bytes = chosen->setup.memory_bytes;
        km_set_detail(setup, "%s", chosen->text);
    }
    return status;
}

km_status km_tuner_run(void *state, uint64_t iterations, km_timing *timing, km_error *error)
{
    const struct entrant *entrant = state;
    return entrant->kernel->run(entrant->setup.state, iterations, timing, error);
}

km_status km_tuner_verify(void *state, void *output, km_error *error)
{
    const struct entrant *entrant = state;
    return entrant->kernel->verify(entrant->setup.state, output, error);
}

km_status km_tuner_write(void *state, uint32_t vector, const void *bytes, km_error *error)
{
    const struct entrant *entrant = state;
    return entrant->kernel->write(entrant->setup.state, vector, bytes, error);
}

km_status km_tuner_evict(void *state, km_error *error)
{
    const struct entrant *entrant = state;
    return entrant->kernel->evict(entrant->setup.state, error);
}
