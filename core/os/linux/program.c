/* Runs another program to its end, on Linux. */
#include "os/program.h"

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

int km_os_run_program(const char *folder, const char *const *arguments, km_output_fn output,
                      void *context, bool *succeeded)
{
    int ends[2], wait_status = 0;
    char bytes[1 << 15];
    pid_t id = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    const int cause = spawn(folder, arguments, ends[1], &id);
    (void)close(ends[1]);
    for (ssize_t got; (got = read(ends[0], bytes, sizeof bytes)) > 0;)
        output(context, bytes, (size_t)got);
    (void)close(ends[0]);
    *succeeded = !cause && waitpid(id, &wait_status, 0) == id && WIFEXITED(wait_status) &&
                 !WEXITSTATUS(wait_status);
    return cause;
}
