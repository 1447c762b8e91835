/* The tuner, with a fake clock and kernels that only advance it. */
#include "tuner.h"

#include <criterion/criterion.h>
#include <kmeter/random.h>

static uint64_t clock_ns;
static int live_states, set_ups, evictions;
static const char *const *proposals;
static bool is_evicted;
static const void *cached;
static int runs_since_another;
static double jitter;
static km_random noise;
static km_error error;
static km_setup setup;

static uint64_t read_clock(void)
{
    return clock_ns;
}

/* A fake kernel's state is its case. Its options say how it behaves. */
static km_status fake_setup(const km_case *task, km_setup *result, km_error *failure)
{
    result->state = (void *)task;
    result->memory_bytes = (uint64_t)km_option_of(task, "ns");
    if (km_option_of(task, "tunes") && !task->replay) {
        result->tuned = 1;
        km_set_detail(result, "colour=blue");
    }
    clock_ns += result->upload_ns = (uint64_t)km_option_of(task, "upload_ns");
    live_states++;
    set_ups++;
    return KM_FAIL(failure, km_option_of(task, "status"), "as the test asked");
}

static km_status fake_run(void *state, uint64_t iterations, km_timing *timing, km_error *failure)
{
    (void)failure;
    clock_ns += iterations * (uint64_t)km_option_of(state, "ns");
    if (is_evicted)
        clock_ns += (uint64_t)km_option_of(state, "cold_ns");
    is_evicted = false;
    runs_since_another = cached == state ? runs_since_another : 0;
    cached = state;
    for (uint64_t i = 0; i < iterations; i++)
        clock_ns += runs_since_another++ < 2 ? (uint64_t)km_option_of(state, "refill_ns") : 0;
    if (km_option_of(state, "device_ns"))
        timing->device_ns = (double)iterations * km_option_of(state, "device_ns") *
                            (1 + jitter * km_random_unit(&noise));
    return KM_OK;
}

static km_status fake_write(void *state, uint32_t vector, const void *bytes, km_error *failure)
{
    (void)state, (void)vector, (void)bytes, (void)failure;
    return KM_OK;
}

/* The output is the value of the option `colour`. */
static km_status fake_verify(void *state, void *output, km_error *failure)
{
    (void)failure;
    *(int *)output = km_option_of(state, "colour");
    return KM_OK;
}

static km_status fake_evict(void *state, km_error *failure)
{
    (void)state, (void)failure;
    evictions++;
    is_evicted = true;
    return KM_OK;
}

static void fake_teardown(void *state)
{
    (void)state;
    live_states--;
}

#define NUMBER(name, fallback) &(const km_option)KM_INTEGER_OPTION(name, fallback, 0, 1e9, "", NULL)
#define FAKE(...)                                                                                  \
    &(const km_kernel)                                                                             \
    {                                                                                              \
        .setup = fake_setup, .run = fake_run, .write = fake_write, .verify = fake_verify,          \
        .teardown = fake_teardown, __VA_ARGS__                                                     \
    }

static const km_option colour =
    KM_CHOICE_OPTION("colour", "red", KM_WORDS("red", "green", "blue"), "", NULL);
static const km_kernel *const kernels[] = {
    FAKE(.name = "fake", .evict = fake_evict,
         .options = KM_OPTIONS(NUMBER("ns", "1000"), NUMBER("device_ns", "0"),
                               NUMBER("status", "0"), NUMBER("tunes", "0"), NUMBER("cold_ns", "0"),
                               NUMBER("upload_ns", "0"), NUMBER("refill_ns", "0"), &colour)),
    FAKE(.name = "bare"), FAKE(.name = "strict", .options = KM_OPTIONS(NUMBER("ns", NULL))),
    FAKE(.name = "many",
         .options = KM_OPTIONS(NUMBER("a", "0"), NUMBER("b", "0"), NUMBER("c", "0"),
                               NUMBER("d", "0"), NUMBER("e", "0"), NUMBER("f", "0"),
                               NUMBER("g", "0"), NUMBER("h", "0"), NUMBER("ns", "7"))),
    NULL};

static void propose(const km_case *task, km_candidates *candidates)
{
    (void)task;
    for (const char *const *text = proposals; *text; text++)
        km_propose(candidates, "%s", *text);
}

static const km_tuner tuner = {kernels, propose};
static const km_problem problem = {.size = sizeof problem, .input_bytes = 8};
static km_case request = {.size = sizeof request, .kernel_data = &tuner, .problem = &problem};

static km_status tune(const char *const *candidates)
{
    static const km_host host = {.size = sizeof host, .now_ns = read_clock};
    km_services = &host;
    proposals = candidates;
    return km_tuner_setup(&request, &setup, &error);
}

static void expect_winner(const char *const *candidates, const char *winner)
{
    cr_assert_eq(tune(candidates), KM_OK, "%s", error.message);
    cr_expect_str_eq(setup.detail, winner);
    cr_expect(setup.tuned && live_states == 1);
}

static void tear_down(void)
{
    if (setup.state)
        km_tuner_teardown(setup.state);
    cr_expect_eq(live_states, 0);
}

TestSuite(tuner, .fini = tear_down);

Test(tuner, the_fastest_wins_and_reports_its_memory)
{
    expect_winner(KM_WORDS("fake ns=900", "fake ns=800", "fake ns=9000000", "fake"), "fake ns=800");
    cr_expect_eq(setup.memory_bytes, 800);
}

Test(tuner, a_near_tie_goes_to_the_one_proposed_first)
{
    expect_winner(KM_WORDS("fake ns=1000", "fake ns=980", "fake ns=990"), "fake ns=1000");
}

