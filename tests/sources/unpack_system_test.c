/* Compressed files and archives. */
#include "sandbox.h"

SUITE(unpack);

static const char *const packers[] = {"cmake -E tar czf", "cmake -E tar cjf", "cmake -E tar cJf",
                                      "cmake -E tar cf", NULL};

static void write_collection_entry(void)
{
    shell_giving(0, "mkdir m && kmeter convert band:rows=2000,width=50 m/m.mtx && kmeter convert "
                    "dense:n=2 m/m_b.mtx && cp m/m_b.mtx m/m_coord.mtx");
}

Test(unpack, compression_is_recognised_by_content)
{
    write_collection_entry();
    shell_giving(0, "for packer in gzip bzip2 xz zstd; do $packer -c m/m.mtx >packed.mtx && kmeter "
                    "convert packed.mtx - | cmp - m/m.mtx || exit 1; done");
    shell_giving(0, "{ head -n 9 m/m.mtx | gzip; tail -n +10 m/m.mtx | gzip; } >two.gz && kmeter "
                    "convert two.gz - | cmp - m/m.mtx");
}

Test(unpack, an_archive_gives_its_matrix_and_not_a_companion)
{
    write_collection_entry();
    KM_EACH_LISTED(packer, packers)
        shell_giving(0,
                     "%s a m/m_b.mtx m/m.mtx m/m_coord.mtx && kmeter convert a - | cmp - m/m.mtx",
                     *packer);
    shell_giving(0, "(cd m && cmake -E tar cf ../a --format=zip m_b.mtx m.mtx) && kmeter convert a "
                    "- | cmp - m/m.mtx");
}

Test(unpack, an_archive_of_several_matrices_is_refused)
{
    expect_in(shell_giving(2, "kmeter convert dense:n=2 a.mtx; cp a.mtx b.mtx; tar czf both.tgz "
                              "a.mtx b.mtx; kmeter info both.tgz")
                  .err,
              "several matrices");
}

Test(unpack, a_cut_off_file_is_refused)
{
    write_collection_entry();
    KM_EACH_LISTED(packer, packers)
        expect_in(
            shell_giving(2, "%s a m/m.mtx && head -c 200000 a >cut && kmeter info cut", *packer)
                .err,
            "cut short");
}

Test(unpack, a_gzip_file_with_a_wrong_checksum_is_refused)
{
    write_collection_entry();
    expect_in(shell_giving(2, "gzip -c m/m.mtx | head -c -8 >bad.gz && printf 12345678 >>bad.gz && "
                              "kmeter info bad.gz")
                  .err,
              "damaged");
}
