/* SpMM on slices of panels; formats/panel_slices.h has the format.
 *
 * The 32 threads of a slice form teams, each of which multiplies one panel with a tile of X's
 * columns. A thread keeps its part of Y in registers. Where rows of X are made of whole vectors of
 * 16 bytes, it loads those; otherwise single numbers. */
#ifndef KM_COMPLEX

#define VECTOR_SUMS (16 / (int)sizeof(km_sum))
#define MOST_VECTORS 4
#define TALLEST 3
#define DEEPEST 4
#define SLICES_AHEAD 4096

#define PANEL_PARAMETERS                                                                           \
    int slice_count, int lane_bits, int fetches, IN(int2) slices, IN(int) rows, IN(int) columns,   \
        IN(km_stored) values, OUT(real) partials, DENSE_PARAMETERS
#define PANEL_ARGUMENTS                                                                            \
    slice_count, lane_bits, fetches, slices, rows, columns, values, partials, DENSE_ARGUMENTS

/* These are constants wherever a function that takes them is inlined, but for the lanes of a team
 * that loads single numbers. */
struct panel_shape {
    int height;
    int lane_bits; /* log2 of a team's threads */
    int vectors;   /* of a thread, in each row */
    int numbers;   /* of a vector: VECTOR_VALUES, or 1 */
    int depth;     /* steps whose loads are in flight together */
};

union stored_vector {
    uint4 bits;
    km_stored numbers[VECTOR_VALUES];
};

struct panel_sums {
    real numbers[TALLEST][MOST_VECTORS][VECTOR_VALUES];
};

#define EACH_SUM(shape, i, v, n)                                                                   \
    UNROLL                                                                                         \
    for (int i = 0; i < (shape).height; i++)                                                       \
        UNROLL                                                                                     \
    for (int v = 0; v < (shape).vectors; v++)                                                      \
        UNROLL                                                                                     \
    for (int n = 0; n < (shape).numbers; n++)

/* Where a thread's vectors are in X: the first one of row 0, and the steps to the next ones. */
struct x_places {
    GLOBAL const km_stored *first;
    size_t vector_step;
    int row_step;
    int vectors; /* that lie within k */
};

DEVICE union stored_vector load_x(struct panel_shape shape, struct x_places x, int column, int v)
{
    GLOBAL const km_stored *address = x.first + (ptrdiff_t)column * x.row_step + v * x.vector_step;
    const uint4 zero = {0, 0, 0, 0};
    const bool wanted = column >= 0 && (v == 0 || v < x.vectors);
    union stored_vector vector;
    if (shape.numbers == 1)
        vector.numbers[0] = wanted ? *address : 0;
    else
        vector.bits = wanted ? *(GLOBAL const uint4 *)address : zero;
    return vector;
}

/* The next columns are on their way while X is. */
DEVICE void add_steps(struct panel_shape shape, int steps, GLOBAL const int *columns,
                      GLOBAL const km_stored *values, struct x_places x, struct panel_sums *sums)
{
    const int teams = 32 >> shape.lane_bits;
    int next[DEEPEST];
    UNROLL
    for (int j = 0; j < shape.depth; j++)
        next[j] = j < steps ? stream_index(columns + j * teams) : -1;
    KM_DO_NOT_UNROLL
    for (; steps > 0; steps -= shape.depth) {
        km_stored factors[DEEPEST][TALLEST];
        union stored_vector vectors[DEEPEST][MOST_VECTORS];
        UNROLL
        for (int j = 0; j < shape.depth; j++) {
            UNROLL
            for (int i = 0; i < shape.height; i++)
                factors[j][i] = j < steps ? stream_value(values + j * teams * shape.height + i) : 0;
        }
        UNROLL
        for (int j = 0; j < shape.depth; j++) {
            UNROLL
            for (int v = 0; v < shape.vectors; v++)
                vectors[j][v] = load_x(shape, x, next[j], v);
        }
        columns += shape.depth * teams;
        values += shape.depth * teams * shape.height;
        UNROLL
        for (int j = 0; j < shape.depth; j++)
            next[j] = j + shape.depth < steps ? stream_index(columns + j * teams) : -1;
        UNROLL
        for (int j = 0; j < shape.depth; j++)
            EACH_SUM(shape, i, v, n)
        sums->numbers[i][v][n] += km_times(factors[j][i], vectors[j][v].numbers[n]);
    }
}

