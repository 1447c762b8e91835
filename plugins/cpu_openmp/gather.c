/* Chooses how the packed format's body gathers from x. Processors differ too much for a rule: on
 * some the gather instruction is the fastest way, and on others it takes twice as long as plain
 * loads, which in turn may do best in the narrower vectors of AVX2. */
#include "kernels.h"

enum { LOADS, INSTRUCTION, FASTEST };

static const char *const gathers[] = {"loads", "instruction", "fastest", NULL};
const km_option km_gather_option =
    KM_CHOICE_OPTION("gather", "fastest", gathers, "how x is gathered; `fastest` times both ways",
                     "loads", "instruction");

static void add_way(km_ways *ways, const km_cpu_task *task, km_isa isa, int gather)
{
    (void)snprintf(ways->details[ways->count], sizeof *ways->details, "isa=%s gather=%s",
                   km_isa_names[isa], gathers[gather]);
    ways->bodies[ways->count++] = gather == LOADS ? KM_BODIES_BY_ISA(task, packed)[isa]
                                                  : KM_BODIES_BY_ISA(task, packed_gathers)[isa];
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

km_status km_choose_gather(km_cpu_task *task, km_setup *setup, km_error *error)
{
    const int64_t gather = km_option_of(task->request, "gather");
    KM_TRY(gather == INSTRUCTION ? KM_CHOOSE_BODY(task, packed_gathers, setup, error)
                                 : KM_CHOOSE_BODY(task, packed, setup, error));
    if (gather != FASTEST)
        return KM_OK;
    const bool any_isa = km_takes_any_isa(task);
    const km_isa isa = km_isa_of(task, widest_at_full_clock());
    km_ways ways = {0};
    add_way(&ways, task, isa, LOADS);
    if (any_isa && isa == KM_AVX512)
        add_way(&ways, task, KM_AVX2, LOADS);
    if (isa != KM_PORTABLE)
        add_way(&ways, task, isa, INSTRUCTION);
    return km_take_fastest_way(task, &ways, setup, error);
}
