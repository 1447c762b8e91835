/* SpMM on slices of panels; formats/panel_slices.h describes them. */
#include "../spmm.h"
#include "vector.h"

/* A tile of Y stays in registers. With 16 of them, 12 can be sums. */
enum { MOST_SUMS = PART_BYTES == 64 ? 24 : 12, MOST_PARTS = 8, MOST_ROWS = 4, FEW_COLUMNS = 4 };
/* How far ahead to fetch: the matrix in entries, X in vectors, and Y in slices. */
enum { MATRIX_AHEAD = 1024, X_AHEAD = 256, Y_AHEAD = 16 };
_Static_assert(X_AHEAD + KM_SIDE_BY_SIDE <= KM_SLICES_SLACK &&
                   (Y_AHEAD + 1) * MOST_ROWS <= KM_SLICES_SLACK,
               "the indices that are read ahead exist");
/* After so much of a row of X, the hardware fetches the rest. */
enum { FETCHED_PARTS = 128 / PART_BYTES };
/* The steps of a run of slices, whose tiles follow each other while it is in the cache. */
enum { RUN_BY_ROWS = 128, RUN_BY_COLUMNS = 16384 };

/* Some columns of X and Y, and a run of slices that is to multiply them. */
struct tile {
    km_panel_slices slices;
    int64_t first, end, k;
    const real *x;
    real *y, *buffer;
    km_strides in, out;
    int32_t first_row; /* of Y, at `y` */
    bool by_rows, streams, fetches_y;
};

/* These are constants wherever a function that takes them is inlined. */
struct shape {
    int teams, height, parts;
    bool fetches;
};

/* GCC would else load a part of X again for each row, and add up its address in each load. */
#define KEEP_POINTER(pointer) __asm__("" : "+r"(pointer))
#if PART_BYTES > 16
#define KEEP_PART(variable) __asm__("" : "+v"(variable))
#else
#define KEEP_PART(variable) (void)(variable)
#endif
#define UNROLLED _Pragma("GCC unroll 8")

INLINE void fetch(const void *array, int64_t bytes_on, int parts)
{
    UNROLLED
    for (int line = 0; line < parts * PART_BYTES;
         line += 64) // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch((const void *)((uintptr_t)array + (uintptr_t)(bytes_on + line)), 0, 2);
}

/* What comes from memory is fetched earlier, and only into the second-level cache. */
INLINE void fetch_matrix(struct shape shape, const void *array, int entry_bytes)
{
    if (shape.fetches)
        fetch(array, (int64_t)2 * MATRIX_AHEAD * entry_bytes, 1);
    else
        __builtin_prefetch((const char *)array + (ptrdiff_t)MATRIX_AHEAD * entry_bytes);
}

/* The sums of team t's row i are sums[i * teams + t]. */
INLINE void add_step(struct shape shape, const struct tile *tile, const int32_t *columns,
                     const real *values, part sums[][MOST_PARTS])
{
    if (shape.teams > 1) /* a single team leaves the hardware time for this */
        fetch_matrix(shape, columns, sizeof *columns);
    if (shape.teams * shape.height > 1)
        fetch_matrix(shape, values, sizeof *values);
    UNROLLED
    for (int team = 0; team < shape.teams; team++) {
        const real *x = tile->x + columns[team] * tile->k;
        if (shape.parts > 2)
            KEEP_POINTER(x);
        if (shape.fetches)
            fetch(tile->x, columns[team + X_AHEAD / shape.parts] * tile->k * KM_VALUE_BYTES,
                  KM_LESSER(shape.parts, FETCHED_PARTS));
        UNROLLED
        for (int p = 0; p < shape.parts; p++) {
            part factor = load_part(x + (ptrdiff_t)p * PART_LANES);
            if (shape.height > 1)
                KEEP_PART(factor);
            UNROLLED
            for (int i = 0; i < shape.height; i++)
                sums[i * shape.teams + team][p] += values[team * shape.height + i] * factor;
        }
    }
}

INLINE void store_row(int parts, const struct tile *tile, int32_t row, const part *sums)
{
    real *y = row >= 0 ? tile->y + (row - tile->first_row) * tile->k
                       : tile->buffer + (-2 - row) * tile->k;
    UNROLLED
    for (int p = 0; p < parts; p++, y += PART_LANES)
        if (tile->streams)
            stream_part(y, sums[p]);
        else
            memcpy(y, &sums[p], sizeof *sums);
}