DEVICE void store_sums(struct panel_shape shape, const real *sums, GLOBAL real *y)
{
    if (shape.numbers == 1) {
        *y = *sums;
        return;
    }
    UNROLL
    for (int first = 0; first < shape.numbers; first += VECTOR_SUMS) {
        union {
            uint4 bits;
            real numbers[VECTOR_SUMS];
        } vector;
        UNROLL
        for (int n = 0; n < VECTOR_SUMS; n++)
            vector.numbers[n] = sums[first + n];
        stream_vector_out((GLOBAL uint4 *)(y + first), vector.bits);
    }
}

/* Has the last cache fetch as much of the matrix as this slice has, some way ahead. */
DEVICE void fetch_ahead(struct panel_shape shape, int number, int2 slice, GLOBAL const int2 *slices,
                        GLOBAL const int *rows, GLOBAL const int *columns,
                        GLOBAL const km_stored *values)
{
    const int teams = 32 >> shape.lane_bits, at = THREAD % 32 * 32, slots = (slice.y >> 3) * teams;
    const size_t first = ((size_t)slice.x + SLICES_AHEAD) * teams;
    if (at < slots)
        fetch_ahead_of_use(columns + first + at);
    if (at < slots * shape.height)
        fetch_ahead_of_use(values + first * shape.height + at);
    if (at == 0) {
        fetch_ahead_of_use(rows + ((size_t)number + SLICES_AHEAD) * shape.height * teams);
        fetch_ahead_of_use(slices + number + SLICES_AHEAD);
    }
}

/* The second dimension of the groups counts the tiles. A thread that lies beyond k reads column 0,
 * and writes nothing. */
DEVICE void multiply_panels(struct panel_shape shape, PANEL_PARAMETERS)
{
    const int lanes = 1 << shape.lane_bits, teams = 32 >> shape.lane_bits,
              team = THREAD % 32 >> shape.lane_bits, spacing = lanes * shape.numbers,
              first =
                  KM_GROUP_ID_Y * shape.vectors * spacing + (THREAD & (lanes - 1)) * shape.numbers,
              number = GROUP_ID * (THREADS / 32) + THREAD / 32;
    if (number >= slice_count)
        return;
    by_rows |= shape.numbers > 1;
    const struct x_places places = {x + dense_place(k, by_rows, x_rows, 0, first < k ? first : 0),
                                    dense_place(k, by_rows, x_rows, 0, spacing), by_rows ? k : 1,
                                    (k - first + spacing - 1) / spacing};
    const int2 slice = slices[number];
    const size_t slot = (size_t)slice.x * teams + team;
    int targets[TALLEST];
    struct panel_sums sums;
    UNROLL
    for (int i = 0; i < shape.height; i++)
        targets[i] = stream_index(rows + ((size_t)number * shape.height + i) * teams + team);
    if (fetches)
        fetch_ahead(shape, number, slice, slices, rows, columns, values);
    EACH_SUM(shape, i, v, n)
    sums.numbers[i][v][n] = 0;
    add_steps(shape, slice.y >> 3, columns + slot, values + slot * shape.height, places, &sums);
#ifdef KM_PTX
    KM_DO_NOT_UNROLL
    for (int distance = lanes; distance < lanes << (slice.y & 7); distance *= 2)
        EACH_SUM(shape, i, v, n)
    sums.numbers[i][v][n] += value_of_earlier_lane(sums.numbers[i][v][n], distance);
#endif
    UNROLL
    for (int i = 0; i < shape.height; i++) {
        UNROLL
        for (int v = 0; v < shape.vectors; v++) {
            const int row = targets[i], j = first + v * spacing;
            if (row != -1 && j < k)
                store_sums(shape, sums.numbers[i][v],
                           row >= 0 ? y + dense_place(k, by_rows, y_rows, row, j)
                                    : partials + (size_t)(-2 - row) * k + j);
        }
    }
}

