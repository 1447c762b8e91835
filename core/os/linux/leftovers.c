/* This process's threads and children, on Linux. */
#include "os/leftovers.h"

#include "os/linux/proc.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

void km_adopt_orphans(void)
{
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
}

km_activity km_activity_now(void)
{
    siginfo_t info = {0};
    km_activity activity = {.has_children =
                                waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0};
    DIR *folder = opendir("/proc/self/task");
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char path[sizeof entry->d_name + 32], text[KM_PROC_TEXT_BYTES];
        if (*entry->d_name == '.')
            continue;
        (void)snprintf(path, sizeof path, "/proc/self/task/%s/status", entry->d_name);
        activity.threads++;
        activity.running_threads += *km_proc_field(path, "State", text) == 'R';
    }
    if (folder)
        (void)closedir(folder);
    return activity;
}
