/* Random graphs, written in each format by the plain writers below, come back as they were. */
#include "sandbox.h"

#include "sources/matlab.h"
#include "sources/matrix_file.h"
#include "sources/triplets.h"
#include <kmeter/random.h>

#include <stdlib.h>

SUITE(round_trip);

#define EACH_ENTRY(m, row, k)                                                                      \
    for (int row = 0; row < m->rows; row++)                                                        \
        for (int64_t k = m->row_offsets[row]; k < m->row_offsets[row + 1]; k++)

static void write_edges(FILE *file, const km_matrix *m)
{
    (void)fputs("# edges\n", file);
    EACH_ENTRY(m, row, k)
        (void)fprintf(file, "%d\t%d\t%g\n", m->columns[k], row, m->values[k]);
}

static void write_dimacs(FILE *file, const km_matrix *m)
{
    (void)fprintf(file, "p edge %d %d\n", (int)m->rows, (int)m->nnz / 2);
    EACH_ENTRY(m, row, k)
        if (row < m->columns[k])
            (void)fprintf(file, "e %d %d %g\n", row + 1, m->columns[k] + 1, m->values[k]);
}

static void write_metis(FILE *file, const km_matrix *m)
{
    (void)fprintf(file, "%d %d 011\n", (int)m->rows, (int)m->nnz / 2);
    for (int row = 0; row < m->rows; row++) {
        (void)fputs(row % 50 ? "7" : "% 1 2\n7", file);
        for (int64_t k = m->row_offsets[row + 1]; k-- > m->row_offsets[row];)
            (void)fprintf(file, " %d %g", m->columns[k] + 1, m->values[k]);
        (void)fputs("\n", file);
    }
}

static void write_smtx(FILE *file, const km_matrix *m)
{
    (void)fprintf(file, "%d, %d, %d\n", (int)m->rows, (int)m->cols, (int)m->nnz);
    for (int row = 0; row <= m->rows; row++)
        (void)fprintf(file, row < m->rows ? "%d " : "%d\n", (int)m->row_offsets[row]);
    EACH_ENTRY(m, row, k)
        (void)fprintf(file, "%d ", m->columns[k]);
}

/* A negative width is big-endian. */
static void put(FILE *file, int64_t number, int width)
{
    for (int i = 0; i < abs(width); i++)
        (void)putc((int)((uint64_t)number >> 8 * (width < 0 ? -width - 1 - i : i) & 0xff), file);
}

static void put_value(FILE *file, double value, int width)
{
    int64_t bits = 0;
    int32_t half = 0;
    memcpy(&bits, &value, sizeof bits);
    memcpy(&half, &(float){(float)value}, sizeof half);
    put(file, abs(width) == 8 ? bits : half, width);
}

static void write_ginkgo(FILE *file, const km_matrix *m)
{
    const int64_t sizes[] = {m->rows, m->cols, m->nnz};
    (void)fputs("GINKGOCL", file);
    for (int i = 0; i < 3; i++)
        put(file, sizes[i], 8);
    EACH_ENTRY(m, row, k) {
        put(file, m->columns[k], 8);
        put(file, row, 8);
        put_value(file, m->values[k], 4);
        put_value(file, 9 - m->values[k], 4);
    }
}

/* With 64-bit indices and complex values. */
static void write_petsc(FILE *file, const km_matrix *m)
{
    const int64_t header[] = {1211216, m->rows, m->cols, m->nnz};
    for (int i = 0; i < 4; i++)
        put(file, header[i], -8);
    for (int row = 0; row < m->rows; row++)
        put(file, m->row_offsets[row + 1] - m->row_offsets[row], -8);
    EACH_ENTRY(m, row, k)
        put(file, m->columns[k], -8);
    for (int64_t k = 0; k < 2 * m->nnz; k++)
        put_value(file, k % 2 ? 9 - m->values[k / 2] : m->values[k / 2], -8);
}

