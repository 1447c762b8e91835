/* Tells whoever runs a campaign how it goes. */
#include "runner/observer.h"

#include "base/text.h"

void km_notify(const km_notifier *notifier, const char *format, ...)
{
    km_arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    if (notifier->observer.notice)
        notifier->observer.notice(notifier->observer.context,
                                  km_vformat(&arena, format, arguments));
    va_end(arguments);
    km_arena_free(&arena);
}

void km_notify_once(km_notifier *notifier, const char *key, const char *sentence)
{
    if (km_index_add(&notifier->arena, &notifier->said, key))
        km_notify(notifier, "%s", sentence);
}

void km_show_progress(km_notifier *notifier, size_t round, const char *input, const char *plugin)
{
    notifier->progress.round = round;
    notifier->progress.input = input;
    notifier->progress.plugin = plugin;
    if (notifier->observer.progress)
        notifier->observer.progress(notifier->observer.context, notifier->progress);
}
