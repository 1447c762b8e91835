/* Signals that ask this process to stop. */
#include "base/interrupt.h"

#include "base/memory.h"

#include <signal.h>
#include <sys/time.h>

static volatile sig_atomic_t interrupt_signal;

static void note_interrupt(int signal_number)
{
    interrupt_signal = signal_number;
}

void km_catch_interrupts(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    (void)sigaction(SIGINT, &action, NULL);
    (void)sigaction(SIGTERM, &action, NULL);
    (void)signal(SIGXFSZ, SIG_IGN);
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) /* as under nohup */
        (void)sigaction(SIGHUP, &action, NULL);
}

void km_interrupt_after(double seconds)
{
    const long long microseconds = (long long)KM_MIN(KM_MAX(1e6 * seconds, 1), 1e15);
    (void)sigaction(
        SIGALRM, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART}, NULL);
    (void)setitimer(
        ITIMER_REAL,
        &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}}, NULL);
}

int km_interrupt(void)
{
    return interrupt_signal;
}
