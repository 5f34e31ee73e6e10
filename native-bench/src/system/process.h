/* Child processes, so that whatever kills a probe does not end the run. */
#ifndef SYSCOST_PROCESS_H
#define SYSCOST_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

struct outcome {
    enum { PROCESS_EXITED, PROCESS_KILLED, PROCESS_NOT_STARTED } ending;
    int code; /* the exit status, the signal, or errno */
};

/* Call this first. A call that seccomp traps, a broken pipe and a file size limit then give an
 * error instead of a signal, and we can wait for our children. */
void process_tame_signals(void);

/* From now on process_fork fails without trying. For filters that kill whoever tries. */
void process_forbid_children(void);

/* Like fork, but the child dies with its parent, and by any signal, leaving no core file. */
pid_t process_fork(void);

/* Runs `work` in a child, whose exit status it returns. */
struct outcome process_run(int (*work)(void *), void *argument);

/* False if a child that tried `work` was killed for it. */
bool process_would_survive(int (*work)(void *), void *argument);

#endif
