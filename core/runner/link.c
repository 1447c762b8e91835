/* The runner's end of a worker. */
#include "runner/link.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/number.h"
#include "base/text.h"
#include "worker/worker.h"

#include <stdlib.h>

static void forget_reply(km_link *link)
{
    json_decref(link->reply);
    link->reply = NULL;
    link->printed = "";
    km_arena_free(&link->arena);
}

static km_status explain_loss(km_link *link, km_status status, double timeout_s, const char *doing,
                              km_error *error)
{
    km_arena *arena = &link->arena;
    const km_strings lines = km_split(arena, link->printed, "\r\n");
    const char *words =
        lines.count ? km_format(arena, "; it last printed: %.200s", lines.items[lines.count - 1])
                    : "";
    if (status == KM_TIMED_OUT)
        return KM_FAIL(error, status, "no answer within %s %s; 'timeout' raises the limit%s",
                       km_time_text(arena, timeout_s), doing, words);
    return KM_FAIL(error, status, "%s %s%s", km_copy(arena, error->message), doing, words);
}

static km_status exchange(km_link *link, const char *request, double timeout_s, const char *doing,
                          km_error *error)
{
    const char *const arguments[] = {km_path_self(&link->arena), "worker", NULL}, *line = NULL;
    if (!link->process.id)
        KM_TRY(km_process_start(&link->process, arguments, link->environment->variables,
                                link->store, error));
    km_process_send(&link->process, request);
    const km_status status =
        km_process_receive(&link->process, km_now_s() + timeout_s, &line, error);
    link->printed = km_process_take_printed(&link->process, &link->arena);
    if (status != KM_OK)
        return explain_loss(link, status, timeout_s, doing, error);
    link->reply = json_loads(line, 0, NULL);
    return link->reply ? KM_OK
                       : KM_FAIL(error, KM_ERROR, "the worker's answer was garbled %s", doing);
}

km_status km_link_ask(km_link *link, json_t *request, double timeout_s, const char *doing,
                      km_error *error)
{
    forget_reply(link);
    char *line = json_dumps(request, JSON_COMPACT);
    km_status status = line ? KM_OK : KM_FAIL(error, KM_ERROR, "cannot write a request");
    if (link->in_process)
        link->reply = km_worker_answer(request, link->store);
    else if (line)
        status = exchange(link, line, timeout_s, doing, error);
    free(line);
    json_decref(request);
    if (link->libraries)
        json_object_update(link->libraries, json_object_get(link->reply, "libraries"));
    if (status == KM_OK)
        status = km_json_get_status(link->reply, error);
    /* Whatever went wrong may have left the process in a state that would harm the next case. */
    if (status != KM_OK && status != KM_UNSUPPORTED)
        km_process_end(&link->process);
    return status;
}

bool km_link_may_retry(const km_link *link)
{
    return link->process.stopped && !km_interrupt();
}

void km_link_end(km_link *link)
{
    km_process_end(&link->process);
    forget_reply(link);
}
