/* Times two rivals in turn. */
#include "tuner/trial.h"

#include <math.h>

enum { MOST_ITERATIONS = 64, SETTLING_ITERATIONS = 3 };

/* A device needs long batches to hide its launches. */
static const double device_batch_ns = 200e3, host_batch_ns = 30e3;
/* A rival whose first iteration takes this long is not run again to warm it up. */
static const double slow_ns = 4e6;
/* The first batch settles a comparison if one side takes this many times as long. */
static const double clear_lead = 3;

/* A rival gets a vote for each batch in which it takes less than `margin` of the best's time, and
 * loses one otherwise. */
struct vote {
    double margin;
    int winning_lead, losing_lead; /* which end the vote */
    int least_lead, most_batches;  /* to win after the last batch, and how many there are */
    double double_loss;            /* a batch that takes this many times as long loses two votes */
};

/* A device's warm batches repeat closely, unless the host's launches bound them. Then all rivals
 * are alike, and only a vote that is all but unanimous keeps chance from choosing. */
static const struct vote on_warm_device = {0.985, 7, -2, 7, 15, INFINITY},
                         on_cold_device = {0.97, 3, -3, 1, 15, INFINITY};
/* The host's products are so slow that its trials are most of a set-up. */
static const struct vote on_host = {0.97, 2, -2, 1, 5, 1.3};

static km_status time_iteration(const km_rival *rival, double *ns, km_error *error)
{
    if (rival->settling_iterations)
        KM_TRY(rival->time(rival->state, rival->settling_iterations, ns, error));
    KM_TRY(rival->time(rival->state, rival->batch_iterations, ns, error));
    *ns /= (double)rival->batch_iterations;
    return KM_OK;
}

/* Also finds how many iterations fill a batch. A slow rival is run only once. A device overlaps its
 * launches, so its batch is never a single one. */
km_status km_rival_warm_up(km_rival *rival, km_error *error)
{
    double first_ns = INFINITY, second_ns = INFINITY;
    rival->batch_iterations = 1;
    rival->settling_iterations = 0;
    KM_TRY(time_iteration(rival, &first_ns, error));
    if (rival->is_cold || first_ns >= slow_ns)
        return KM_OK;
    KM_TRY(time_iteration(rival, &second_ns, error));
    const double batch_ns = rival->has_device_clock ? device_batch_ns : host_batch_ns,
                 fitting = ceil(batch_ns / fmax(fmin(first_ns, second_ns), 1));
    rival->batch_iterations =
        (uint64_t)fmin(rival->has_device_clock ? 2 * fitting : fitting, MOST_ITERATIONS);
    rival->settling_iterations = rival->has_device_clock ? 0 : SETTLING_ITERATIONS;
    return KM_OK;
}

/* A vote of paired batches, which a disturbance of a few cannot turn. */
km_status km_rival_beats(const km_rival *other, const km_rival *best, bool *wins, km_error *error)
{
    const struct vote on_device = best->is_cold ? on_cold_device : on_warm_device,
                      vote = best->has_device_clock ? on_device : on_host;
    int lead = 0;
    for (int batch = 0;
         batch < vote.most_batches && lead > vote.losing_lead && lead < vote.winning_lead;
         batch++) {
        double best_ns = 0, other_ns = 0;
        KM_TRY(time_iteration(best, &best_ns, error));
        KM_TRY(time_iteration(other, &other_ns, error));
        lead += other_ns < vote.margin * best_ns ? 1 : -1;
        lead -= other_ns > vote.double_loss * best_ns;
        if (batch == 0 && fmax(best_ns, other_ns) > clear_lead * fmin(best_ns, other_ns))
            lead = lead > 0 ? vote.winning_lead : vote.losing_lead;
    }
    *wins = lead >= vote.least_lead;
    return KM_OK;
}
