/* Shards, merging them, and the jobs for Slurm. scripts/check-slurm tries those on a real one. */
#include "sandbox.h"

SUITE(cluster);

static void write_config(const char *path)
{
    write_file(
        path,
        "inputs: {generate: dense, n: [3, 4, 5, 6, 7]}\nkernels: paced/k[12]\nvalues: [stored, "
        "random]\nrounds: 1\nmax_time: 0s\nroofline: false\nplugins: '" TEST_PLUGIN("paced") "'\n");
}

static void run_shards(void)
{
    write_config("c.yaml");
    shell_giving(0, "for i in 0 1 2; do kmeter run c.yaml --shard $i/3 -o s$i || exit; done");
}

Test(cluster, shards_split_whole_inputs_and_merge_into_the_whole_run)
{
    run_shards();
    cr_expect_str_eq(
        shell_giving(
            0, "for s in s?; do tail -n +2 $s/results.csv | cut -d, -f3 | sort -u; done | wc -l")
            .out,
        "5\n");
    shell_giving(0,
                 "sed -i 's/,default,[^,]*,/,default,node7,/' s1/results.csv; kmeter merge s2 s0 "
                 "s1 -o m && kmeter run c.yaml -o whole && kmeter compare whole m --threshold 1e9");
    const km_run *merged = read_run("m");
    size_t moved = 0;
    double samples = 0;
    KM_EACH(row, merged->rows) {
        moved += km_equal(row->host, "node7");
        samples += row->samples;
    }
    cr_expect(merged->rows.count == 20 && merged->record.complete &&
              moved == read_run("s1")->rows.count);
    cr_expect_eq((double)km_split(&arena, km_file_text(&arena, "m/samples.csv"), "\n").count,
                 samples + 1);
}

Test(cluster, the_split_goes_by_cost_and_not_by_what_the_machine_has)
{
    const char *command =
        "kmeter run dense:n=9000 dense:n=5000 dense:n=5001 dense:n=5002 -k cpu_openmp/csr -k "
        "opencl_spmv/ell --shard 0/2 --dry-run | cut -d' ' -f1 | grep : | sort -u";
    cr_expect_str_eq(shell_giving(0, "%s", command).out, "Disk:\nTime:\ndense:n=9000\n");
    cr_expect_str_eq(shell_giving(0, "OCL_ICD_VENDORS=/nowhere %s", command).out,
                     "Disk:\nTime:\ndense:n=9000\n");
    expect_in(shell_giving(2, "kmeter run dense:n=3 --shard 2/2").err, "from 0 to N-1");
}

Test(cluster, merge_names_missing_repeated_and_mismatched_shards)
{
    run_shards();
    expect_in(shell_giving(1, "kmeter merge s0 s2 -o part").err, "shard 1 of 3 is missing");
    cr_expect(!read_run("part")->record.complete);
    expect_in(shell_giving(2, "cp -r s1 again; kmeter merge s? again -o m").err,
              "shard 1 is repeated");
    expect_in(shell_giving(2, "kmeter run c.yaml --set rounds=2 --shard 1/3 -o other >&2; kmeter "
                              "merge s0 other s2 -o m")
                  .err,
              "different configs");
    expect_in(shell_giving(2, "kmeter merge s0 part -o m").err, "is no shard");
    expect_in(shell_giving(2, "kmeter run c.yaml --shard 0/3 --resume -o s1").err,
              "was run with --shard 1/3");
    expect_in(shell_giving(2, "kmeter merge s0 s1 s2 -o part").err, "overwritten");
    cr_expect(!km_exists("m"));
}

Test(cluster, twins_in_two_shards_are_kept_once_and_a_shard_may_be_empty)
{
    write_config("c.yaml");
    expect_in(
        shell_giving(0, "kmeter convert dense:n=3 a.mtx; cp a.mtx b.mtx; for i in 0 1 2; do kmeter "
                        "run c.yaml ?.mtx --shard $i/3 -o s$i || exit; done; kmeter merge s? -o m")
            .err,
        "4 cases were measured in more than one shard");
    cr_expect_eq(read_run("m")->rows.count, 4);
}

Test(cluster, the_scripts_of_submit_keep_names_as_text_and_end_in_a_merged_folder)
{
    write_config("a \"b\" $(touch x).yaml");
    write_file("bin/sbatch",
               "#!/bin/sh\necho \"$@\" >>\"$(dirname \"$0\")/calls\"\nfor script; do :; done\n"
               "case $script in *shard.sh) for i in 0 1; do SLURM_ARRAY_TASK_ID=$i bash "
               "\"$script\"; done;; *) bash \"$script\";; esac >/dev/null 2>&1\necho 'sbatch: a "
               "warning'; echo '41;cluster'\n");
    const char *command = "PATH=$PWD/bin:$PATH kmeter submit a*.yaml --shards 2 -o \"it's \\`touch "
                          "x\\`\" --set rounds=2";
    expect_in(shell_giving(2, "kmeter submit c.yaml --dry-run --time=1").err,
              "put those of sbatch after --");
    expect_in(shell_giving(0, "chmod +x bin/sbatch; %s --dry-run", command).out,
              "#SBATCH --array=0-1");
    cr_expect(!km_exists("bin/calls") && !km_exists("it's `touch x`"));
    for (int again = 0; again < 2; again++)
        expect_in(shell_giving(0, "%s -- -p gpu --array 0-1%%1", command).out,
                  "Job 41 runs 2 shards");
    const km_run *merged = read_run("it's `touch x`");
    cr_expect(merged->rows.count == 20 && merged->rows.items->rounds == 2 &&
              merged->record.complete && !km_exists("x"));
    expect_in(km_file_text(&arena, "bin/calls"), "\n-p gpu --parsable");
    expect_in(km_file_text(&arena, "bin/calls"), "--dependency=afterany:41");
    shell_giving(0, "%s -k 'paced/k[123]'", command);
    cr_expect_eq(read_run("it's `touch x`")->rows.count, 30);
    expect_in(shell_giving(2, "%s -k paced/k77", command).err, "no kernel matches");
}
