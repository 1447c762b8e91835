/* Chooses how the packed format's body gathers from x, and fetches its stream. Processors differ
 * too much for a rule: on some the gather instruction is the fastest way, and on others it takes
 * twice as long as plain loads, which in turn may do best in the narrower vectors of AVX2. */
#include "packed.h"

enum { LOADS, INSTRUCTION, FASTEST };
/* Far and spread fetches cost a little where the stream comes from a cache. */
enum { LEAST_DISTANT_BYTES = 4 << 20 };

static const char *const gathers[] = {"loads", "instruction", "fastest", NULL};
const km_option km_gather_option =
    KM_CHOICE_OPTION("gather", "fastest", gathers, "how x is gathered; `fastest` times both ways",
                     "loads", "instruction");

static const char *const fetches[] = {"near", "far", "spread", "fastest", NULL};
const km_option km_fetch_option =
    KM_CHOICE_OPTION("fetch", "fastest", fetches,
                     "the matrix is fetched a little ahead, far ahead, or from several pages at "
                     "once; `fastest` times all",
                     NULL);

static km_body *body_for(const km_cpu_task *task, km_isa isa, int gather, int fetch)
{
#define BODY_OF(name) KM_BODIES_BY_ISA(task, name)[isa]
    km_body *const bodies[][KM_FETCHES] = {
        {BODY_OF(packed_near), BODY_OF(packed_far), BODY_OF(packed_spread)},
        {BODY_OF(packed_gathers_near), BODY_OF(packed_gathers_far),
         BODY_OF(packed_gathers_spread)}};
    return bodies[gather == INSTRUCTION][fetch];
}

static void add_way(km_ways *ways, const km_cpu_task *task, km_isa isa, int gather, int fetch)
{
    (void)snprintf(ways->details[ways->count], sizeof *ways->details, "isa=%s gather=%s fetch=%s",
                   km_isa_names[isa], gathers[gather], fetches[fetch]);
    ways->bodies[ways->count++] = body_for(task, isa, gather, fetch);
}

/* The first processors with AVX-512, which lack VBMI, lower their clock for it. The clock stays low
 * for longer than a rival's turn, so a trial would not see that cost. */
static km_isa widest_at_full_clock(void)
{
#ifdef __x86_64__
    if (km_best_isa() == KM_AVX512 && !__builtin_cpu_supports("avx512vbmi"))
        return KM_AVX2;
#endif
    return km_best_isa();
}

static km_status choose_fetch(km_cpu_task *task, km_isa isa, int gather, int *fetch,
                              km_setup *setup, km_error *error)
{
    const char *replay = task->request->replay;
    km_body *bodies[KM_FETCHES];
    *fetch = KM_FETCH_NEAR;
    for (int way = 0; way < KM_FETCHES; way++) {
        bodies[way] = body_for(task, isa, gather, way);
        if (replay && strstr(replay, fetches[way]))
            *fetch = way;
    }
    if (replay || task->pool.bytes / (uint64_t)task->threads < LEAST_DISTANT_BYTES)
        return KM_OK;
    return km_cpu_find_fastest_body(task, bodies, KM_FETCHES, fetch, setup, error);
}

km_status km_choose_gather(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const int gather = km_option_of(task->request, "gather"),
              asked_fetch = km_option_of(task->request, "fetch");
    const km_isa isa = km_isa_of(task, gather == FASTEST ? widest_at_full_clock() : km_best_isa());
    int fetch = asked_fetch;
    KM_TRY(KM_CHOOSE_BODY(task, packed_near, setup,
                          error)); /* which fails if the CPU lacks that set */
    if (fetch == KM_FETCHES)
        KM_TRY(choose_fetch(task, isa, gather, &fetch, setup, error));
    task->body = body_for(task, isa, gather, fetch);
    if (gather != FASTEST && asked_fetch != KM_FETCHES)
        return KM_OK;
    km_ways ways = {0};
    add_way(&ways, task, isa, gather == FASTEST ? LOADS : gather, fetch);
    if (gather == FASTEST && km_takes_any_isa(task) && isa == KM_AVX512)
        add_way(&ways, task, KM_AVX2, LOADS, fetch);
    if (gather == FASTEST && isa != KM_PORTABLE)
        add_way(&ways, task, isa, INSTRUCTION, fetch);
    return km_take_fastest_way(task, &ways, setup, error);
}
