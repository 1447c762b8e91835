/* A folder of its own for each test, and the means to run kmeter in it. */
#pragma once

#include "base/error.h"
#include "base/file.h"
#include "base/glob.h"
#include "base/text.h"
#include "results/folder.h"

#include <criterion/criterion.h>

#define SUITE(name) TestSuite(name, .init = enter_sandbox, .fini = leave_sandbox, .timeout = 400)
#define TEST_PLUGIN(name) BUILD_DIR "/tests/plugins/" name
#define SHARED_DATA SOURCE_DIR "/../shared/data"
#define BANNER(rest) "%%MatrixMarket matrix " rest "\n"
/* Settings that make a campaign as short as can be. */
#define BRIEFLY " --set rounds=1 --set max_time=0s --set roofline=false"

#define expect_in(text, part) cr_expect(strstr(text, part), "'%s' is not in:\n%s", part, text)
#define expect_not_in(text, part) cr_expect(!strstr(text, part), "'%s' is in:\n%s", part, text)
#define assert_ok(call) cr_assert_eq(call, KM_OK, "%s", error.message)

#ifdef __SANITIZE_ADDRESS__
enum { SANITIZED = 1 };
#else
enum { SANITIZED = 0 };
#endif
#define skip_if_sanitized(reason)                                                                  \
    do {                                                                                           \
        if (SANITIZED)                                                                             \
            cr_skip_test(reason);                                                                  \
    } while (0)

/* These last as long as the test. */
extern km_arena arena;
extern km_error error;

void enter_sandbox(void);
void leave_sandbox(void);
void write_file(const char *path, const char *text);

typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

/* Runs a shell command, with this build's kmeter on the PATH. */
KM_PRINTF(1) outcome shell(const char *format, ...);
/* The same, and ends the test unless it exits with `status`. */
KM_PRINTF(2) outcome shell_giving(int status, const char *format, ...);

/* A result folder, freed with the sandbox. */
km_run *read_run(const char *folder);
/* The first row of that kernel, or the test ends. */
km_row *row_of(const km_run *run, const char *kernel);
/* Expects each row to be `ok`, or `unavailable` on this machine. Returns how many are `ok`. */
int count_right_rows(const km_run *run);
/* Writes a run that was read, and perhaps changed, to a new folder. */
void save_run(const km_run *run, const char *folder);
/* Each line of the first folder's results.csv starts the same line of the copy's. */
void expect_rows_kept(const char *folder, const char *copy);
/* Gives a row five rounds round `time_us`, at most `noise` apart from it as a share. */
void set_rounds(km_row *row, double time_us, double noise);
