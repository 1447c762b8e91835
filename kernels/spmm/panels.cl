/* SpMM on slices of panels; formats/panel_slices.h has the format.
 *
 * The 32 threads of a slice form teams, each of which multiplies one panel with a tile of X's
 * columns. A thread keeps its part of Y in registers. Where rows of X are made of whole vectors of
 * 16 bytes, it loads those; otherwise single numbers. */
#ifndef KM_COMPLEX

#define VECTOR_NUMBERS (16 / (int)sizeof(km_stored))
#define MOST_VECTORS 4
#define TALLEST 4
#define PANEL_DEPTH 4

#define PANEL_PARAMETERS                                                                           \
    int slice_count, int turns, int lane_bits, IN(int2) slices, IN(int) rows, IN(int) columns,     \
        IN(km_stored) values, OUT(real) partials, DENSE_PARAMETERS
#define PANEL_ARGUMENTS                                                                            \
    slice_count, turns, lane_bits, slices, rows, columns, values, partials, DENSE_ARGUMENTS

/* These are constants wherever a function that takes them is inlined. */
struct panel_shape {
    int height;
    int vectors; /* of a thread, in each row */
    int numbers; /* of a vector: VECTOR_NUMBERS, or 1 */
};

union stored_vector {
    uint4 bits;
    km_stored numbers[VECTOR_NUMBERS];
};

struct panel_sums {
    real numbers[TALLEST][MOST_VECTORS][VECTOR_NUMBERS];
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
    size_t row_step, vector_step;
    int vectors; /* that lie within k */
};

DEVICE union stored_vector load_x(struct panel_shape shape, struct x_places x, int column, int v)
{
    GLOBAL const km_stored *address = x.first + (size_t)column * x.row_step + v * x.vector_step;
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
DEVICE void add_steps(struct panel_shape shape, int steps, int teams, GLOBAL const int *columns,
                      GLOBAL const km_stored *values, struct x_places x, struct panel_sums *sums)
{
    int next[PANEL_DEPTH];
    UNROLL
    for (int j = 0; j < PANEL_DEPTH; j++)
        next[j] = j < steps ? stream_index(columns + j * teams) : -1;
    KM_DO_NOT_UNROLL
    for (; steps > 0; steps -= PANEL_DEPTH) {
        km_stored factors[PANEL_DEPTH][TALLEST];
        union stored_vector vectors[PANEL_DEPTH][MOST_VECTORS];
        UNROLL
        for (int j = 0; j < PANEL_DEPTH; j++) {
            UNROLL
            for (int i = 0; i < shape.height; i++)
                factors[j][i] = j < steps ? stream_value(values + j * teams * shape.height + i) : 0;
        }
        UNROLL
        for (int j = 0; j < PANEL_DEPTH; j++) {
            UNROLL
            for (int v = 0; v < shape.vectors; v++)
                vectors[j][v] = load_x(shape, x, next[j], v);
        }
        columns += PANEL_DEPTH * teams;
        values += PANEL_DEPTH * teams * shape.height;
        UNROLL
        for (int j = 0; j < PANEL_DEPTH; j++)
            next[j] = j + PANEL_DEPTH < steps ? stream_index(columns + j * teams) : -1;
        UNROLL
        for (int j = 0; j < PANEL_DEPTH; j++)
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
    for (int first = 0; first < shape.numbers; first += VECTOR_VALUES) {
        union {
            uint4 bits;
            real numbers[VECTOR_VALUES];
        } vector;
        UNROLL
        for (int n = 0; n < VECTOR_VALUES; n++)
            vector.numbers[n] = sums[first + n];
        stream_vector_out((GLOBAL uint4 *)(y + first), vector.bits);
    }
}

/* A group has `turns` slices for each 32 threads, and the second dimension counts the tiles. A
 * thread that lies beyond k reads column 0, and writes nothing. */
DEVICE void multiply_panels(struct panel_shape shape, PANEL_PARAMETERS)
{
    const int lanes = 1 << lane_bits, teams = 32 >> lane_bits, team = THREAD % 32 >> lane_bits,
              spacing = lanes * shape.numbers,
              first =
                  KM_GROUP_ID_Y * shape.vectors * spacing + (THREAD & (lanes - 1)) * shape.numbers;
    by_rows |= shape.numbers > 1;
    const struct x_places places = {x + dense_place(k, by_rows, x_rows, 0, first < k ? first : 0),
                                    dense_place(k, by_rows, x_rows, 1, 0),
                                    dense_place(k, by_rows, x_rows, 0, spacing),
                                    (k - first + spacing - 1) / spacing};
    const int start = GROUP_ID * turns * (THREADS / 32),
              end = min(start + turns * (THREADS / 32), slice_count);
    KM_DO_NOT_UNROLL
    for (int number = start + THREAD / 32; number < end; number += THREADS / 32) {
        const int2 slice = slices[number];
        const size_t slot = (size_t)slice.x * teams + team;
        int targets[TALLEST];
        struct panel_sums sums;
        UNROLL
        for (int i = 0; i < shape.height; i++)
            targets[i] = stream_index(rows + ((size_t)number * shape.height + i) * teams + team);
        EACH_SUM(shape, i, v, n)
        sums.numbers[i][v][n] = 0;
        add_steps(shape, slice.y >> 3, teams, columns + slot, values + slot * shape.height, places,
                  &sums);
#ifdef KM_PTX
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
}

#define DEFINE_PANELS(name, height, vectors, numbers)                                              \
    KERNEL(name, PANEL_PARAMETERS)                                                                 \
    {                                                                                              \
        const struct panel_shape shape = {height, vectors, numbers};                               \
        multiply_panels(shape, PANEL_ARGUMENTS);                                                   \
    }
#define DEFINE_HEIGHT(height)                                                                      \
    DEFINE_PANELS(panels_##height##_by_1, height, 1, VECTOR_NUMBERS)                               \
    DEFINE_PANELS(panels_##height##_by_2, height, 2, VECTOR_NUMBERS)                               \
    DEFINE_PANELS(panels_##height##_singly, height, MOST_VECTORS, 1)

DEFINE_HEIGHT(1)
DEFINE_HEIGHT(2)
DEFINE_HEIGHT(3)
DEFINE_HEIGHT(4)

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