INLINE void multiply_parts(struct shape shape, const struct tile *given)
{
    const struct tile tile = *given;
    const int64_t count = (int64_t)shape.teams * shape.height,
                  first = tile.slices.heads[tile.first].first_step;
    const int32_t *columns = tile.slices.columns + first * shape.teams,
                  *rows = tile.slices.rows + tile.first * count;
    const real *values = (const real *)tile.slices.values + first * count;
    for (int64_t slice = tile.first; slice < tile.end; slice++, rows += count) {
        part sums[MOST_ROWS][MOST_PARTS];
        __builtin_prefetch(rows + MATRIX_AHEAD / 2);
        UNROLLED
        for (int i = 0; i < count; i++) {
            if (shape.fetches && tile.fetches_y)
                fetch(tile.y, rows[i + Y_AHEAD * count] * tile.k * KM_VALUE_BYTES, shape.parts);
            UNROLLED
            for (int p = 0; p < shape.parts; p++)
                sums[i][p] = (part){0};
        }
        for (int steps = tile.slices.heads[slice].shape >> 3; steps > 0;
             steps--, columns += shape.teams, values += count)
            add_step(shape, &tile, columns, values, sums);
        UNROLLED
        for (int i = 0; i < count; i++)
            if (rows[i] != -1)
                store_row(shape.parts, &tile, rows[i], sums[i]);
    }
}

/* A few columns, one number at a time: the end of a row, or columns that lie apart. A slice has one
 * panel here. */
INLINE void multiply_numbers(int height, int count, const struct tile *given)
{
    const struct tile tile = *given;
    for (int64_t slice = tile.first; slice < tile.end; slice++) {
        const km_slice_head head = tile.slices.heads[slice];
        real sums[KM_TALLEST_PANEL][FEW_COLUMNS] = {0};
        for (int64_t at = head.first_step; at < head.first_step + (head.shape >> 3); at++) {
            const real *x = tile.x + tile.slices.columns[at] * tile.in.row;
            UNROLLED
            for (int n = 0; n < height * count; n++)
                sums[n / count][n % count] +=
                    ((const real *)tile.slices.values)[at * height + n / count] *
                    x[n % count * tile.in.column];
        }
        UNROLLED
        for (int n = 0; n < height * count; n++) {
            const int64_t row = tile.slices.rows[slice * height + n / count];
            if (row >= 0)
                tile.y[row * tile.out.row + n % count * tile.out.column] =
                    sums[n / count][n % count];
            else if (row != -1)
                tile.buffer[(-2 - row) * tile.k + n % count] = sums[n / count][n % count];
        }
    }
}

#define TRY_PARTS(parts)                                                                           \
    if (teams * height * (parts) <= MOST_SUMS &&                                                   \
        (teams == 1 || (parts) <= KM_SIDE_BY_SIDE_PARTS) &&                                        \
        in_line >= (int64_t)(parts)*PART_LANES) {                                                  \
        fetches ? multiply_parts((struct shape){teams, height, parts, true}, tile)                 \
                : multiply_parts((struct shape){teams, height, parts, false}, tile);               \
        return (parts)*PART_LANES;                                                                 \
    }

/* Multiplies as many of the `left` columns as fit the registers, and returns their number. */
INLINE int multiply_tile(int teams, int height, bool fetches, const struct tile *tile, int64_t left)
{
    const int64_t in_line = tile->by_rows ? left : 0;
    TRY_PARTS(8)
    TRY_PARTS(4)
    TRY_PARTS(2)
    TRY_PARTS(1)
    if (teams == 1 && left >= FEW_COLUMNS)
        multiply_numbers(height, FEW_COLUMNS, tile);
    else if (teams == 1)
        multiply_numbers(height, 1, tile);
    return left >= FEW_COLUMNS ? FEW_COLUMNS : 1;
}

static void multiply_run(const km_cpu_task *task, bool fetches, real *y, struct tile *tile)
{
    const km_cpu_panels *format = task->format;
    for (int64_t j = 0; j < tile->k;) {
        tile->x = (const real *)task->input + j * tile->in.column;
        tile->y = y + j * tile->out.column;
        tile->buffer = (real *)format->buffer + j;
        if (format->teams > 1)
            j += multiply_tile(KM_SIDE_BY_SIDE, 1, fetches, tile, tile->k - j);
        else if (format->height > 1)
            j += multiply_tile(1, KM_TALLEST_PANEL, fetches, tile, tile->k - j);
        else
            j += multiply_tile(1, 1, fetches, tile, tile->k - j);
    }
}

