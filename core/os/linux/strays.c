/* Finds marked processes in /proc, and kills them. */
#include "os/linux/strays.h"

#include "os/clock.h"
#include "os/leftovers.h"
#include "os/linux/proc.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MARK_BYTES = 96, ALL_IDS = (1 << 22) - 1, MOST_SWEEPS = 100, USUAL_DESCRIPTORS = 1024 };

#define MARK_NAME "KMETER_WORKER"

/* Sets this process apart from an earlier one with its id. */
static unsigned long long birth_ns;
static int janitor = -1;

/* Without a child, the start that the marks of all children share. */
static const char *mark_of(pid_t parent, pid_t child, char mark[MARK_BYTES])
{
    const int length = snprintf(mark, MARK_BYTES, MARK_NAME "=%d.%llu.", parent, birth_ns);
    if (child)
        (void)snprintf(mark + length, (size_t)(MARK_BYTES - length), "%d.", child);
    return mark;
}

void km_mark_descendants(pid_t parent)
{
    char mark[MARK_BYTES];
    (void)setenv(MARK_NAME, mark_of(parent, getpid(), mark) + sizeof MARK_NAME, 1);
}

static bool is_marked(pid_t id, const char *mark)
{
    char path[64], *variable = NULL;
    bool found = false;
    (void)snprintf(path, sizeof path, "/proc/%d/environ", id);
    FILE *file = fopen(path, "re");
    for (size_t room = 0; file && !found && getdelim(&variable, &room, '\0', file) > 0;)
        found = strncmp(variable, mark, strlen(mark)) == 0;
    free(variable);
    if (file)
        (void)fclose(file);
    return found;
}

/* Looks at the `span` ids from `first` on, which may wrap round. Returns how many it killed. */
static int sweep(const char *mark, pid_t first, pid_t span)
{
    DIR *folder = opendir("/proc");
    int killed = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id <= 0 || ((id - first) & ALL_IDS) > span || !is_marked(id, mark) ||
            kill(id, SIGKILL) != 0)
            continue;
        (void)waitpid(id, NULL, 0); /* if this process has adopted it */
        killed++;
    }
    if (folder)
        (void)closedir(folder);
    return killed;
}

/* A process may start another while it is being found, and takes a moment to go. */
static void sweep_until_clean(const char *mark)
{
    for (int i = 0; i < MOST_SWEEPS && sweep(mark, 0, ALL_IDS); i++)
        km_sleep(1e-3);
}

/* Most children leave nothing, so the first look is only at the processes that are younger. */
void km_kill_strays(pid_t child)
{
    char mark[MARK_BYTES], text[KM_PROC_TEXT_BYTES];
    const char *newest = strrchr(km_proc_field("/proc/loadavg", "", text), ' ');
    const pid_t span = ((pid_t)strtol(newest ? newest : "0", NULL, 10) - child) & ALL_IDS;
    if (sweep(mark_of(getpid(), child, mark), child, span))
        sweep_until_clean(mark);
}

static void await_other_end(int socket)
{
    for (char byte; read(socket, &byte, 1) < 0 && errno == EINTR;)
        continue;
}

/* It leaves the terminal's session, and holds no lock or pipe that someone else waits for. */
static _Noreturn void become_janitor(pid_t parent, int socket)
{
    char mark[MARK_BYTES];
    (void)setsid();
    (void)prctl(PR_SET_NAME, "km-janitor");
    for (int descriptor = 0; descriptor < USUAL_DESCRIPTORS; descriptor++)
        if (descriptor != socket)
            (void)close(descriptor);
    await_other_end(socket);
    sweep_until_clean(mark_of(parent, 0, mark));
    _exit(0);
}

static void dismiss_janitor(void)
{
    (void)shutdown(janitor, SHUT_WR);
    await_other_end(janitor);
}

/* It is no child of this process, so that whoever kills all of those spares it. */
void km_start_janitor(void)
{
    const pid_t parent = getpid();
    int sockets[2];
    if (janitor >= 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return;
    birth_ns = km_now_ns();
    const pid_t middle = fork();
    if (middle == 0) {
        (void)close(sockets[0]);
        if (fork() == 0)
            become_janitor(parent, sockets[1]);
        _exit(0);
    }
    (void)close(sockets[1]);
    if (middle > 0)
        (void)waitpid(middle, NULL, 0);
    janitor = sockets[0];
    km_adopt_orphans();
    (void)atexit(dismiss_janitor);
}
