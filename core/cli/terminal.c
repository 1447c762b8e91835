/* Messages and progress on stderr. */
#include "cli/terminal.h"

#include "base/number.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/console.h"

#include <math.h>
#include <stdlib.h>

enum { BAR_CELLS = 20 };

static const double redraw_s = 0.1, plain_line_s = 10;

/* There is one stderr. */
static struct {
    bool drawn;
    double start_s, shown_s;
    double preparing_s, last_s; /* preparing takes its own time, which rounds do not predict */
    bool preparing, measuring;
} bar;

static bool is_terminal(FILE *file)
{
    const char *kind = getenv("TERM");
    return km_is_terminal(file) && !(kind && km_equal(kind, "dumb"));
}

bool km_use_colour(FILE *file)
{
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(file) && !(refusal && *refusal);
}

void km_progress_end(void)
{
    if (bar.drawn)
        (void)fputs("\r\033[K", stderr);
    bar.drawn = false;
}

void km_say(const char *format, ...)
{
    km_arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = km_printable(&arena, km_vformat(&arena, format, arguments));
    va_end(arguments);
    km_progress_end();
    (void)fflush(stdout);
    (void)fprintf(stderr, "kmeter: %s\n", text);
    km_arena_free(&arena);
}

static void show_notice(void *context, const char *sentence)
{
    (void)context;
    km_say("%s", sentence);
}

static const char *describe(km_arena *arena, km_progress progress, double share)
{
    const double measuring_s = km_now_s() - bar.start_s - bar.preparing_s;
    const char *left = progress.round && share > 0.02 && measuring_s > 1
                           ? km_format(arena, ", about %s left",
                                       km_span_text(arena, measuring_s * (1 - share) / share))
                           : "";
    const char *doing = progress.round
                            ? km_format(arena, "round %zu, %s on", progress.round, progress.plugin)
                            : "preparing";
    return km_printable(arena, km_format(arena, "%2.0f%%%s: %s %s", floor(100 * share), left, doing,
                                         progress.input));
}

static void draw(km_arena *arena, double share, const char *text)
{
    const int columns = km_terminal_columns(stderr);
    char cells[BAR_CELLS + 1] = {0};
    for (int i = 0; i < BAR_CELLS; i++)
        cells[i] = i < share * BAR_CELLS - 0.5 ? '#' : '-';
    char *line = km_format(arena, "[%s] %s", cells, text);
    size_t length = strnlen(line, columns ? (size_t)columns - 1 : 79);
    while ((line[length] & 0xc0) == 0x80)
        length--;
    (void)fprintf(stderr, "\r%.*s\033[K", (int)length, line);
    bar.drawn = true;
}

static void show_progress(void *context, km_progress progress)
{
    (void)context;
    const double now_s = km_now_s(), share = fmin(progress.done / fmax(progress.expected, 1), 1);
    const bool terminal = is_terminal(stderr);
    if (bar.start_s == 0)
        bar.start_s = bar.shown_s = now_s;
    bar.preparing_s += bar.preparing && !bar.measuring ? now_s - bar.last_s : 0;
    bar.preparing = !progress.round;
    bar.measuring |= progress.round > 0;
    bar.last_s = now_s;
    if (now_s - bar.shown_s <
            (terminal ? redraw_s : fmax(plain_line_s, (now_s - bar.start_s) / 20)) &&
        !(terminal && (!bar.drawn || bar.preparing)))
        return;
    km_arena arena = {0};
    bar.shown_s = now_s;
    if (terminal)
        draw(&arena, share, describe(&arena, progress, share));
    else
        km_say("%s", describe(&arena, progress, share));
    km_arena_free(&arena);
}

km_observer km_terminal_observer(void)
{
    return (km_observer){.notice = show_notice, .progress = show_progress};
}
