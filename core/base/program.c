/* Other programs: running one to its end, and writing a command for a shell. */
#include "base/program.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static int spawn(const char *folder, const char *const *arguments, int output, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    (void)posix_spawn_file_actions_init(&actions);
    (void)posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    (void)posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    (void)posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    (void)posix_spawn_file_actions_addchdir_np(&actions, folder);
    const int cause =
        posix_spawnp(id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    (void)posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static const char *read_all(km_arena *arena, int descriptor)
{
    km_strings parts = {0};
    char bytes[1 << 15];
    for (ssize_t got; (got = read(descriptor, bytes, sizeof bytes)) > 0;)
        KM_APPEND(arena, parts, km_copy_n(arena, bytes, (size_t)got));
    return km_join(arena, parts, "");
}

km_status km_run_program(km_arena *arena, const char *folder, const char *const *arguments,
                         const char **printed, km_error *error)
{
    int output[2], wait_status = 0;
    pid_t id = 0;
    if (pipe2(output, O_CLOEXEC) != 0)
        return KM_FAIL_ERRNO(error, "run", arguments[0]);
    const int cause = spawn(folder, arguments, output[1], &id);
    (void)close(output[1]);
    *printed = read_all(arena, output[0]);
    (void)close(output[0]);
    if (cause)
        return KM_FAIL(error, cause == ENOENT ? KM_UNAVAILABLE : KM_ERROR, "cannot run %s: %s",
                       arguments[0], strerror(cause));
    if (waitpid(id, &wait_status, 0) == id && WIFEXITED(wait_status) && !WEXITSTATUS(wait_status))
        return KM_OK;
    return KM_FAIL(error, KM_ERROR, "%s failed: %.900s", arguments[0],
                   km_join(arena, km_split(arena, *printed, "\r\n"), "; "));
}

const char *km_shell_word(km_arena *arena, const char *text)
{
    const char *at = text;
    while (isalnum((unsigned char)*at) || (*at && strchr("_-+=.,:/@%", *at)))
        at++;
    if (*text && !*at)
        return text;
    char *word = KM_NEW(arena, char, 4 * strlen(text) + 3), *end = word;
    for (*end++ = '\''; *text; text++)
        end = *text == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, text, 1);
    *end = '\'';
    return word;
}

const char *km_shell_command(km_arena *arena, km_strings words)
{
    km_strings quoted = {0};
    KM_EACH(word, words)
        KM_APPEND(arena, quoted, km_shell_word(arena, *word));
    return km_join(arena, quoted, " ");
}
