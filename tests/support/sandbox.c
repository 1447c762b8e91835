/* A folder of its own for each test, and the means to run kmeter in it. */
#include "sandbox.h"

#include "os/files.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

km_arena arena;
km_error error;

static char sandbox[] = "/tmp/kmeter-test-XXXXXX";
static KM_LIST(km_run *) runs;

void enter_sandbox(void)
{
    cr_assert(mkdtemp(sandbox) && chdir(sandbox) == 0);
    cr_assert_eq(setenv("PATH", km_format(&arena, BUILD_DIR ":%s", getenv("PATH")), 1), 0);
    cr_assert_eq(setenv("KMETER_CACHE", km_path(&arena, sandbox, ".cache"), 1), 0);
    cr_assert_eq(setenv("KMETER_COLLECTION_URL", km_format(&arena, "file://%s/site", sandbox), 1),
                 0);
    cr_assert_eq(setenv("OMP_WAIT_POLICY", "passive", 1), 0); /* tests share the cores */
    cr_assert_eq(unsetenv("KMETER_PLUGIN_PATH"), 0);
}

static int run_shell(const char *command)
{
    const int status = system(command); // NOLINT(cert-env33-c): tests are written as users type
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool remove_entry(void *context, const char *path, const km_file_info *info)
{
    (void)context, (void)info;
    if (!km_equal(path, sandbox))
        (void)chmod(km_path_folder(&arena, path), 0700); /* a test may have made it read-only */
    (void)remove(path);
    return true;
}

void leave_sandbox(void)
{
    KM_EACH(run, runs)
        km_run_free(*run);
    km_os_walk(sandbox, remove_entry, NULL);
    km_arena_free(&arena);
}

void write_file(const char *path, const char *text)
{
    assert_ok(km_make_folders(km_path_folder(&arena, path), &error));
    FILE *file = fopen(path, "we");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static outcome capture(const char *command)
{
    const int status = run_shell(km_format(&arena, "(%s\n) >.out 2>.err", command));
    return (outcome){status, km_file_text(&arena, ".out"), km_file_text(&arena, ".err")};
}

outcome shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = km_vformat(&arena, format, arguments);
    va_end(arguments);
    return capture(command);
}

outcome shell_giving(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = km_vformat(&arena, format, arguments);
    va_end(arguments);
    const outcome result = capture(command);
    cr_assert_eq(result.status, status, "%s\nexited with %d:\n%s%s", command, result.status,
                 result.out, result.err);
    return result;
}

km_run *read_run(const char *folder)
{
    km_run *run = KM_NEW(&arena, km_run, 1);
    KM_APPEND(&arena, runs, run);
    assert_ok(km_run_read(folder, run, &error));
    return run;
}

km_row *row_of(const km_run *run, const char *kernel)
{
    KM_EACH(row, run->rows)
        if (km_equal(row->kernel, kernel))
            return row;
    cr_assert_fail("no row has the kernel %s", kernel);
    abort();
}

int count_right_rows(const km_run *run)
{
    int right = 0;
    KM_EACH(row, run->rows) {
        cr_expect(row->status == KM_OK || row->status == KM_UNAVAILABLE, "%s %s on %s: %s",
                  km_kernel_label(&arena, &row->at), km_setting_label(&arena, &row->at), row->input,
                  row->reason);
        right += row->status == KM_OK;
    }
    return right;
}

void save_run(const km_run *run, const char *folder)
{
    assert_ok(km_run_write(run, folder, &error));
}

static km_strings result_lines(const char *folder)
{
    return km_split(&arena, km_file_text(&arena, km_path(&arena, folder, KM_RESULTS_FILE)), "\r\n");
}

void expect_rows_kept(const char *folder, const char *copy)
{
    const km_strings then = result_lines(folder), now = result_lines(copy);
    cr_assert(then.count && now.count >= then.count, "%s", folder);
    for (size_t i = 0; i < then.count; i++)
        cr_expect(km_starts_with(now.items[i], then.items[i]), "%s", then.items[i]);
}

void set_rounds(km_row *row, double time_us, double noise)
{
    row->round_best = row->round_control_us = row->round_exchange_us = "";
    km_numbers rounds = {0};
    for (int step = -2; step <= 2; step++)
        KM_APPEND(&arena, rounds, time_us * (1 + noise * step / 2));
    row->time_us = time_us;
    row->rounds = (double)rounds.count;
    row->round_times_us = km_numbers_text(&arena, rounds);
    row->round_setup_ms = "1 1 1 1 1";
}
