/* SpMM: the plain loops, and panels. formats/panels.h describes those. */
#include "../spmm.h"
#include "vector.h"

/* A tile of Y stays in registers. With 16 of them, 12 can be sums. */
enum { MOST_SUMS = PART_BYTES == 64 ? 24 : 12, MOST_PARTS = 8, TALL = 3, FEW_COLUMNS = 4 };

struct strides {
    int64_t row, column;
};

static struct strides strides_of(const km_spmm *problem, int64_t rows)
{
    return problem->layout == KM_ROW_MAJOR ? (struct strides){problem->k, 1}
                                           : (struct strides){1, rows};
}

BODY(spmm_csr)
{
    const km_spmm problem = *(const km_spmm *)task->request->problem->data;
    const km_cpu_csr_arrays csr = *(const km_cpu_csr_arrays *)task->format;
    const struct strides in = strides_of(&problem, problem.matrix->cols),
                         out = strides_of(&problem, problem.matrix->rows);
    const real *values = csr.values;
    for (int64_t row = km_share(task, thread, problem.matrix->rows, 1),
                 last = km_share(task, thread + 1, problem.matrix->rows, 1);
         row < last; row++) {
        real *restrict y = (real *)task->output + row * out.row;
        for (int64_t j = 0; j < problem.k; j++)
            y[j * out.column] = 0;
        for (int64_t entry = csr.offsets[row]; entry < csr.offsets[row + 1]; entry++) {
            const real *x = (const real *)task->input + csr.columns[entry] * in.row;
            for (int64_t j = 0; j < problem.k; j++)
                y[j * out.column] += values[entry] * x[j * in.column];
        }
    }
}

/* Some columns of X and Y, and the panels that are to multiply them. */
struct tile {
    const km_cpu_panels *format;
    int64_t first, end; /* panels */
    const real *x;
    real *y;
    struct strides in, out;
};

INLINE void store_part(bool streams, real *y, part sum)
{
    if (streams)
        stream_part(y, sum);
    else
        memcpy(y, &sum, sizeof sum);
}

/* `height`, `parts` and `fetches` are constants wherever these two are inlined. */
INLINE void add_column(int height, int parts, bool fetches, const struct tile *tile,
                       const km_cpu_panels *format, int64_t at, int64_t last,
                       part sums[][MOST_PARTS])
{
    const int32_t *columns = format->panels.columns;
    const real *x = tile->x + columns[at] * tile->in.row,
               *values = (const real *)format->panels.values + at * height;
    if (fetches) {
        const real *later = tile->x + columns[KM_LESSER(at + format->ahead, last)] * tile->in.row;
#pragma GCC unroll 8
        for (int lane = 0; lane < parts * PART_LANES; lane += LANES)
            __builtin_prefetch(later + lane);
    }
#pragma GCC unroll 8
    for (int p = 0; p < parts; p++) {
        const part factor = load_part(x + (ptrdiff_t)p * PART_LANES);
#pragma GCC unroll 4
        for (int i = 0; i < height; i++)
            sums[i][p] += values[i] * factor;
    }
}

/* Few sums would each wait for their last product, so then every other column has its own. */
INLINE void multiply_parts(int height, int parts, bool fetches, const struct tile *given)
{
    const struct tile tile = *given;
    const km_cpu_panels format = *tile.format;
    const int64_t *offsets = format.panels.offsets, last = offsets[format.panels.count] - 1;
    const bool streams = format.streams && tile.out.row % PART_LANES == 0,
               in_pairs = height * parts <= 3;
    for (int64_t panel = tile.first, at = offsets[panel]; panel < tile.end; panel++) {
        part sums[TALL][MOST_PARTS] = {0}, others[TALL][MOST_PARTS] = {0};
        const int64_t end = offsets[panel + 1],
                      row = height == 1 ? panel : format.panels.first_rows[panel];
        for (; in_pairs && at + 1 < end; at += 2) {
            add_column(height, parts, fetches, &tile, &format, at, last, sums);
            add_column(height, parts, fetches, &tile, &format, at + 1, last, others);
        }
        for (; at < end; at++)
            add_column(height, parts, fetches, &tile, &format, at, last, sums);
#pragma GCC unroll 4
        for (int i = 0; i < height; i++)
#pragma GCC unroll 8
            for (int p = 0; p < parts; p++)
                if (i == 0 || row + i < format.panels.first_rows[panel + 1])
                    store_part(streams,
                               tile.y + (row + i) * tile.out.row + (ptrdiff_t)p * PART_LANES,
                               in_pairs ? sums[i][p] + others[i][p] : sums[i][p]);
    }
}

