/* Sizes, ranges and short forms, as people type them. */
#include "made_up_plan.h"

SUITE(typed);

/* The values of `rows`, or the reason for refusing. */
static const char *values_of(const char *typed)
{
    km_plan plan;
    km_strings values = {0};
    if (plan_of(km_format(&arena, "inputs: {generate: uniform, rows: %s}", typed), &plan) != KM_OK)
        return error.message;
    KM_EACH(input, plan.inputs)
        KM_APPEND(&arena, values, strchr(input->at.input, '=') + 1);
    return km_join(&arena, values, " ");
}

Test(typed, sizes_and_ranges_give_plain_numbers)
{
    static const char *const cases[][2] = {
        {"[4KiB, 1e6, 2^20, 2**3, 1.1k, 2 MB, 3mib, 7B]",
         "4096 1000000 1048576 8 1100 2000000 3145728 7"},
        {"1..4", "1 2 3 4"},
        {"[1 .. 2, 9]", "1 2 9"},
        {"2^10..2^13", "1024 2048 4096 8192"},
        {"10^1..10^3", "10 100 1000"},
        {"{from: 10, to: 35, step: 10}", "10 20 30"},
        {"{min: 3, max: 1, step: -1}", "3 2 1"},
        {"{from: 1KiB, to: 16KiB, factor: 4}", "1024 4096 16384"},
        {"{from: 1, to: 6, factor: 1.4}", "1 2 3 4 5"}};
    for (size_t i = 0; i < KM_COUNT(cases); i++)
        cr_expect_str_eq(values_of(cases[i][0]), cases[i][1], "%s gave %s", cases[i][0],
                         values_of(cases[i][0]));
}

Test(typed, what_is_ambiguous_or_endless_is_refused_with_its_place)
{
    static const char *const cases[][2] = {
        {"4KB", "4KiB for 4096, 4kB or 4k for 4000"},
        {"'8,32'", "a list is such as [8, 32]"},
        {"1KiB..1MiB", "does not say what lies between its ends"},
        {"2^1..3^4", "does not say what lies between its ends"},
        {"8..1", "never gets from 8 to 1"},
        {"{from: 1, to: 9, factor: 1}", "never gets from 1 to 9"},
        {"{from: 1, to: 9, step: 0}", "never gets from 1 to 9"},
        {"{from: 1, to: 9, step: 1, factor: 2}", "a range is {from: A"},
        {"{from: 1, stop: 9}", "a range has no key 'stop'"},
        {"{from: 1, to: 2, step: 0.5}", "not '1.5'"},
        {"1..2000000000", "limit of 50,000 values"}};
    for (size_t i = 0; i < KM_COUNT(cases); i++) {
        expect_in(values_of(cases[i][0]), "c.yaml:1:");
        expect_in(values_of(cases[i][0]), cases[i][1]);
    }
}

Test(typed, a_kernel_takes_options_after_a_colon)
{
    static const char *const cases[][2] = {
        {"p/a:lanes=8", "lanes=8"},
        {"a:lanes=1,2", "lanes=1 lanes=2"},
        {"p/[[:alpha:]]:lanes=[2^1..2^2, 9]", "lanes=2 lanes=4 lanes=9 "}};
    km_plan plan;
    for (size_t i = 0; i < KM_COUNT(cases); i++) {
        km_strings options = {0};
        assert_ok(
            plan_of(km_format(&arena, "inputs: dense:n=2\nkernels: '%s'", cases[i][0]), &plan));
        KM_EACH(target, plan.inputs.items->targets)
            KM_APPEND(&arena, options, (*target)->at.options);
        cr_expect_str_eq(km_join(&arena, options, " "), cases[i][1]);
    }
    cr_expect_neq(plan_of("inputs: dense:n=1,000", &plan), KM_OK);
    expect_in(error.message, "a comma separates values");
}