Test(tuner, a_devices_clock_tells_closer_rivals_apart)
{
    expect_winner(KM_WORDS("fake device_ns=1000", "fake device_ns=980", "fake device_ns=970"),
                  "fake device_ns=980");
}

Test(tuner, equal_rivals_on_a_jittery_device_seldom_unseat_the_first)
{
    int upsets = 0;
    jitter = 0.3;
    for (int i = 0; i < 200; i++) {
        cr_assert_eq(tune(KM_WORDS("fake device_ns=1000", "fake device_ns=1001")), KM_OK);
        upsets += strcmp(setup.detail, "fake device_ns=1000") != 0;
        km_tuner_teardown(setup.state);
    }
    setup.state = NULL;
    cr_expect_leq(upsets, 10);
}

Test(tuner, a_cold_case_is_tuned_cold)
{
    request.cache = "cold";
    expect_winner(KM_WORDS("fake ns=100 cold_ns=900", "fake ns=500 cold_ns=100"),
                  "fake ns=500 cold_ns=100");
}

Test(tuner, a_warm_case_is_tuned_warm)
{
    request.cache = "warm";
    expect_winner(KM_WORDS("fake ns=500 cold_ns=100", "fake ns=100 cold_ns=900"),
                  "fake ns=100 cold_ns=900");
    cr_expect_eq(evictions, 0);
}

Test(tuner, a_rival_is_timed_once_it_has_the_cache_back)
{
    expect_winner(KM_WORDS("fake ns=550000 refill_ns=200000", "fake ns=350000 refill_ns=800000"),
                  "fake ns=350000 refill_ns=800000");
}

Test(tuner, all_but_the_winners_own_set_up_counts_as_tuning)
{
    setup.size = sizeof setup;
    expect_winner(KM_WORDS("fake upload_ns=70", "fake ns=1 upload_ns=30"),
                  "fake ns=1 upload_ns=30");
    cr_expect_eq(setup.upload_ns, 30);
    cr_expect_eq(setup.tuning_ns, clock_ns - 30);
}

Test(tuner, an_older_core_is_given_no_parts_of_the_set_up)
{
    setup.size = offsetof(km_setup, upload_ns);
    expect_winner(KM_WORDS("fake upload_ns=70", "fake"), "fake upload_ns=70");
    cr_expect(!setup.upload_ns && !setup.tuning_ns);
}

Test(tuner, the_devices_clock_counts_where_there_is_one)
{
    expect_winner(KM_WORDS("fake ns=1 device_ns=9", "fake ns=99 device_ns=8"),
                  "fake ns=99 device_ns=8");
}

Test(tuner, a_candidate_that_declines_or_does_not_fit_drops_out)
{
    expect_winner(KM_WORDS("fake ns=1 status=2", "fake", "fake ns=1 status=4"), "fake");
}

Test(tuner, any_other_failure_ends_the_search)
{
    cr_expect_eq(tune(KM_WORDS("fake", "fake status=1", "fake")), KM_ERROR);
    cr_expect_eq(set_ups, 2);
}

Test(tuner, it_declines_if_every_candidate_does)
{
    cr_expect_eq(tune(KM_WORDS("fake status=2", "fake status=2")), KM_UNSUPPORTED);
}

Test(tuner, it_declines_if_nothing_is_proposed)
{
    cr_expect_eq(tune(KM_WORDS(NULL)), KM_UNSUPPORTED);
}

Test(tuner, a_replay_sets_up_the_earlier_winner_and_times_nothing)
{
    request.replay = "fake ns=5";
    expect_winner(KM_WORDS("fake ns=1", "fake ns=2"), "fake ns=5");
    cr_expect(set_ups == 1 && clock_ns == 0);
}

Test(tuner, a_winner_that_has_tuned_itself_adds_its_choice)
{
    expect_winner(KM_WORDS("fake", "fake ns=1 tunes=1"), "fake ns=1 tunes=1 colour=blue");
}

Test(tuner, an_option_comes_from_the_candidate_or_else_from_the_case)
{
    const km_setting ns = {.name = "ns", .text = "3"}, blue = {.name = "colour", .text = "blue"};
    int choice = 0;
    request.settings = (const km_setting *const[]){&ns, &blue, NULL};
    expect_winner(KM_WORDS("fake colour=green"), "fake colour=green");
    cr_expect_eq(km_tuner_verify(setup.state, &choice, &error), KM_OK);
    cr_expect(choice == 1 && setup.memory_bytes == 3);
}

Test(tuner, a_kernel_gets_all_of_its_many_options)
{
    expect_winner(KM_WORDS("many"), "many");
    cr_expect_eq(setup.memory_bytes, 7);
}

Test(tuner, a_required_option_can_be_given_by_the_candidate)
{
    expect_winner(KM_WORDS("strict ns=4"), "strict ns=4");
    cr_expect_eq(setup.memory_bytes, 4);
}

Test(tuner, a_required_option_without_a_value_is_named)
{
    cr_expect_eq(tune(KM_WORDS("strict")), KM_ERROR);
    cr_expect(strstr(error.message, "'ns'"), "%s", error.message);
}

Test(tuner, an_unknown_kernel_is_named)
{
    cr_expect_eq(tune(KM_WORDS("fak ns=1")), KM_ERROR);
    cr_expect_str_eq(error.message, "auto has no kernel 'fak'");
}

Test(tuner, the_winner_empties_the_caches)
{
    expect_winner(KM_WORDS("fake"), "fake");
    cr_expect(km_tuner_evict(setup.state, &error) == KM_OK && evictions == 1);
}

Test(tuner, a_cold_cache_is_unsupported_if_the_winner_cannot_evict)
{
    expect_winner(KM_WORDS("bare"), "bare");
    cr_expect_eq(km_tuner_evict(setup.state, &error), KM_UNSUPPORTED);
}