/* The speed goes by the loads in flight, so registers count. Each kernel gets the fewest with which
 * it spills none. Half numbers have twice the sums. */
#ifdef KM_HALF
#define THREADS_WITH(registers) 512
#else
#define THREADS_WITH(registers) (2048 / (registers) / 4 * 128)
#endif
#define DEFINE_PANELS(height, tile, lane_bits, vectors, numbers, depth, registers)                 \
    KM_KERNEL_UP_TO(THREADS_WITH(registers), panels_##height##_##tile, PANEL_PARAMETERS)           \
    {                                                                                              \
        const struct panel_shape shape = {height, lane_bits, vectors, numbers, depth};             \
        multiply_panels(shape, PANEL_ARGUMENTS);                                                   \
    }

/* A name ends in the bytes of a tile's row. panels.c has the same lanes. */
DEFINE_PANELS(1, singly, lane_bits, 4, 1, 4, 80)
DEFINE_PANELS(1, 32, 0, 2, VECTOR_VALUES, 4, 64)
DEFINE_PANELS(1, 64, 1, 2, VECTOR_VALUES, 4, 64)
DEFINE_PANELS(1, 128, 2, 2, VECTOR_VALUES, 4, 64)
DEFINE_PANELS(1, 256, 3, 2, VECTOR_VALUES, 4, 64)
DEFINE_PANELS(1, 512, 3, 4, VECTOR_VALUES, 2, 72)

DEFINE_PANELS(2, singly, lane_bits, 4, 1, 2, 64)
DEFINE_PANELS(2, 32, 0, 2, VECTOR_VALUES, 2, 64)
DEFINE_PANELS(2, 64, 1, 2, VECTOR_VALUES, 2, 64)
DEFINE_PANELS(2, 128, 2, 2, VECTOR_VALUES, 2, 64)
DEFINE_PANELS(2, 256, 3, 2, VECTOR_VALUES, 2, 64)
DEFINE_PANELS(2, 512, 4, 2, VECTOR_VALUES, 2, 64)

DEFINE_PANELS(3, singly, lane_bits, 4, 1, 2, 80)
DEFINE_PANELS(3, 32, 0, 2, VECTOR_VALUES, 2, 72)
DEFINE_PANELS(3, 64, 1, 2, VECTOR_VALUES, 4, 96)
DEFINE_PANELS(3, 128, 2, 2, VECTOR_VALUES, 4, 96)
DEFINE_PANELS(3, 256, 3, 2, VECTOR_VALUES, 4, 96)
DEFINE_PANELS(3, 512, 4, 2, VECTOR_VALUES, 2, 72)

/* Adds up the rows that were cut into pieces. A split is (row, first piece, pieces). A tile has
 * 2^tile_bits columns. The first `long_count` splits take a group each, and the others a thread for
 * each column. */
KERNEL(add_panel_pieces, int count, int long_count, int tile_bits, IN(int4) splits,
       IN(real) partials, DENSE_PARAMETERS)
{
    const bool is_long = GROUP_ID < long_count;
    const int width = 1 << tile_bits, teams = GROUP >> tile_bits, team = THREAD >> tile_bits,
              j = KM_GROUP_ID_Y * width + (THREAD & (width - 1)),
              number = is_long ? GROUP_ID : long_count + (GROUP_ID - long_count) * teams + team;
    const int4 split = splits[min(number, count - 1)];
    real sum = 0;
#pragma unroll 8
    for (int piece = is_long ? team : 0; piece < split.z; piece += is_long ? teams : 1)
        sum += partials[(size_t)(split.y + piece) * k + min(j, k - 1)];
    SCRATCH[THREAD] = sum;
    BARRIER();
    for (int other = 1; is_long && team == 0 && other < teams; other++)
        sum += SCRATCH[other * width + THREAD];
    if (j < k && (is_long ? team == 0 : number < count))
        y[dense_place(k, by_rows, y_rows, split.x, j)] = sum;
}

#endif
