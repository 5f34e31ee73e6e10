/* Every finding's id and words. This is their only home: a saved profile carries them. */
#ifndef SYSCOST_PROFILE_CAUSES_H
#define SYSCOST_PROFILE_CAUSES_H

#include <stddef.h>

enum cause {
    NO_CAUSE,
    SMALL_READS,
    SMALL_WRITES,
    TURNS,
    SEEKS,
    SYNCING,
    NAGLE,
    NAPPING,
    SPINNING,
    ZERO_TIMEOUT,
    LOCKS,
    THREADS,
    PROCESSES,
    CONNECTIONS,
    REOPENING,
    TIME_ZONE,
    SAME_PATH,
    FAILING,
    CLOSING,
    REMAPPING,
    MAPPING_FILES,
    MASKS,
    CLOCK,
    IDENTITY,
    RANDOM,
    CALLER,
    KERNEL_WORK,
    QUIET,
    UNSEEN,
    CAUSE_COUNT
};

/* The id, the finding and the cure. Where the cure is NULL, it depends on the language. */
static const char *const WORDS[CAUSE_COUNT][3] = {
    [SMALL_READS] = {"batch", "It reads a little at a time.", NULL},
    [SMALL_WRITES] = {"batch", "It writes a little at a time.", NULL},
    [TURNS] =
        {"batch", "Each small request costs a read and a write of its own.",
         "If the protocol allows it, pipeline the requests, so that one call carries several."},
    [SEEKS] = {"seeks", "It seeks back into what it has just read, and reads that again.",
               "A seek throws the reader's buffer away. Seek only when the position must change."},
    [SYNCING] = {"syncs", "It waits for the disk after every small change.",
                 "Commit many changes in one transaction, or sync once for a batch of them."},
    [NAGLE] =
        {"nagle", "It sends a message in pieces, and the last piece is held back for 40 ms.",
         "That is Nagle's algorithm, waiting for a delayed acknowledgement. Send each message "
         "in one write, or set TCP_NODELAY."},
    [NAPPING] = {"polling", "It polls: it sleeps briefly, finds nothing to do, and sleeps again.",
                 "Block until the event comes, on a condition variable, a pipe or a poll call."},
    [SPINNING] = {"spinning", "A loop is spinning: it finds nothing to do, and asks again at once.",
                  "Block or sleep until there is work."},
    [ZERO_TIMEOUT] = {"spinning", "A loop is spinning: its poll returns at once, again and again.",
                      "Look for a timeout that is zero or is rounded down to zero, or for a "
                      "descriptor that stays ready and is never served."},
    [LOCKS] = {"locks", "Its threads keep waiting for each other and waking each other.",
               "Hand work over in larger batches, or take the lock less often."},
    [THREADS] = {"threads", "It starts one short thread after another.",
                 "Keep a pool of threads, and hand the tasks to those."},
    [PROCESSES] = {"processes", "It starts one short process after another.",
                   "Start the program once for many items, as xargs does, or do without it."},
    [CONNECTIONS] =
        {"connections", "It makes a new connection for each request or two.",
         "Reuse the connection: turn on keep-alive or a pool, and read each response to "
         "its end."},
    [REOPENING] = {"paths", "It opens the same file again and again.",
                   "Open it once, and keep it open or keep what was read."},
    [TIME_ZONE] = {"paths", "It checks the time zone's file whenever it formats a time.",
                   "Set TZ, for example TZ=:/etc/localtime, and libc will check only once."},
    [SAME_PATH] = {"paths", "It looks up the same paths again and again.",
                   "Keep the answers, for as long as they can be trusted."},
    [FAILING] = {"failing", "It keeps looking for files that are not there.",
                 "Remember what is missing, or shorten the search path."},
    [CLOSING] = {"closing", "It closes every descriptor up to the limit, open or not.",
                 "Use close_range, or lower the limit with ulimit -n."},
    [REMAPPING] = {"memory", "It keeps mapping and unmapping memory, and faulting it in again.",
                   "Reuse the memory: keep a pool, or have the allocator hold on to it."},
    [MAPPING_FILES] = {"memory", "It maps and unmaps one small file after another.",
                       "For a small file, one read into a buffer that is reused costs less."},
    [MASKS] = {"signals", "It saves and restores the signal mask at every jump or switch.",
               "Switch without the mask, as _setjmp and _longjmp do."},
    [CLOCK] = {"clock", "It reads the clock through the kernel, which is rarely needed.",
               "Either that is a CPU-time clock, or the vDSO fell back: run syscost check."},
    [IDENTITY] = {"repeats", "It keeps asking a question whose answer seldom changes.",
                  "Ask once, and keep the answer."},
    [RANDOM] = {"random", "It asks for random bytes a few at a time.",
                "Fill a pool in one call, hand it out in slices, and empty it on fork."},
    [CALLER] = {"caller", "This call costs the most. Nothing that was seen points to a cure.", ""},
    [KERNEL_WORK] = {"kernel-work",
                     "The kernel's time goes on real work or page faults, not on many small calls.",
                     ""},
    [QUIET] = {"quiet", "Its calls cost little, so there is nothing to gain from them.", ""},
    [UNSEEN] = {"unseen", "The calls that were seen cost little, but not all could be seen.", ""},
};

#endif