/* Up to FEW_COLUMNS columns, one number at a time: the end of a row, or columns that lie apart. */
INLINE void multiply_numbers(int height, int count, const struct tile *given)
{
    const struct tile tile = *given;
    const km_panels panels = tile.format->panels;
    for (int64_t panel = tile.first; panel < tile.end; panel++) {
        const int64_t row = km_first_row_of(&panels, panel),
                      rows = km_first_row_of(&panels, panel + 1) - row;
        real sums[TALL][FEW_COLUMNS] = {0};
        for (int64_t at = panels.offsets[panel]; at < panels.offsets[panel + 1]; at++)
#pragma GCC unroll 4
            for (int j = 0; j < count; j++)
#pragma GCC unroll 4
                for (int i = 0; i < height; i++)
                    sums[i][j] += ((const real *)panels.values)[at * height + i] *
                                  tile.x[panels.columns[at] * tile.in.row + j * tile.in.column];
#pragma GCC unroll 4
        for (int j = 0; j < count; j++)
#pragma GCC unroll 4
            for (int i = 0; i < height; i++)
                if (i < rows)
                    tile.y[(row + i) * tile.out.row + j * tile.out.column] = sums[i][j];
    }
}

#define WITH_PARTS(parts)                                                                          \
    if (height * (parts) <= MOST_SUMS && tile->in.column == 1 && tile->out.column == 1 &&          \
        left >= (int64_t)(parts)*PART_LANES) {                                                     \
        tile->format->ahead ? multiply_parts(height, parts, true, tile)                            \
                            : multiply_parts(height, parts, false, tile);                          \
        return (parts)*PART_LANES;                                                                 \
    }

/* Multiplies as many of the `left` columns as fit the registers, and returns their number. */
INLINE int multiply_tile(int height, const struct tile *tile, int64_t left)
{
    WITH_PARTS(8)
    WITH_PARTS(4)
    WITH_PARTS(2)
    WITH_PARTS(1)
    left >= FEW_COLUMNS ? multiply_numbers(height, FEW_COLUMNS, tile)
                        : multiply_numbers(height, 1, tile);
    return left >= FEW_COLUMNS ? FEW_COLUMNS : 1;
}

/* The tiles of a short run of panels follow each other, so that it stays in the first cache. */
BODY(spmm_panels)
{
    const km_spmm *problem = task->request->problem->data;
    const km_cpu_panels *format = task->format;
    const int64_t *offsets = format->panels.offsets, end = format->starts[thread + 1];
    const int64_t run_columns = problem->layout == KM_ROW_MAJOR
                                    ? (problem->k * KM_VALUE_BYTES > 4 * PART_BYTES ? 64 : 4096)
                                    : 16384;
    struct tile tile = {format, .end = format->starts[thread],
                        .in = strides_of(problem, problem->matrix->cols),
                        .out = strides_of(problem, problem->matrix->rows)};
    while (tile.end < end) {
        for (tile.first = tile.end++;
             tile.end < end &&
             offsets[tile.end] - offsets[tile.first] + tile.end - tile.first < run_columns;)
            tile.end++;
        for (int64_t j = 0; j < problem->k;) {
            tile.x = (const real *)task->input + j * tile.in.column;
            tile.y = (real *)task->output + j * tile.out.column;
            j += format->panels.height == 1 ? multiply_tile(1, &tile, problem->k - j)
                                            : multiply_tile(TALL, &tile, problem->k - j);
        }
    }
    end_streaming();
}
