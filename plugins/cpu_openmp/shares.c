/* Shares the packed stream among the threads. */
#include "packer.h"

/* A leg must be worth its claim, and a stream that starts without being fetched ahead. */
enum { LEAST_LEG_COST = 32 << 10 };

static int64_t greatest_cost(const km_cut *starts, int threads)
{
    int64_t greatest = 0;
    for (int thread = 0; thread < threads; thread++)
        greatest = KM_GREATER(greatest, starts[thread + 1].cost - starts[thread].cost);
    return greatest;
}

/* The cut that is nearest to where an equal share of the cost would start. */
static km_cut fair_start(const km_packer *packers, int threads, const km_cut *starts, int thread)
{
    const int64_t wanted = starts[threads].cost / threads * thread;
    int owner = 0;
    while (owner + 1 < threads && starts[owner + 1].cost <= wanted)
        owner++;
    km_cut nearest = starts[owner + 1];
    for (int i = 0; i < packers[owner].cut_count; i++) {
        const km_cut cut = packers[owner].cuts[i];
        if (llabs(cut.cost - wanted) < llabs(nearest.cost - wanted))
            nearest = cut;
    }
    return nearest;
}

static void join_streams(km_packer *packers, int threads, km_cut *starts)
{
    km_cut *fair = starts + threads + 1;
    int64_t cost = 0;
    for (int thread = 0; thread < threads; thread++) {
        for (int i = 0; i < packers[thread].cut_count; i++)
            packers[thread].cuts[i].cost += cost;
        starts[thread] = packers[thread].cuts[0];
        cost += packers[thread].cost;
        km_leave_chunk(&packers[thread],
                       thread + 1 < threads ? packers[thread + 1].cuts[0].at : NULL);
    }
    fair[0] = starts[0];
    fair[threads] = starts[threads] = (km_cut){packers[threads - 1].at, cost, -1};
    for (int thread = 1; thread < threads; thread++)
        fair[thread] = fair_start(packers, threads, starts, thread);
    /* A thread's own memory is on its NUMA node, so a small gain is none. */
    if (greatest_cost(fair, threads) * 21 < greatest_cost(starts, threads) * 20)
        memcpy(starts, fair, (size_t)threads * sizeof *starts);
}

/* The first leg is half of the share, since a helper seldom gets further. */
static void offer_leg(km_stream_share *share, const km_cut *bounds, int64_t *last_cost, km_cut cut)
{
    const int64_t half = (bounds[1].cost - bounds[0].cost) / 2,
                  least = KM_GREATER(half / (KM_MOST_LEGS - 2), LEAST_LEG_COST);
    if (cut.carried_row >= 0 || share->leg_count == KM_MOST_LEGS ||
        cut.cost < bounds[0].cost + half || cut.cost < *last_cost + least ||
        cut.cost > bounds[1].cost - least / 2)
        return;
    share->starts[share->leg_count++] = cut.at;
    *last_cost = cut.cost;
}

void km_share_streams(km_packer *packers, int threads, km_cut *starts, km_stream_share *shares)
{
    join_streams(packers, threads, starts);
    for (int thread = 0; thread < threads; thread++)
        shares[thread] = (km_stream_share){.leg_count = 1,
                                           .starts = {starts[thread].at},
                                           .carried_row = starts[thread + 1].carried_row};
    int64_t last_cost = 0;
    for (int owner = 0, thread = 0; owner < threads && threads > 1; owner++)
        for (int i = 0; i < packers[owner].cut_count; i++) {
            const km_cut cut = packers[owner].cuts[i];
            while (thread + 1 < threads && starts[thread + 1].cost <= cut.cost)
                thread++;
            offer_leg(shares + thread, starts + thread, &last_cost, cut);
        }
    for (int thread = 0; thread < threads; thread++)
        shares[thread].starts[shares[thread].leg_count] = starts[thread + 1].at;
}

/* The owner and the helper each end with a claim that fails, and the
 * later of those clears the count. */
bool km_claim_leg(km_stream_share *share, bool from_back, uint32_t *leg)
{
    if (share->leg_count == 1)
        return false;
    const uint64_t claims =
        __atomic_fetch_add(&share->claims, from_back ? 1ULL << 32 : 1, __ATOMIC_RELAXED);
    const uint32_t front = (uint32_t)claims, back = (uint32_t)(claims >> 32);
    if (front + back == share->leg_count)
        __atomic_store_n(&share->claims, 0, __ATOMIC_RELAXED);
    *leg = from_back ? share->leg_count - 1 - back : front + 1;
    return front + back + 1 < share->leg_count;
}
