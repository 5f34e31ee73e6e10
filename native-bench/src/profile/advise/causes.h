/* Every finding's id and words. This is their only home: a saved profile carries them. */
#ifndef SYSCOST_PROFILE_CAUSES_H
#define SYSCOST_PROFILE_CAUSES_H

#include <stddef.h>

/* A saving is given only where the cure removes time that tracing does not distort. */
enum saving { NOT_GIVEN, OF_CPU_TIME, OF_WAITING };

struct cause {
    enum saving saving;
    const char *id, *finding;
    const char *cure; /* NULL where it depends on the language */
};

static const struct cause SMALL_READS = {OF_CPU_TIME, "batch", "It reads a little at a time.",
                                         NULL};
static const struct cause SMALL_WRITES = {OF_CPU_TIME, "batch", "It writes a little at a time.",
                                          NULL};
static const struct cause TURNS = {
    NOT_GIVEN, "batch", "Each small request costs a read and a write of its own.",
    "If the protocol allows it, pipeline the requests, so that one call carries several."};
static const struct cause SEEKS = {
    OF_CPU_TIME, "seeks", "It seeks back into what it has just read, and reads that again.",
    "A seek throws the reader's buffer away. Seek only when the position must change."};
static const struct cause SYNCING = {
    OF_WAITING, "syncs", "It waits for the disk after every small change.",
    "Commit many changes in one transaction, or sync once for a batch of them."};
static const struct cause NAGLE = {
    OF_WAITING, "nagle", "It sends a message in pieces, and the last piece is held back for 40 ms.",
    "That is Nagle's algorithm, waiting for a delayed acknowledgement. Send each message "
    "in one write, or set TCP_NODELAY."};
static const struct cause NAPPING = {
    NOT_GIVEN, "polling", "It polls: it sleeps briefly, finds nothing to do, and sleeps again.",
    "Block until the event comes, on a condition variable, a pipe or a poll call."};
static const struct cause SPINNING = {
    NOT_GIVEN, "spinning", "A loop is spinning: it finds nothing to do, and asks again at once.",
    "Block or sleep until there is work."};
static const struct cause ZERO_TIMEOUT = {
    NOT_GIVEN, "spinning", "A loop is spinning: its poll returns at once, again and again.",
    "Look for a timeout that is zero or is rounded down to zero, or for a "
    "descriptor that stays ready and is never served."};
static const struct cause LOCKS = {
    NOT_GIVEN, "locks", "Its threads keep waiting for each other and waking each other.",
    "Hand work over in larger batches, or take the lock less often."};
static const struct cause THREADS = {NOT_GIVEN, "threads",
                                     "It starts one short thread after another.",
                                     "Keep a pool of threads, and hand the tasks to those."};
static const struct cause PROCESSES = {
    OF_CPU_TIME, "processes", "It starts one short process after another.",
    "Start the program once for many items, as xargs does, or do without it."};
static const struct cause CONNECTIONS = {
    NOT_GIVEN, "connections", "It makes a new connection for each request or two.",
    "Reuse the connection: turn on keep-alive or a pool, and read each response to "
    "its end."};
static const struct cause REOPENING = {OF_CPU_TIME, "paths",
                                       "It opens the same file again and again.",
                                       "Open it once, and keep it open or keep what was read."};
static const struct cause TIME_ZONE = {
    OF_CPU_TIME, "paths", "It checks the time zone's file whenever it formats a time.",
    "Set TZ, for example TZ=:/etc/localtime, and libc will check only once."};
static const struct cause SAME_PATH = {OF_CPU_TIME, "paths",
                                       "It looks up the same paths again and again.",
                                       "Keep the answers, for as long as they can be trusted."};
static const struct cause FAILING = {OF_CPU_TIME, "failing",
                                     "It keeps looking for files that are not there.",
                                     "Remember what is missing, or shorten the search path."};
static const struct cause CLOSING = {OF_CPU_TIME, "closing",
                                     "It closes every descriptor up to the limit, open or not.",
                                     "Use close_range, or lower the limit with ulimit -n."};
static const struct cause REMAPPING = {
    OF_CPU_TIME, "memory", "It keeps mapping and unmapping memory, and faulting it in again.",
    "Reuse the memory: keep a pool, or have the allocator hold on to it."};
static const struct cause MAPPING_FILES = {
    NOT_GIVEN, "memory", "It maps and unmaps one small file after another.",
    "For a small file, one read into a buffer that is reused costs less."};
static const struct cause MASKS = {OF_CPU_TIME, "signals",
                                   "It saves and restores the signal mask at every jump or switch.",
                                   "Switch without the mask, as _setjmp and _longjmp do."};
static const struct cause CLOCK = {
    NOT_GIVEN, "clock", "It reads the clock through the kernel, which is rarely needed.",
    "Either that is a CPU-time clock, or the vDSO fell back: run syscost check."};
static const struct cause IDENTITY = {OF_CPU_TIME, "repeats",
                                      "It keeps asking a question whose answer seldom changes.",
                                      "Ask once, and keep the answer."};
static const struct cause RANDOM = {
    OF_CPU_TIME, "random", "It asks for random bytes a few at a time.",
    "Fill a pool in one call, hand it out in slices, and empty it on fork."};
static const struct cause CALLER = {
    NOT_GIVEN, "caller", "This call costs the most. Nothing that was seen points to a cure.", ""};
static const struct cause KERNEL_WORK = {
    NOT_GIVEN, "kernel-work",
    "The kernel's time goes on real work or page faults, not on many small calls.", ""};
static const struct cause QUIET = {NOT_GIVEN, "quiet",
                                   "Its calls are too few or too cheap to be worth changing.", ""};
static const struct cause UNSEEN = {
    NOT_GIVEN, "unseen", "The calls that were seen cost little, but not all could be seen.", ""};

#endif
