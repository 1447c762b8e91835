/* Which cases get another round, and in which order. */
#include "made_up_plan.h"

#include "runner/scheduler.h"

SUITE(scheduler);

#define TWO_BY_TWO "inputs: {generate: dense, n: [2, 3]}\nenvironments: {old: {}, new: {}}\n"

/* The kernels a and b, each in every environment, on each input. */
static km_open_inputs open_inputs(const char *yaml)
{
    km_plan plan;
    km_open_inputs inputs = {0};
    assert_ok(plan_of(yaml, &plan));
    KM_EACH(planned, plan.inputs) {
        km_open_input *input = KM_NEW(&arena, km_open_input, 1);
        input->planned = planned;
        KM_EACH(target, planned->targets)
            KM_APPEND(&arena, input->cases,
                      {*target, input, km_case_id(&arena, planned, planned->identity, *target)});
        KM_APPEND(&arena, inputs, input);
    }
    return inputs;
}

static bool is_at(const km_case_state *state, const char *kernel, const char *environment)
{
    return km_matches(kernel, state->target->at.kernel) &&
           km_matches(environment, state->target->at.environment);
}

/* Takes rounds until none is due. Those of the kernel that matches `noisy` in the environment "new"
 * alternate between two speeds. Returns the order of the cases. */
static const char *take_rounds(km_open_inputs inputs, const char *noisy, uint64_t seed)
{
    km_random random = {seed};
    km_strings order = {0};
    for (km_schedule schedule; (schedule = km_schedule_round(&arena, inputs, &random)).count;)
        KM_EACH(cases, schedule)
            KM_EACH(state, *cases) {
                KM_APPEND(&arena, (*state)->times_us,
                          is_at(*state, noisy, "new") && (*state)->times_us.count % 2 ? 200 : 100);
                KM_APPEND(&arena, order, (*state)->id);
            }
    return km_join(&arena, order, " ");
}

Test(scheduler, a_steady_case_gets_the_least_rounds_and_a_noisy_one_more_in_all_environments)
{
    const km_open_inputs inputs = open_inputs(TWO_BY_TWO);
    take_rounds(inputs, "b", 1);
    KM_EACH(state, inputs.items[0]->cases)
        cr_expect_eq(state->times_us.count,
                     is_at(state, "b", "*") ? KM_MOST_AUTO_ROUNDS : KM_LEAST_AUTO_ROUNDS);
}

Test(scheduler, a_fixed_number_of_rounds_holds_and_a_failed_case_gets_none)
{
    const km_open_inputs inputs = open_inputs(TWO_BY_TWO "rounds: 7");
    inputs.items[0]->cases.items->status = KM_CRASHED;
    take_rounds(inputs, "*", 1);
    KM_EACH(state, inputs.items[0]->cases)
        cr_expect_eq(state->times_us.count, state->status == KM_OK ? 7 : 0);
}

Test(scheduler, a_worker_has_one_input_and_environment_and_its_twin_comes_next)
{
    const km_schedule schedule =
        km_schedule_round(&arena, open_inputs(TWO_BY_TWO), &(km_random){1});
    cr_assert_eq(schedule.count, 4);
    for (size_t i = 0; i < schedule.count; i++) {
        km_case_state *const *cases = schedule.items[i].items,
                             *twin = schedule.items[i ^ 1].items[0];
        cr_assert_eq(schedule.items[i].count, 2);
        cr_expect(cases[0]->input == cases[1]->input &&
                  cases[0]->target->environment == cases[1]->target->environment);
        cr_expect(twin->input == cases[0]->input &&
                  twin->target->environment != cases[0]->target->environment);
    }
}

Test(scheduler, the_seed_decides_the_order)
{
    const char *first = take_rounds(open_inputs(TWO_BY_TWO), "", 1);
    cr_expect_str_eq(take_rounds(open_inputs(TWO_BY_TWO), "", 1), first);
    cr_expect_str_neq(take_rounds(open_inputs(TWO_BY_TWO), "", 2), first);
}
