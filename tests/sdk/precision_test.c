/* The scalar table. Each test covers every row, so a new precision is tested as it is added. */
#include <criterion/criterion.h>
#include <kmeter/precision.h>

Test(precision, a_row_is_found_by_its_name_and_by_its_id)
{
    size_t count = 0;
    for (const km_precision *row; (row = km_precision_at(count)); count++) {
        cr_expect_eq(row->id, count, "%s", row->name);
        cr_expect_eq(km_precision_named(row->name), row, "%s", row->name);
    }
    cr_expect_geq(count, 2);
}

Test(precision, an_unknown_name_has_no_row)
{
    cr_expect_null(km_precision_named("f46"));
    cr_expect_null(km_precision_named(""));
}

static double rounded(const km_precision *precision, double value)
{
    double room[2];
    km_put(precision, room, 1, value);
    const double number = precision->load(room, 1);
    precision->store(room, 0, value);
    cr_expect_eq(km_load(precision, room, 0), number, "%s", precision->name);
    return number;
}

Test(precision, the_limits_and_the_roundoff_are_those_of_load_and_store)
{
    const km_precision *row = NULL;
    for (size_t i = 0; (row = km_precision_at(i)); i++) {
        cr_expect_eq(rounded(row, row->largest), row->largest, "%s", row->name);
        cr_expect_eq(rounded(row, row->smallest), row->smallest, "%s", row->name);
        cr_expect_eq(rounded(row, 1 + row->roundoff), 1, "%s", row->name);
        cr_expect_gt(rounded(row, 1 + 2 * row->roundoff), 1, "%s", row->name);
    }
}

Test(precision, a_value_takes_its_bytes_and_zero_has_no_bit_set)
{
    const km_precision *row = NULL;
    for (size_t i = 0; (row = km_precision_at(i)); i++) {
        double room[4];
        const unsigned char *bytes = memset(room, 0xff, sizeof room);
        for (uint32_t part = 0; part <= row->is_complex; part++)
            km_put(row, room, part, 0);
        for (size_t at = 0; at < sizeof room; at++)
            cr_expect_eq(bytes[at], at < row->bytes ? 0 : 0xff, "%s, byte %zu", row->name, at);
    }
}
