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

Test(precision, half_numbers_have_the_bits_of_ieee_754_and_of_a_cut_float)
{
    static const struct {
        double value;
        uint16_t f16, bf16;
    } cases[] = {
        {1, 0x3c00, 0x3f80},       {-2.5, 0xc100, 0xc020},        {0x1p-24, 0x0001, 0x3380},
        {0x1p-25, 0x0000, 0x3300}, {0x1.ffcp-15, 0x0400, 0x3880}, {65519, 0x7bff, 0x4780},
        {65520, 0x7c00, 0x4780},   {0x1.006p0, 0x3c02, 0x3f80},   {-1e300, 0xfc00, 0xff80}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint16_t bits[2];
        km_put(km_precision_at(KM_F16), bits, 0, cases[i].value);
        km_put(km_precision_at(KM_BF16), bits, 1, cases[i].value);
        cr_expect(bits[0] == cases[i].f16 && bits[1] == cases[i].bf16, "%a: %04x %04x",
                  cases[i].value, bits[0], bits[1]);
    }
}

Test(precision, every_half_number_is_stored_as_it_was_loaded)
{
    int changed = 0, nans = 0;
    for (size_t id = KM_F16; id <= KM_BF16; id++)
        for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
            uint16_t room[2] = {(uint16_t)bits};
            const double value = km_load(km_precision_at(id), room, 0);
            km_put(km_precision_at(id), room, 1, value);
            nans += isnan(value) != 0;
            changed += !isnan(value) && room[1] != bits;
        }
    cr_expect_eq(changed, 0);
    cr_expect_eq(nans, 2 * 1023 + 2 * 127);
}
