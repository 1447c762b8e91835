/* The orders in which SpMM can take its panels. */
#include "formats/panel_order.h"
#include "matrices.h"

#include <stdlib.h>

static void expect_each_panel_once(sample *input)
{
    km_panels panels;
    assert_built(input, km_panels_build(&input->pool, &input->matrix, 2, &panels, &input->error));
    for (km_panel_order order = KM_BY_COLUMNS; order <= KM_BY_CLUSTERS; order++) {
        int32_t *list = NULL;
        int64_t distinct = 0;
        bool *seen = calloc((size_t)panels.count + 1, sizeof *seen);
        assert_built(input, km_order_panels(&input->pool, &panels, input->matrix.cols, order, &list,
                                            &input->error));
        for (int64_t i = 0; i < panels.count; i++) {
            distinct += !seen[list[i]];
            seen[list[i]] = true;
        }
        cr_expect_eq(distinct, panels.count);
        free(seen);
    }
}

/* Among these are busy columns, long panels, and rows that share nothing. */
Test(panel_order, each_order_lists_every_panel_once)
{
    const sample_shape shapes[] = {{0, 0, 0},       {9, 0, 0},        {3000, 20, 5},
                                   {3000, 900, 24}, {700, 9000, 600}, {1000, 90000, 2}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        with_sample(shapes[i], expect_each_panel_once);
}

enum { LINKS = 4099, STRIDE = 1009 };

/* How many neighbours in the order lie within two links of each other, on a chain whose links are
 * numbered out of turn. */
static int count_close_neighbours(km_panel_order order)
{
    static int64_t offsets[LINKS + 1];
    static int32_t columns[2 * LINKS];
    for (int64_t row = 0; row < LINKS; row++) {
        offsets[row + 1] = 2 * row + 2;
        columns[2 * row] = (int32_t)(row * STRIDE % LINKS);
        columns[2 * row + 1] = columns[2 * row] + 1;
    }
    const km_panels panels = {1, LINKS, NULL, offsets, columns};
    km_pool pool = {0};
    km_error error = {0};
    int32_t *list = NULL;
    int close = 0;
    cr_assert_eq(km_order_panels(&pool, &panels, LINKS + 1, order, &list, &error), KM_OK);
    for (int i = 1; i < LINKS; i++)
        close += abs(columns[offsets[list[i]]] - columns[offsets[list[i - 1]]]) <= 2;
    km_pool_free(&pool);
    return close;
}

Test(panel_order, both_orders_follow_a_chain)
{
    cr_expect_eq(count_close_neighbours(KM_BY_COLUMNS), LINKS - 1);
    cr_expect_geq(count_close_neighbours(KM_BY_CLUSTERS), LINKS - 2);
}
