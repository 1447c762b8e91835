/* Each conversion holds exactly the entries of the CSR matrix that it came from. */
#include "formats/bsr.h"
#include "formats/classic.h"
#include "formats/column_blocks.h"
#include "formats/panels.h"
#include "matrices.h"

#define FORMAT_TEST(name)                                                                          \
    static void name(sample *input);                                                               \
    Test(formats, name)                                                                            \
    {                                                                                              \
        expect_round_trip(name);                                                                   \
    }                                                                                              \
    static void name(sample *input)

static void read_coo(sample *input, const km_coo *coo)
{
    bool sorted = true;
    for (int64_t at = 0; at < coo->count; at++) {
        sorted &= at == 0 || coo->rows[at - 1] <= coo->rows[at];
        report_entry(input, coo->rows[at], coo->columns[at], coo->values, at);
    }
    cr_expect(sorted);
}

static void read_sell(sample *input, const km_sell *sell)
{
    bool padding_is_marked = true;
    cr_assert_eq(sell->offsets[sell->slices], sell->slots);
    for (int64_t slice = 0; slice < sell->slices; slice++)
        for (int64_t at = sell->offsets[slice]; at < sell->offsets[slice + 1]; at++) {
            int64_t row = slice * sell->height + (at - sell->offsets[slice]) % sell->height;
            if (sell->order && row < input->matrix.rows)
                row = sell->order[row];
            padding_is_marked &=
                (sell->columns[at] == -1) == (km_load(input->precision, sell->values, at) == 0);
            report_entry(input, row, sell->columns[at], sell->values, at);
        }
    cr_expect(padding_is_marked);
}

FORMAT_TEST(coo_holds_every_entry_in_the_order_of_rows)
{
    km_coo coo;
    assert_built(input, km_coo_build(&input->pool, &input->matrix, 0, &coo, &input->error));
    read_coo(input, &coo);
}

FORMAT_TEST(ell_holds_every_entry_in_one_slice)
{
    km_sell ell;
    assert_built(input, km_ell_build(&input->pool, &input->task, &ell, &input->error));
    cr_expect_leq(ell.slices, 1);
    read_sell(input, &ell);
}

FORMAT_TEST(hyb_holds_every_entry_in_one_of_its_parts)
{
    km_sell ell;
    km_coo rest;
    assert_built(input, km_hyb_build(&input->pool, &input->task, &ell, &rest, &input->error));
    cr_expect(input->matrix.rows < 1000 || (ell.slots > 0 && rest.count > 0));
    read_sell(input, &ell);
    read_coo(input, &rest);
}

FORMAT_TEST(sell_holds_every_entry_with_its_rows_sorted)
{
    km_sell sell;
    assert_built(input, km_sell_build(&input->pool, &input->task, 8, 20, &sell, &input->error));
    read_sell(input, &sell);
}

FORMAT_TEST(dia_holds_every_entry)
{
    km_dia dia;
    assert_built(input, km_dia_build(&input->pool, &input->task, &dia, &input->error));
    for (int64_t d = 0; d < dia.count; d++)
        for (int64_t row = 0; row < input->matrix.rows; row++)
            report_entry(input, row, row + dia.offsets[d], dia.values, d * dia.stride + row);
}

static void convert_to_bsr(sample *input, int block)
{
    km_bsr bsr;
    assert_built(input, km_bsr_build(&input->pool, &input->task, block, &bsr, &input->error));
    cr_assert(block ? bsr.block == block : bsr.block >= 2 && bsr.block <= KM_LARGEST_BLOCK);
    const int64_t side = bsr.block, area = side * side;
    for (int64_t block_row = 0; block_row < bsr.block_rows; block_row++)
        for (int64_t at = bsr.offsets[block_row] * area; at < bsr.offsets[block_row + 1] * area;
             at++)
            report_entry(input, block_row * side + at % area / side,
                         bsr.columns[at / area] * side + at % side, bsr.values, at);
}

FORMAT_TEST(bsr_holds_every_entry_in_blocks_of_a_given_size)
{
    convert_to_bsr(input, 3);
}

FORMAT_TEST(bsr_holds_every_entry_in_blocks_of_its_own_choice)
{
    convert_to_bsr(input, 0);
}

static int64_t row_of_slot(const km_column_blocks *built, const km_column_block *block, int slot)
{
    for (int i = block->first_spread; i < block[1].first_spread; i++) {
        const km_spread_row spread = built->spreads[i];
        if (slot >= spread.first_extra && slot < spread.first_extra + spread.extras)
            return block->first_row + spread.slot;
    }
    return slot < block->slots ? block->first_row + slot : -1;
}

static void convert_to_column_blocks(sample *input, km_column_shape shape)
{
    km_column_blocks built;
    assert_built(
        input, km_column_blocks_build(&input->pool, &input->matrix, shape, &built, &input->error));
    cr_expect_leq(built.most_slots, shape.slots);
    for (const km_column_block *block = built.blocks; block < built.blocks + built.count; block++)
        for (int at = block->first_chunk * KM_CHUNK; at < block[1].first_chunk * KM_CHUNK; at++) {
            const int64_t offset =
                built.indices[at] >> 16 | (built.high ? built.high[at] << 16 : 0);
            report_entry(input, row_of_slot(&built, block, (uint16_t)built.indices[at]),
                         built.bases[at / KM_CHUNK] + offset, built.values, at);
        }
}

FORMAT_TEST(column_blocks_hold_every_entry)
{
    convert_to_column_blocks(input, (km_column_shape){.workers = 3, .slots = 100});
}

FORMAT_TEST(column_blocks_hold_every_entry_with_long_rows_spread)
{
    convert_to_column_blocks(input, (km_column_shape){.workers = 2, .slots = 16, .spread = true});
}

static void expect_padding_declined(sample *input)
{
    km_sell sell;
    km_dia dia;
    km_bsr bsr;
    input->max_padding.number = 1.1;
    cr_expect_eq(km_ell_build(&input->pool, &input->task, &sell, &input->error), KM_UNSUPPORTED);
    cr_expect_eq(km_dia_build(&input->pool, &input->task, &dia, &input->error), KM_UNSUPPORTED);
    cr_expect_eq(km_bsr_build(&input->pool, &input->task, 2, &bsr, &input->error), KM_UNSUPPORTED);
    cr_expect(strstr(input->error.message, "max_padding is 1.1"), "%s", input->error.message);
}

Test(formats, padding_beyond_max_padding_is_declined)
{
    with_sample((sample_shape){50, 500, 9}, expect_padding_declined);
}

FORMAT_TEST(panels_hold_each_entry)
{
    for (int height = 1; height <= KM_TALLEST_PANEL; height++) {
        km_panels panels;
        assert_built(input,
                     km_panels_build(&input->pool, &input->matrix, height, &panels, &input->error));
        cr_assert_eq(km_first_row_of(&panels, panels.count), input->matrix.rows);
        memset(input->found, 0, (size_t)input->matrix.nnz * sizeof *input->found);
        for (int64_t panel = 0; panel < panels.count; panel++)
            for (int64_t at = panels.offsets[panel] * height;
                 at < panels.offsets[panel + 1] * height; at++)
                report_entry(input, km_first_row_of(&panels, panel) + at % height,
                             panels.columns[at / height], panels.values, at);
    }
}
