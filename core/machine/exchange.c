/* Passes cache lines between two pinned threads. Stored results are compared by this, so a change
 * to it needs a new column. */
#include "machine/exchange.h"

#include "os/clock.h"
#include "os/threads.h"

#include <math.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Many lines, since each has its own home in the cache. */
enum { LINES = 64, LINE_BYTES = 128, PASSES = 3, SPINS_A_LOOK = 1 << 10 };

static const double patience_s = 3e-3;

struct game {
    struct {
        _Alignas(LINE_BYTES) atomic_int turn;
    } lines[LINES];
    double deadline_s, least_s;
};

static bool await_turn(const struct game *game, const atomic_int *turn, int wanted)
{
    for (unsigned spins = 1; *turn != wanted; spins++)
        if (spins % SPINS_A_LOOK == 0 && km_now_s() > game->deadline_s)
            return false;
    return true;
}

/* The lines come in an order that no prefetcher follows. */
static void play(struct game *game, bool serves)
{
    km_pin_thread(serves ? 0 : km_allowed_cpu_count() - 1);
    for (int pass = 0; pass < PASSES; pass++) {
        const double start_s = km_now_s();
        for (int i = 0; i < LINES; i++) {
            atomic_int *turn = &game->lines[i * (i + 1) / 2 % LINES].turn;
            if (serves)
                *turn = 2 * (pass * LINES + i) + 1;
            if (!await_turn(game, turn, 2 * (pass * LINES + i) + 1 + serves))
                return;
            if (!serves)
                *turn += 1;
        }
        if (serves && pass)
            game->least_s = fmin(game->least_s, km_now_s() - start_s);
    }
}

static void serve(void *game)
{
    play(game, true);
}

static void answer(void *game)
{
    play(game, false);
}

double km_time_exchange_us(void)
{
    struct game game = {.deadline_s = km_now_s() + patience_s, .least_s = INFINITY};
    if (km_allowed_cpu_count() < 2)
        return 0;
    km_thread *threads[] = {km_thread_start(answer, &game), km_thread_start(serve, &game)};
    for (int i = 0; i < 2; i++)
        if (threads[i])
            km_thread_join(threads[i]);
    return isfinite(game.least_s) ? rint(1e9 * game.least_s / LINES) / 1e3 : 0;
}
