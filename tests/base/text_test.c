/* Text and numbers. */
#include "sandbox.h"

#include "base/number.h"
#include "base/table.h"

SUITE(text);

Test(text, a_near_miss_is_suggested_and_a_far_one_gets_the_list)
{
    const km_strings known =
        km_strings_of((const char *const[]){"cuda_spmv/hyb", "cuda_spmv/coo", NULL});
    cr_expect_str_eq(km_suggest(&arena, "cuda_spmv/hby", known), "; did you mean 'cuda_spmv/hyb'?");
    cr_expect_str_eq(km_suggest(&arena, "x", known), "; choose from cuda_spmv/hyb, cuda_spmv/coo");
}

Test(text, a_name_cannot_steer_a_terminal_or_markdown)
{
    cr_expect_str_eq(km_printable(&arena, "a\033[2J\xff\xc3\xa9"), "a\\x1b[2J\\xff\xc3\xa9");
    cr_expect_str_eq(km_markdown_text(&arena, "<b>|`x`_a_b"), "\\<b\\>\\|\\`x\\`\\_a_b");
}

Test(text, a_wide_character_takes_two_columns_and_an_accent_none)
{
    cr_expect_eq(km_text_width("\u77e9\u9635 e\u0301\u00df\xff"), 8);
}

Test(text, durations_need_a_unit)
{
    double seconds = 0;
    cr_expect(km_parse_duration("500ms", &seconds) && seconds == 0.5);
    cr_expect(km_parse_duration("2h", &seconds) && seconds == 7200);
    cr_expect_not(km_parse_duration("10", &seconds));
    cr_expect_not(km_parse_duration("-1s", &seconds));
}

Test(text, a_number_has_one_spelling)
{
    cr_expect_str_eq(km_exact_text(&arena, 1e6), "1000000");
    cr_expect_str_eq(km_exact_text(&arena, 0.1), "0.1");
    cr_expect_str_eq(km_time_text(&arena, 0.00099996), "1.00 ms");
}
