/* Today's headers agree with the frozen copies of ABI 1.0 and 1.1. */
#include <criterion/criterion.h>
#include <kmeter/sensors.h>

extern const size_t layout_today[], layout_1_0[], layout_1_1[];
uint64_t random_digest_today(uint64_t seed), random_digest_1_1(uint64_t seed);

/* Returns how many entries were compared. */
static size_t expect_layout_kept(const size_t *frozen)
{
    size_t count = 0;
    for (; frozen[count] != SIZE_MAX; count++)
        cr_expect_eq(layout_today[count], frozen[count], "entry %zu", count);
    return count;
}

Test(abi, every_member_and_constant_of_1_0_is_unchanged)
{
    cr_expect_gt(expect_layout_kept(layout_1_0), 200);
}

Test(abi, every_member_and_constant_of_1_1_is_unchanged)
{
    cr_expect_gt(expect_layout_kept(layout_1_1), 300);
    cr_expect_str_eq(KM_SENSORS, "kmeter.sensors/1");
}

Test(abi, every_seed_gives_the_random_numbers_of_1_1)
{
    uint64_t seed = 0;
    while (seed < 100000 && random_digest_today(seed) == random_digest_1_1(seed))
        seed++;
    cr_expect_eq(seed, 100000, "seed %d gives other numbers", (int)seed);
}
