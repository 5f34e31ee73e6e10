/* Everyday calls at their smallest. */
#include "probes/catalog.h"
#include "probes/loopback.h"
#include "probes/resources.h"

#include <fcntl.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* The one path that every machine has, and that needs no file of ours. */
static const char PATH[] = "/dev/null";

static bool read_one_byte(struct subject *subject, uint32_t turns) {
    char byte;
    while (turns--)
        if (!returned(subject, "read", read(subject->fd, &byte, 1), 1))
            return false;
    return true;
}

static bool write_one_byte(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (!returned(subject, "write", write(subject->fd, "x", 1), 1))
            return false;
    return true;
}

static bool stat_path(struct subject *subject, uint32_t turns) {
    struct stat status;
    while (turns--)
        if (stat(PATH, &status))
            return refused(subject, "stat");
    return true;
}

static bool open_and_close(struct subject *subject, uint32_t turns) {
    while (turns--) {
        int fd = open(PATH, O_RDONLY);
        if (fd < 0 || close(fd))
            return refused(subject, fd < 0 ? "open" : "close");
    }
    return true;
}

static bool open_pipe(struct subject *subject) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return refused(subject, "pipe");
    subject->fd = ends[0];
    subject->peer = ends[1];
    return true;
}

static bool pass_byte(struct subject *subject, int from, int to) {
    char byte = 'x';
    return returned(subject, "write", write(from, &byte, 1), 1) &&
           returned(subject, "read", read(to, &byte, 1), 1);
}

static bool in_and_out(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (!pass_byte(subject, subject->peer, subject->fd))
            return false;
    return true;
}

static bool there_and_back(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (!pass_byte(subject, subject->peer, subject->fd) ||
            !pass_byte(subject, subject->fd, subject->peer))
            return false;
    return true;
}

/* Without reading, the acknowledgements would stop, and later writes would only be queued. */
static bool write_to_socket(struct subject *subject, uint32_t turns) {
    const struct timer *timer = &subject->surroundings->timer;
    subject->timed_ns = 0;
    for (char byte = 'x'; turns--;) {
        double start = timer->now_ns();
        long written = write(subject->peer, &byte, 1);
        subject->timed_ns += timer->now_ns() - start - timer->cost_ns;
        if (!returned(subject, "write", written, 1) ||
            !returned(subject, "read", read(subject->fd, &byte, 1), 1))
            return false;
    }
    return true;
}

/* Some bytes always stay unread: the read that empties a socket also sends an acknowledgement. */
static bool send_bytes_ahead(struct subject *subject, uint32_t turns) {
    static char bytes[8 * KIB];
    int waiting = 0;
    if (ioctl(subject->fd, FIONREAD, &waiting))
        return refused(subject, "ioctl");
    return waiting > (int)turns ||
           returned(subject, "send", send(subject->peer, bytes, sizeof bytes, 0), sizeof bytes);
}

/* Connections end by a reset, or thousands would hold this machine's ports for a minute. */
static bool listen_and_reset(struct subject *subject) {
    struct linger none = {.l_onoff = 1, .l_linger = 0};
    return open_port(subject, SOCK_STREAM) &&
           (!setsockopt(subject->fd, SOL_SOCKET, SO_LINGER, &none, sizeof none) ||
            refused(subject, "setsockopt"));
}

static bool connect_and_accept(struct subject *subject, uint32_t turns) {
    while (turns--) {
        if (!connect_to_port(subject, SOCK_STREAM))
            return false;
        int accepted = accept4(subject->fd, NULL, NULL, SOCK_CLOEXEC);
        if (accepted < 0 || close(accepted) || close(subject->peer))
            return refused(subject, accepted < 0 ? "accept" : "close");
    }
    return true;
}

static bool watch_ready_pipe(struct subject *subject) {
    if (!open_pipe(subject) || !returned(subject, "write", write(subject->peer, "x", 1), 1))
        return false;
    int watched = subject->fd;
    struct epoll_event event = {.events = EPOLLIN};
    subject->fd = epoll_create1(EPOLL_CLOEXEC);
    if (subject->fd < 0)
        return refused(subject, "epoll_create1");
    return returned(subject, "epoll_ctl", epoll_ctl(subject->fd, EPOLL_CTL_ADD, watched, &event),
                    0);
}

static bool wait_for_event(struct subject *subject, uint32_t turns) {
    struct epoll_event event;
    while (turns--)
        if (!returned(subject, "epoll_wait", epoll_wait(subject->fd, &event, 1, 0), 1))
            return false;
    return true;
}

static bool map_and_unmap(struct subject *subject, uint32_t turns) {
    while (turns--) {
        void *pages =
            mmap(NULL, 64 * KIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED || munmap(pages, 64 * KIB))
            return refused(subject, pages == MAP_FAILED ? "mmap" : "munmap");
    }
    return true;
}

static const struct probe PROBES[] = {
    {"read_1b", "one byte from /dev/zero", read_one_byte, open_zero, .flags = QUICK},
    {"write_1b", "one byte to /dev/null", write_one_byte, .prepare = open_null},
    {"stat", "stat of /dev/null", stat_path, .flags = QUICK},
    {"open_close", "opening and closing /dev/null", .run = open_and_close},
    {"pipe", "one byte into a pipe and out again", in_and_out, .prepare = open_pipe},
    {"tcp_read", "one byte already waiting on a loopback connection", read_one_byte, connect_tcp,
     .refill = send_bytes_ahead},
    {"tcp_write", "one byte sent and delivered on a loopback connection", write_to_socket,
     connect_tcp, .flags = TIMES_ITSELF | LONG_BATCH},
    {"tcp_round_trip", "one byte there and one back on loopback, in one thread", there_and_back,
     connect_tcp, .flags = LONG_BATCH},
    {"tcp_accept", "a loopback connection made, accepted and closed, in one thread",
     connect_and_accept, listen_and_reset, .flags = LONG_BATCH},
    {"unix_socket", "one byte into a Unix socket and out again", in_and_out,
     .prepare = connect_unix},
    {"mmap_munmap", "mapping 64 KiB and unmapping it, untouched", .run = map_and_unmap},
    {"epoll_wait", "finding one descriptor ready", wait_for_event, .prepare = watch_ready_pipe},
};
const struct group real_work = GROUP("work", STAGE_WORK, PROBES);
