/* Which cases get another round, and in which order. */
#include "made_up_plan.h"

#include "runner/scheduler.h"
#include "runner/stopping.h"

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
                      {*target, input, km_case_id(&arena, planned, planned->identity, *target),
                       .reason = "", .detail = ""});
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
        KM_EACH(heats, schedule)
            KM_EACH(cases, *heats)
                KM_EACH(state, *cases) {
                    KM_APPEND(&arena, (*state)->times_us,
                              is_at(*state, noisy, "new") && (*state)->times_us.count % 2 ? 200
                                                                                          : 100);
                    KM_APPEND(&arena, order, (*state)->id);
                }
    return km_join(&arena, order, " ");
}

static km_open_input *first_of(km_open_inputs inputs)
{
    static km_open_input none;
    cr_assert_gt(inputs.count, 0);
    return inputs.items ? inputs.items[0] : &none;
}

Test(scheduler, a_steady_case_gets_the_least_rounds_and_a_noisy_one_more_in_all_environments)
{
    const km_open_inputs inputs = open_inputs(TWO_BY_TWO);
    take_rounds(inputs, "b", 1);
    KM_EACH(state, first_of(inputs)->cases)
        cr_expect_eq(state->times_us.count,
                     is_at(state, "b", "*") ? KM_MOST_AUTO_ROUNDS : KM_LEAST_AUTO_ROUNDS);
}

Test(scheduler, steady_rounds_on_a_disturbed_cpu_are_not_enough)
{
    const km_open_inputs inputs = open_inputs("inputs: dense:n=2");
    KM_EACH(state, first_of(inputs)->cases) {
        ((km_target *)state->target)->device_kind = "cpu";
        for (int round = 0; round < KM_LEAST_AUTO_ROUNDS; round++)
            KM_APPEND(&arena, state->controls_us, is_at(state, "b", "*") ? 21 : 13);
    }
    take_rounds(inputs, "", 1);
    KM_EACH(state, first_of(inputs)->cases)
        cr_expect_eq(state->times_us.count,
                     is_at(state, "b", "*") ? KM_MOST_AUTO_ROUNDS : KM_LEAST_AUTO_ROUNDS);
}

Test(scheduler, a_fixed_number_of_rounds_holds_and_a_failed_case_gets_none)
{
    const km_open_inputs inputs = open_inputs(TWO_BY_TWO "rounds: 7");
    KM_EACH(state, first_of(inputs)->cases)
        state->status = is_at(state, "a", "old") ? KM_CRASHED : KM_OK;
    take_rounds(inputs, "*", 1);
    KM_EACH(state, first_of(inputs)->cases)
        cr_expect_eq(state->times_us.count, state->status == KM_OK ? 7 : 0);
}

/* The sizes of a round's heats, with a bar wherever fresh workers start. */
static const char *shape_of(const char *yaml)
{
    const km_schedule schedule = km_schedule_round(&arena, open_inputs(yaml), &(km_random){1});
    km_strings parts = {0};
    KM_EACH(heats, schedule) {
        KM_APPEND(&arena, parts, "|");
        KM_EACH(cases, *heats) {
            KM_APPEND(&arena, parts, km_format(&arena, "%zu", cases->count));
            KM_EACH(state, *cases)
                cr_expect_eq((*state)->input, cases->items[0]->input);
        }
    }
    return km_join(&arena, parts, "");
}

Test(scheduler, environments_take_fine_turns_and_kernels_only_when_asked)
{
    cr_expect_str_eq(shape_of(TWO_BY_TWO), "|22|22");
    cr_expect_str_eq(shape_of(TWO_BY_TWO "turns: fine"), "|4|4");
    cr_expect_str_eq(shape_of(TWO_BY_TWO "turns: round"), "|11|11|11|11");
}

/* Takes rounds by the stopping rule. Kernel b in "new" takes `slow` times as long, and every round
 * is off by up to `noise`. Returns the rounds of a, and those of b. */
static const char *rounds_until_decided(const char *yaml, double slow, double noise)
{
    const km_open_inputs inputs = open_inputs(yaml);
    km_random random = {7};
    size_t rounds[2] = {0};
    cr_assert_gt(km_start_stopping_rule(inputs), 0);
    do {
        KM_EACH(input, inputs)
            KM_EACH(state, (*input)->cases)
                while (km_is_due(state)) {
                    const bool b = is_at(state, "b", "*");
                    KM_APPEND(&arena, state->times_us,
                              (b && is_at(state, "b", "new") ? slow : 1) *
                                  (1 + (b ? noise : 1e-4) * km_random_unit(&random)));
                    rounds[b] = state->times_us.count;
                }
    } while (km_extend_undecided(inputs));
    return km_format(&arena, "%zu %zu", rounds[0], rounds[1]);
}

Test(scheduler, the_stopping_rule_spends_its_rounds_on_the_undecided_kernel)
{
    cr_expect_str_eq(rounds_until_decided(TWO_BY_TWO, 1.5, 0.01), "5 5");
    cr_expect_str_eq(rounds_until_decided(TWO_BY_TWO, 1, 0.001), "5 5");
    cr_expect(km_matches("* 200", rounds_until_decided(TWO_BY_TWO, 1.05, 0.02)));
    cr_expect(km_matches("* 200", rounds_until_decided(TWO_BY_TWO "threshold: 50%", 1.5, 0.02)));
}

Test(scheduler, a_kernel_that_looks_slower_gets_its_rounds_first)
{
    static const double wobble[] = {-0.012, 0, 0.012, 0.005, -0.005};
    const km_open_inputs inputs = open_inputs(TWO_BY_TWO "threshold: 2%");
    (void)km_start_stopping_rule(inputs);
    KM_EACH(input, inputs)
        KM_EACH(state, (*input)->cases)
            for (size_t i = 0; i < KM_COUNT(wobble); i++)
                KM_APPEND(&arena, state->times_us,
                          is_at(state, "*", "old") ? 1
                          : is_at(state, "b", "*") ? 1.025 + wobble[i]
                                                   : 1 + 4 * wobble[i]);
    cr_assert(km_extend_undecided(inputs));
    KM_EACH(state, first_of(inputs)->cases)
        cr_expect(state->undecided && km_is_due(state) == is_at(state, "b", "*"));
}

Test(scheduler, the_seed_decides_the_order)
{
    const char *first = take_rounds(open_inputs(TWO_BY_TWO), "", 1);
    cr_expect_str_eq(take_rounds(open_inputs(TWO_BY_TWO), "", 1), first);
    cr_expect_str_neq(take_rounds(open_inputs(TWO_BY_TWO), "", 2), first);
}
