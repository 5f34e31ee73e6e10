/* Reads and writes of one size, on each kind of descriptor. */
#include "probes/loopback.h"
#include "profile/profile.h"
#include "profile/timing.h"
#include "system/clock.h"
#include "system/process.h"
#include "system/scratch.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FILE_BYTES = 4 * MIB, SLEEP_ROUNDS = 2000 };
static const double LONGEST_SLEEPING_NS = 60e6;
static char block[BATCH_BYTES];

struct transfer {
    const struct timer *timer;
    int ends[2];
    bool writes, is_file;
    size_t bytes, position;
    double timed_ns;
};

size_t largest_transfer(enum descriptor descriptor) {
    return descriptor == ON_TERMINAL ? 2 * KIB : descriptor == ON_UDP ? 32 * KIB : BATCH_BYTES;
}

/* A file is written at its end, as a log is, and read in order from the cache. */
static bool use_alone(void *state, uint32_t turns) {
    struct transfer *transfer = state;
    int fd = transfer->ends[0];
    for (; turns--; transfer->position += transfer->bytes) {
        if (transfer->is_file && transfer->position + transfer->bytes > FILE_BYTES) {
            if ((transfer->writes && ftruncate(fd, 0)) || lseek(fd, 0, SEEK_SET))
                return false;
            transfer->position = 0;
        }
        ssize_t moved =
            transfer->writes ? write(fd, block, transfer->bytes) : read(fd, block, transfer->bytes);
        if (moved != (ssize_t)transfer->bytes)
            return false;
    }
    return true;
}

/* Both ends are ours, and only one is timed. */
static bool use_with_peer(void *state, uint32_t turns) {
    struct transfer *transfer = state;
    while (turns--) {
        double start = transfer->timer->now_ns();
        ssize_t left = write(transfer->ends[1], block, transfer->bytes);
        double middle = transfer->timer->now_ns();
        if (left != (ssize_t)transfer->bytes)
            return false;
        for (ssize_t got; left > 0; left -= got)
            if ((got = read(transfer->ends[0], block, (size_t)left)) <= 0)
                return false;
        transfer->timed_ns +=
            (transfer->writes ? middle - start : transfer->timer->now_ns() - middle) -
            transfer->timer->cost_ns;
    }
    return true;
}

static int open_file(const char *directory, bool filled) {
    int fd = scratch_open(directory);
    for (int length = 0; filled && length < FILE_BYTES; length += BATCH_BYTES)
        if (write(fd, block, BATCH_BYTES) != BATCH_BYTES)
            return -1;
    return lseek(fd, 0, SEEK_SET) ? -1 : fd;
}

static bool open_terminal(int ends[2]) {
    char name[64];
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (ends[0] < 0 || unlockpt(ends[0]) || ptsname_r(ends[0], name, sizeof name))
        return false;
    ends[1] = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC);
    return ends[1] >= 0;
}

/* What is written to ends[1] is read from ends[0]. */
static bool open_pair(enum descriptor kind, int ends[2]) {
    if (kind == ON_TERMINAL)
        return open_terminal(ends);
    if (kind == ON_UNIX)
        return !socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    if (kind == ON_PIPE)
        return !pipe2(ends, O_CLOEXEC);
    struct subject sockets = {0};
    if (!(kind == ON_UDP ? connect_udp : connect_tcp)(&sockets))
        return false;
    ends[0] = sockets.fd;
    ends[1] = sockets.peer;
    return true;
}

double time_transfer(const struct surroundings *surroundings, enum descriptor descriptor,
                     bool writes, size_t bytes) {
    const struct timer *timer = &surroundings->timer;
    struct transfer transfer = {timer, {-1, -1}, writes, descriptor == ON_FILE, .bytes = bytes};
    double ns = -1;
    if (!has_peer(descriptor)) {
        transfer.ends[0] = transfer.is_file ? open_file(surroundings->directory, !writes)
                                            : open(writes ? "/dev/null" : "/dev/zero", O_RDWR);
        ns = time_operation(timer, (struct operation){use_alone, &transfer}, NULL);
    } else if (open_pair(descriptor, transfer.ends) &&
               !fcntl(transfer.ends[1], F_SETFL, O_NONBLOCK)) {
        ns =
            time_operation(timer, (struct operation){use_with_peer, &transfer}, &transfer.timed_ns);
    }
    close(transfer.ends[0]);
    close(transfer.ends[1]);
    return ns;
}

/* Two processes pass a byte to and fro. In a round, each sleeps once and wakes the other once. */
double time_sleep(const struct surroundings *surroundings) {
    int out[2];
    int back[2];
    pid_t partner = pipe(out) || pipe(back) ? -1 : process_fork();
    if (partner < 0)
        return -1;
    if (partner == 0) {
        close(out[1]);
        while (read(out[0], block, 1) == 1 && write(back[1], block, 1) == 1)
            continue;
        _exit(0);
    }
    close(back[1]);
    int rounds = 0;
    double start = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    for (double end = surroundings->timer.now_ns() + LONGEST_SLEEPING_NS;
         rounds < SLEEP_ROUNDS && (!rounds || surroundings->timer.now_ns() < end); rounds++)
        if (write(out[1], block, 1) != 1 || read(back[0], block, 1) != 1)
            return -1;
    double round_ns = (clock_ns(CLOCK_THREAD_CPUTIME_ID) - start) / rounds;
    close(out[1]);
    waitpid(partner, NULL, 0);
    return round_ns - time_probe(surroundings, "pipe");
}
