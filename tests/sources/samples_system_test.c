/* Binary files that scipy, h5py, Octave and PETSc wrote. All but dense.mat hold the same matrix,
 * which the complex ones have times 1 + 2i or 1 + i. */
#include "understood.h"

#include "sources/matlab.h"

#include <stdlib.h>

SUITE(samples);

#define SAMPLES SOURCE_DIR "/tests/sources/samples"
static const char matrix[] = "6x4 1,1=1 1,2=2 2,1=3 2,2=4 5,3=5 5,4=-6 6,3=7 6,4=8";
static const char complex_matrix[] =
    "6x4 1,1=1+2i 1,2=2+4i 2,1=3+6i 2,2=4+8i 5,3=5+10i 5,4=-6-12i 6,3=7+14i 6,4=8+16i";
static const char version_6_matrix[] =
    "6x4 1,1=1+1i 1,2=2+2i 2,1=3+3i 2,2=4+4i 5,3=5+5i 5,4=-6-6i 6,3=7+7i 6,4=8+8i";

static void need_matlab(void)
{
    if (km_matio.load(&error) != KM_OK || km_hdf5.load(&error) != KM_OK)
        cr_skip_test("%s", error.message);
}

static km_mapping bytes_of(const char *path)
{
    char *bytes = NULL;
    size_t length = 0;
    assert_ok(km_file_read(&arena, path, 1 << 20, &bytes, &length, &error));
    return (km_mapping){bytes, length};
}

/* A damaged file never gives another matrix: it is refused by its name, or the damage was idle. */
static void check_samples(const char *pattern, const char *whole, bool has_checksums)
{
    const km_strings paths = km_glob(&arena, SAMPLES, pattern);
    cr_assert(paths.count);
    KM_EACH(path, paths) {
        const km_mapping file = bytes_of(*path);
        cr_expect(km_starts_with(understood_as("f", file), whole), "%s: %s", *path, error.message);
        for (size_t i = 0; i < file.length; i += 13) {
            const char *cut = understood_as("f", (km_mapping){file.bytes, i});
            cr_expect(km_starts_with(cut, "f:") || km_starts_with(cut, whole), "%s cut at %zu: %s",
                      *path, i, cut);
            ((char *)file.bytes)[i] ^= 4;
            const char *flipped = understood_as("f", file);
            cr_expect(!has_checksums || km_starts_with(flipped, "f:") ||
                          km_starts_with(flipped, whole),
                      "%s changed at %zu: %s", *path, i, flipped);
            ((char *)file.bytes)[i] ^= 4;
        }
    }
}

Test(samples, scipys_layouts_are_read_and_damage_is_refused)
{
    static const char *const real[] = {"bsr*.npz", "coords*.npz", "cs*.npz", "dia.npz", NULL};
    KM_EACH_LISTED(pattern, real)
        check_samples(*pattern, matrix, true);
    check_samples("coo_complex.npz", complex_matrix, true);
}

/* NumPy puts a member's checksum before it, and kmeter after it. */
Test(samples, a_changed_value_in_an_uncompressed_npz_is_refused)
{
    shell_giving(0, "cp '" SAMPLES "/csc_int64_f32.npz' a.npz && kmeter convert a.npz b.npz");
    const km_mapping files[] = {bytes_of("a.npz"), bytes_of("b.npz")};
    char *values[] = {memmem(files[0].bytes, files[0].length, &(float){-6}, sizeof(float)),
                      memmem(files[1].bytes, files[1].length, &(double){-6}, sizeof(double))};
    for (size_t i = 0; i < KM_COUNT(files); i++) {
        cr_expect_str_eq(understood_as("f", files[i]), matrix);
        *values[i] ^= 1;
        expect_in(understood_as("f", files[i]), "f: 'data.npy' is damaged (ZIP bad CRC");
    }
}

Test(samples, so_are_matlabs_versions)
{
    need_matlab();
    check_samples("[ot]*.mat", matrix, true);
    check_samples("scipy*.mat", version_6_matrix, false);
    shell_giving(0, "xz -dc '" SAMPLES "/complex_v73.mat.xz' >c.mat");
    cr_expect_str_eq(understood_as("f", bytes_of("c.mat")), complex_matrix);
    shell_giving(0, "xz -dc '" SAMPLES "'/h5py*.xz >m.mat && head -c 3000 m.mat >cut.mat");
    cr_expect_str_eq(understood_as("f", bytes_of("m.mat")), matrix);
    expect_in(shell_giving(0, "kmeter convert m.mat -").out, "\n5 4 -6\n");
    expect_in(shell_giving(2, "kmeter info cut.mat").err, "cut.mat: byte 512: HDF5 finds no whole");
}

Test(samples, and_petscs_matrix_among_its_vectors)
{
    const km_mapping file = bytes_of(SAMPLES "/between_vectors.petsc");
    cr_expect_str_eq(understood_as("f", file), matrix);
    expect_in(understood_as("f", (km_mapping){file.bytes, 40}), "a vector, not a matrix");
    expect_in(understood_as("f", (km_mapping){file.bytes, 170}),
              "f: byte 40: the matrix here should end at byte 176, past the end of the file");
}

Test(samples, a_matlab_file_says_which_of_its_variables_it_gives)
{
    need_matlab();
    expect_in(understood_as("f", bytes_of(SAMPLES "/two_matrices.mat")), "A is read, and not B");
    expect_in(shell_giving(2, "kmeter info '" SAMPLES "/dense.mat'").err,
              "none of its variables (x) is a sparse matrix");
    expect_in(
        shell_giving(0, "cp '" SAMPLES "'/dense.mat '" SAMPLES "'/csr.npz .; kmeter info .").err,
        "left out dense.mat");
}

Test(samples, compression_works_for_binary_files)
{
    need_matlab();
    shell_giving(0,
                 "cp '" SAMPLES "'/* .; kmeter convert csr.npz m.mtx; for file in csr.npz oct*.mat "
                 "*.petsc; do gzip -k $file; tar cJf a $file; for packed in $file.gz a; do "
                 "kmeter convert $packed - | cmp - m.mtx || exit 1; done; done");
}

Test(samples, scipy_reads_what_convert_writes)
{
    skip_if_sanitized("scipy is slow to start");
    if (shell("python3 -c 'import scipy'").status)
        cr_skip_test("scipy is not here");
    shell_giving(
        0, "kmeter convert '" SAMPLES "/dia.npz' m.npz && python3 -c 'import sys, scipy.sparse "
           "as s; sys.exit((s.load_npz(\"m.npz\") != s.load_npz(sys.argv[1])).nnz)' '" SAMPLES
           "/csr.npz'");
}
