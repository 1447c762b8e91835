/* Records to JSON and back, and the index that numbers strings. */
#include "sandbox.h"

#include "base/index.h"
#include "protocol/protocol.h"

#include <math.h>

SUITE(records);

Test(records, an_index_numbers_each_string_once_however_many_come)
{
    km_index index = {0};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < 5000; i++)
            cr_assert_eq(km_index_number(&arena, &index, km_format(&arena, "\xff%zu", i)), i);
    cr_expect(index.keys.count == 5000 && !km_index_has(&index, "5") &&
              km_index_add(&arena, &index, ""));
}

Test(records, a_path_keeps_every_byte_and_other_text_becomes_utf8)
{
    const km_prepare_request wanted = {.path = "caf\xe9/\xc3\x9f\n", .generator = "caf\xe9"};
    const char *line =
        km_request_to_json(&arena, &(km_request){KM_PREPARE_JOB, .prepare = &wanted});
    km_request back;
    cr_assert(!strchr(line, '\n') && km_request_from_json(&arena, line, &back));
    cr_expect(back.job == KM_PREPARE_JOB && !back.setup && km_equal(back.workload, ""));
    cr_expect_str_eq(back.prepare->path, wanted.path);
    cr_expect_str_eq(back.prepare->generator, "caf\\xe9");
}

Test(records, a_number_keeps_every_digit_and_a_missing_one_is_nan)
{
    km_sample sample = {0x1p40, 1 / 3.0, NAN};
    const km_round_result round = {.samples = {&sample, 1}};
    km_reply back;
    cr_assert(km_reply_from_json(
        &arena, km_reply_to_json(&arena, &(km_reply){KM_WRONG, .round = &round}), &back));
    const km_sample *got = back.round->samples.items;
    cr_expect(back.status == KM_WRONG && got->iterations == 0x1p40 && got->time_us == 1 / 3.0 &&
              isnan(got->wall_us));
}

Test(records, a_reply_that_is_garbled_or_has_no_status_is_no_success)
{
    km_reply reply;
    cr_expect_not(km_reply_from_json(&arena, "{\"status\": \"ok\"", &reply));
    cr_expect(km_reply_from_json(&arena, "{\"round\": 7}", &reply) && reply.status == KM_ERROR &&
              !reply.round);
}