/* Big-endian. The rows of a symmetric matrix are its columns. */
static void write_matlab(FILE *file, const km_matrix *m)
{
    const int64_t offset_bytes = 4 * (m->cols + 1), padding = offset_bytes % 8;
    const int64_t start[] = {14,      64 + 12 * m->nnz + offset_bytes + padding,
                             6,       8,
                             5,       m->nnz,
                             5,       8,
                             m->rows, m->cols,
                             0x10001, 'A' << 24,
                             5,       4 * m->nnz};
    (void)fprintf(file, "%-116s", "MATLAB 5.0 MAT-file");
    put(file, 0, 8);
    put(file, 0x01004d49, -4);
    for (size_t i = 0; i < KM_COUNT(start); i++)
        put(file, start[i], -4);
    EACH_ENTRY(m, row, k)
        put(file, m->columns[k], -4);
    put(file, (int64_t)5 << 32 | offset_bytes, -8);
    for (int row = 0; row <= m->rows; row++)
        put(file, m->row_offsets[row], -4);
    put(file, 0, (int)padding);
    put(file, (int64_t)9 << 32 | 8 * m->nnz, -8);
    EACH_ENTRY(m, row, k)
        put_value(file, m->values[k], -8);
}

static void write_npz(FILE *file, const km_matrix *m)
{
    assert_ok(km_npz_write(file, m, &error));
}

/* It has no loops, and its last vertex has an edge. The large one spans many threads' pieces. */
static km_matrix random_graph(uint64_t seed)
{
    km_random random = {seed};
    const uint32_t vertices = seed ? 2 + km_random_below(&random, 90) : 9000;
    const int64_t edges = seed ? 1 + km_random_below(&random, 200) : 70000;
    km_triplets triplets = {vertices, vertices, KM_SYMMETRIC};
    km_segment all = {KM_NEW(&arena, km_triplet, (size_t)edges), edges};
    km_matrix graph;
    KM_EACH(edge, all) {
        const uint32_t row =
            edge == all.items ? vertices - 1 : 1 + km_random_below(&random, vertices - 1);
        *edge = (km_triplet){(int32_t)row, (int32_t)km_random_below(&random, row),
                             0.25 * km_random_below(&random, 99)};
    }
    KM_APPEND(&arena, triplets.segments, all);
    assert_ok(km_triplets_assemble(&triplets, &graph, &error));
    return graph;
}

static void check_format(void (*write)(FILE *, const km_matrix *))
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        km_matrix graph = random_graph(seed), back;
        char *bytes = NULL;
        size_t length = 0;
        FILE *file = open_memstream(&bytes, &length);
        write(file, &graph);
        cr_assert_eq(fclose(file), 0);
        assert_ok(km_matrix_parse("f", (km_mapping){bytes, length}, &back, &error));
        bool same = back.rows == graph.rows && back.cols == graph.cols && back.nnz == graph.nnz &&
                    !memcmp(back.row_offsets, graph.row_offsets, 8 * (size_t)graph.rows);
        for (int64_t k = 0; same && k < graph.nnz; k++)
            same = back.columns[k] == graph.columns[k] &&
                   back.values[k] == (write == write_smtx ? 1 : graph.values[k]);
        if (write == write_ginkgo || write == write_petsc)
            for (int64_t k = 0; same && k < graph.nnz; k++)
                same = back.imaginary && back.imaginary[k] == 9 - graph.values[k];
        cr_expect(same, "seed %d of the format that starts '%.8s'", (int)seed, bytes);
        km_matrix_free(&back);
        if (write != write_edges) /* which has no size to fall short of */
            cr_expect_eq(
                km_matrix_parse("f.graph", (km_mapping){bytes, length * 2 / 3}, &back, &error),
                KM_BAD_INPUT, "seed %d of '%.8s'", (int)seed, bytes);
        km_matrix_free(&back);
        km_matrix_free(&graph);
        free(bytes);
    }
}

Test(round_trip, text_formats)
{
    check_format(write_edges);
    check_format(write_dimacs);
    check_format(write_metis);
    check_format(write_smtx);
}

Test(round_trip, binary_formats)
{
    check_format(write_ginkgo);
    check_format(write_petsc);
    check_format(write_npz);
}

Test(round_trip, matlab)
{
    if (km_matio.load(&error) != KM_OK)
        cr_skip_test("%s", error.message);
    check_format(write_matlab);
}