/* Streaming pays only for whole lines, and sorting has parted the narrow rows that share one. So a
 * window of those goes through the first-level cache, if it has nothing but a range of rows. */
static void stream_window(const km_cpu_task *task, struct tile tile)
{
    enum { ROWS = KM_WINDOW_SLICES * KM_SIDE_BY_SIDE };
    const int32_t *rows = tile.slices.rows + tile.first * KM_SIDE_BY_SIDE;
    int32_t least = INT32_MAX, most = 0;
    for (int64_t i = 0; i < (tile.end - tile.first) * KM_SIDE_BY_SIDE; i++) {
        least = KM_LESSER(least, rows[i]);
        most = KM_GREATER(most, rows[i]);
    }
    tile.streams = false;
    tile.fetches_y = tile.end - tile.first < KM_WINDOW_SLICES || least < 0 || most - least >= ROWS;
    if (tile.fetches_y) {
        multiply_run(task, true, task->output, &tile);
        return;
    }
    part staged[ROWS * PARTS / 2];
    real *y = (real *)task->output + least * tile.k;
    tile.first_row = least;
    multiply_run(task, true, (real *)staged, &tile);
    for (int64_t i = 0; i < ROWS * tile.k / PART_LANES; i++)
        stream_part(y + i * PART_LANES, staged[i]);
}

static void add_pieces(const km_cpu_task *task, const struct tile *tile, int thread)
{
    const km_cpu_panels *format = task->format;
    for (int64_t i = thread; i < tile->slices.split_count; i += task->threads) {
        const km_quad split = tile->slices.splits[i];
        real *restrict sums = (real *)format->buffer + split.y * tile->k;
        for (int64_t piece = 1; piece < split.z; piece++)
            for (int64_t j = 0; j < tile->k; j++)
                sums[j] += sums[piece * tile->k + j];
        for (int64_t j = 0; j < tile->k; j++)
            ((real *)task->output)[split.x * tile->out.row + j * tile->out.column] = sums[j];
    }
}

static bool is_one_tile(const km_spmm *problem, const km_cpu_panels *format)
{
    const int64_t k = problem->k, parts = k / PART_LANES;
    return problem->layout == KM_ROW_MAJOR && (k & (k - 1)) == 0 && parts > 0 &&
           parts <= MOST_PARTS && parts * format->height <= MOST_SUMS;
}

static void multiply_share(const km_cpu_task *task, int thread, bool fetches, bool streams)
{
    const km_spmm *problem = task->request->problem->data;
    const km_cpu_panels *format = task->format;
    const km_slice_head *heads = format->slices.heads;
    const int64_t end = format->starts[thread + 1],
                  run = problem->layout == KM_ROW_MAJOR ? RUN_BY_ROWS : RUN_BY_COLUMNS;
    struct tile tile = {format->slices,
                        .end = format->starts[thread],
                        .k = problem->k,
                        .in = km_strides_of(problem, problem->matrix->cols),
                        .out = km_strides_of(problem, problem->matrix->rows),
                        .by_rows = problem->layout == KM_ROW_MAJOR,
                        .streams = streams && problem->k % PART_LANES == 0,
                        .fetches_y = !streams || problem->k % PART_LANES};
    while (streams && format->teams > 1 && !km_has_whole_lines(problem) && tile.end < end) {
        tile.first = tile.end;
        tile.end = KM_LESSER(km_round_up(tile.first + 1, KM_WINDOW_SLICES), end);
        stream_window(task, tile);
    }
    while (tile.end < end) {
        tile.first = tile.end;
        tile.end = is_one_tile(problem, format) ? end : tile.end + 1;
        while (tile.end < end &&
               heads[tile.end].first_step - heads[tile.first].first_step + tile.end - tile.first <
                   run)
            tile.end++;
        multiply_run(task, fetches, task->output, &tile);
    }
    end_streaming();
    if (tile.slices.split_count) {
#pragma omp barrier
        add_pieces(task, &tile, thread);
    }
}

BODY(panels)
{
    multiply_share(task, thread, false, false);
}

BODY(panels_fetching)
{
    multiply_share(task, thread, true, false);
}

BODY(panels_streaming)
{
    multiply_share(task, thread, true, true);
}
