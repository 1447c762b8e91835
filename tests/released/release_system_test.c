/* What release 1.0.0 promised: its case ids, columns, flags and result folders. The files under
 * 1.0.0/ were written by that release, and never change. */
#include "sandbox.h"

#include <jansson.h>

SUITE(release);

#define RELEASE SOURCE_DIR "/tests/released/1.0.0"
#define RUN "KMETER_PLUGIN_PATH='" TEST_PLUGIN("paced") "' kmeter run "

static const char *const folders[] = {"finished", "interrupted", "merged",
                                      "carried",  "failures",    NULL};

static const char *first_line(const char *path)
{
    return km_split(&arena, km_file_text(&arena, path), "\r\n").items[0];
}

/* Copies a folder as if this machine had written it, since no other machine may resume it. */
static void adopt(const char *folder)
{
    shell_giving(
        0,
        "cp '" RELEASE "/m.mtx' . && cp -r '" RELEASE "/%s' r && "
        "sed -i '/^  \"machine\": {/,/^  }/d; /^  \"environments\": \\[/,/^  \\]/d' r/run.json && "
        "sed -i \"s/,node1,/,$(uname -n),/\" r/*.csv",
        folder);
}

/* True if `now` has every value of `then`, at the same place. */
static bool has_all_of(json_t *then, json_t *now)
{
    const char *key = NULL;
    json_t *value = NULL;
    size_t index = 0;
    bool found = json_typeof(then) == (now ? json_typeof(now) : JSON_NULL);
    if (json_is_number(then))
        return json_is_number(now) && json_number_value(then) == json_number_value(now);
    json_object_foreach(then, key, value)
        found &= has_all_of(value, json_object_get(now, key));
    json_array_foreach(then, index, value)
        found &= has_all_of(value, json_array_get(now, index));
    return json_is_string(then) ? json_equal(then, now) : found;
}

Test(release, every_case_keeps_its_id)
{
    shell_giving(0, "kmeter run '" RELEASE "/ids.yaml' -o r && "
                    "tail -n +2 r/results.csv | cut -d, -f1 | sort | diff - '" RELEASE "/ids.txt'");
}

Test(release, the_columns_keep_their_names_and_places)
{
    shell_giving(0, RUN "dense:n=2 -k 'paced/k[12]' -o r" BRIEFLY
                        " && kmeter compare r --by kernel --format csv >c.csv");
    cr_expect(
        km_starts_with(first_line("r/results.csv"), first_line(RELEASE "/finished/results.csv")));
    cr_expect(
        km_starts_with(first_line("r/samples.csv"), first_line(RELEASE "/finished/samples.csv")));
    cr_expect(km_starts_with(first_line("c.csv"), first_line(RELEASE "/compare-columns.csv")));
}

Test(release, every_command_keeps_its_flags)
{
    shell_giving(0, "while read -r command flag; do kmeter $command --help | grep -q -e \"$flag \" "
                    "|| { echo $command $flag; exit 1; }; done <'" RELEASE "/flags.txt'");
}

Test(release, every_folder_can_be_compared_and_reported)
{
    KM_EACH_LISTED(folder, folders) {
        const outcome compared = shell("kmeter compare '" RELEASE "/%s' --by environment", *folder);
        cr_expect(compared.status <= 1 && strstr(compared.out, "What differs"), "%s", compared.err);
    }
    shell_giving(0, "kmeter report '" RELEASE "'/*/ -o r.html");
}

Test(release, a_folder_that_is_read_and_written_loses_nothing)
{
    KM_EACH_LISTED(folder, folders) {
        const char *source = km_path(&arena, RELEASE, *folder);
        save_run(read_run(source), *folder);
        json_t *then = json_load_file(km_path(&arena, source, "run.json"), 0, NULL),
               *now = json_load_file(km_path(&arena, *folder, "run.json"), 0, NULL);
        cr_expect(then && has_all_of(then, now), "%s", *folder);
        json_decref(then);
        json_decref(now);
        expect_rows_kept(source, *folder);
    }
}

Test(release, a_finished_folder_has_nothing_left_to_measure)
{
    adopt("finished");
    shell_giving(0, RUN "-o r --resume");
    const km_run *then = read_run(RELEASE "/finished"), *now = read_run("r");
    cr_assert(now->record.complete && now->rows.count == then->rows.count);
    for (size_t i = 0; i < now->rows.count; i++)
        cr_expect_str_eq(now->rows.items[i].round_times_us, then->rows.items[i].round_times_us);
}

Test(release, an_interrupted_folder_resumes_and_keeps_its_rounds)
{
    adopt("interrupted");
    shell_giving(0, RUN "-o r --resume");
    const km_run *then = read_run(RELEASE "/interrupted"), *now = read_run("r");
    size_t kept = 0;
    cr_assert(!then->record.complete && now->record.complete && now->rows.count == 8);
    KM_EACH(row, now->rows) {
        cr_expect(row->status == KM_OK && row->rounds == 3);
        KM_EACH(old, then->rows)
            kept += km_equal(old->case_id, row->case_id) &&
                    km_equal(old->environment, row->environment) &&
                    km_starts_with(row->round_times_us, old->round_times_us);
    }
    cr_expect(kept && kept == then->rows.count);
}

Test(release, shards_are_dealt_as_they_were)
{
    shell_giving(0, RUN "'" RELEASE "/c.yaml' --set roofline=false --shard 0/2 -o r");
    expect_in(km_file_text(&arena, "r/run.json"),
              "\"split\": \"bf335e42ac8b875bf8ba3689d8063f9c\"");
}
