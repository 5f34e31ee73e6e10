/* Programs to be profiled. The tests' own executable becomes one if SUBJECT names it. */
#include "profile/observe/proc.h"
#include "profile/observe/stopped.h"
#include "system/clock.h"
#include "system/ring.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE = 1 << 20, HALF = LARGE / 2 };

static atomic_bool stopping;
static char pattern[LARGE];
static int pipe_ends[2], socket_ends[2];

static void expect(const char *call, long got, long wanted) {
    if (got == wanted)
        return;
    printf("%s gave %ld (%s), not %ld\n", call, got, strerror(errno), wanted);
    fflush(stdout);
    _exit(1);
}

static void tell(const char *file) {
    int fd = creat(file, 0600);
    expect(file, write(fd, "\n", 1), 1);
    close(fd);
}

static void make_calls(int count) {
    while (count--)
        syscall(SYS_getppid);
}

static void wait_in_epoll(int ms) {
    struct epoll_event event;
    int fd = epoll_create1(0);
    double start = monotonic_ns();
    expect("epoll_wait", epoll_wait(fd, &event, 1, ms), 0);
    expect("a whole timeout", monotonic_ns() - start >= ms * 1e6, true);
    close(fd);
}

static void wait_briefly(void) {
    sigset_t never;
    sigemptyset(&never);
    sigaddset(&never, SIGUSR2);
    wait_in_epoll(1);
    expect("nanosleep", nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL), 0);
    sigtimedwait(&never, NULL, &(struct timespec){.tv_nsec = 500000});
    expect("sigtimedwait", errno, EAGAIN);
}

static void wait_long(void) {
    wait_in_epoll(60);
}

static void write_much(void) {
    struct iovec pieces[] = {{pattern, 3}, {pattern + 3, HALF - 3}, {pattern + HALF, HALF}};
    struct msghdr message = {.msg_iov = pieces, .msg_iovlen = 3};
    expect("write", write(pipe_ends[1], pattern, LARGE), LARGE);
    expect("send", send(socket_ends[1], pattern, LARGE, 0), LARGE);
    expect("writev", writev(pipe_ends[1], pieces, 3), LARGE);
    expect("sendmsg", sendmsg(socket_ends[1], &message, 0), LARGE);
}

static void *read_much(void *unused) {
    static char got[LARGE];
    for (int zero = open("/dev/zero", O_RDONLY);;) {
        for (long have = 0; have < LARGE; usleep(50)) {
            long more = read(pipe_ends[0], got + have, (size_t)(LARGE - have));
            expect("a read of the pipe", more > 0, true);
            have += more;
        }
        expect("the pipe's bytes", memcmp(got, pattern, LARGE), 0);
        expect("a read of zeros", read(zero, got, LARGE), LARGE);
        expect("recv", recv(socket_ends[0], got, LARGE, MSG_WAITALL), LARGE);
        expect("the socket's bytes", memcmp(got, pattern, LARGE), 0);
    }
    return unused;
}

static void *repeat(void *work) {
    while (!stopping)
        (*(void (**)(void))work)();
    return NULL;
}

/* The sender waits until fork has returned. musl blocks every signal during fork, and the kernel
 * keeps an ignored signal that is blocked, which then wakes another thread with no tracer about. */
static pid_t send_ignored_signals(void) {
    static const int IGNORED[] = {SIGCHLD, SIGWINCH, SIGHUP};
    pid_t target = getpid();
    int go[2];
    char byte;
    expect("pipe", pipe(go), 0);
    pid_t sender = fork();
    close(go[1]);
    if (sender) {
        close(go[0]);
        return sender;
    }
    expect("the end of the pipe", read(go[0], &byte, 1), 0);
    for (int i = 0;; i++, usleep(300))
        if (getppid() != target || kill(target, IGNORED[i % 3]))
            _exit(0);
}

/* Blocks in every way that a tracer can disturb, and checks each result. */
static void block(int rounds) {
    static void (*WORK[])(void) = {wait_briefly, wait_long, write_much};
    pthread_t threads[4];
    for (int i = 0; i < LARGE; i++)
        pattern[i] = (char)(i % 251);
    signal(SIGHUP, SIG_IGN);
    expect("pipe", pipe(pipe_ends) || socketpair(AF_UNIX, SOCK_STREAM, 0, socket_ends), 0);
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, i < 3 ? repeat : read_much, &WORK[i % 3]);
    pid_t sender = send_ignored_signals();
    tell("ready");
    for (int round = 0; round < rounds && access("enough", F_OK); round++) {
        make_calls(getenv("SLOW_GUEST") ? 1 : round % 8 ? 20 : 1000);
        wait_briefly();
        if (round == rounds / 2)
            tell("half");
    }
    stopping = true;
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    kill(sender, SIGKILL);
    waitpid(sender, NULL, 0);
}

static void note_signal(int number) {
    (void)number;
}

/* A signal that it handles must still end a call. */
static void be_interrupted(int rounds) {
    struct epoll_event event;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_signal}, NULL);
    expect("pipe", pipe(pipe_ends), 0);
    pid_t sender = send_ignored_signals();
    unsigned period = getenv("SLOW_GUEST") ? 100000 : 5000;
    ualarm(period, period);
    for (int fd = epoll_create1(0); rounds--;)
        expect("epoll_wait", epoll_wait(fd, &event, 1, -1) < 0 ? errno : 0, EINTR);
    expect("a short write", write(pipe_ends[1], pattern, LARGE) < LARGE, true);
    kill(sender, SIGKILL);
}

/* Calls that are short by nature must stay so, even when they are made again. */
static void fall_short(int rounds) {
    expect("pipe", pipe(pipe_ends) || socketpair(AF_UNIX, SOCK_DGRAM, 0, socket_ends), 0);
    setsockopt(socket_ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 20},
               sizeof(struct timeval));
    pid_t sender = send_ignored_signals();
    if (fork() == 0) {
        while (rounds-- && !usleep(5000))
            expect("send", send(socket_ends[1], "one", 3, 0), 3);
        _exit(0);
    }
    while (rounds--)
        expect("a datagram", read(socket_ends[0], pattern, LARGE), 3);
    kill(sender, SIGKILL);
    alarm(20);
    int size = fcntl(pipe_ends[1], F_SETPIPE_SZ, 1);
    int file = open("/proc/self/exe", O_RDONLY);
    expect("sendfile", sendfile(pipe_ends[1], file, NULL, LARGE), size);
    /* Its reader leaves with the message, so one more splice would meet SIGPIPE. */
    for (int i = 0, from[2], to[2]; i < 20 && !pipe(from) && !pipe(to); i++) {
        pid_t self = getpid();
        if (fork() == 0) {
            usleep(1000);
            kill(self, SIGWINCH);
            _exit(write(from[1], "one", 3) != 3 || read(to[0], pattern, 3) != 3 || close(to[0]));
        }
        close(to[0]);
        expect("splice", splice(from[0], NULL, to[1], NULL, LARGE, 0), 3);
    }
}

/* One call for many datagrams, or for all that a pipe holds, with a slow peer. */
static void move_in_bulk(int rounds) {
    enum { MESSAGES = 40, SIZE = 16384, PIPEFUL = 65536 };
    static struct mmsghdr messages[MESSAGES];
    static struct iovec piece = {pattern, SIZE};
    int stream[2];
    expect("pipe",
           pipe(pipe_ends) || socketpair(AF_UNIX, SOCK_DGRAM, 0, socket_ends) ||
               socketpair(AF_UNIX, SOCK_STREAM, 0, stream),
           0);
    setsockopt(stream[1], SOL_SOCKET, SO_SNDBUF, &(int){4096}, sizeof(int));
    for (int i = 0; i < MESSAGES; i++)
        messages[i].msg_hdr = (struct msghdr){.msg_iov = &piece, .msg_iovlen = 1};
    pid_t sender = send_ignored_signals();
    bool is_peer = fork() == 0;
    alarm(30);
    while (is_peer && rounds--) {
        for (int i = 0; i < MESSAGES; i++, usleep(200))
            expect("a datagram", read(socket_ends[0], pattern, LARGE), SIZE);
        for (int i = 0; i < MESSAGES; i++, usleep(200))
            expect("send", send(socket_ends[0], pattern, (size_t)i + 1, 0), i + 1);
        for (int have = 0; have < PIPEFUL; have += 1024, usleep(100))
            expect("recv", recv(stream[0], pattern, 1024, MSG_WAITALL), 1024);
    }
    while (!is_peer && rounds--) {
        expect("sendmmsg", sendmmsg(socket_ends[1], messages, MESSAGES, 0), MESSAGES);
        expect("recvmmsg", recvmmsg(socket_ends[1], messages, MESSAGES, 0, NULL), MESSAGES);
        for (int i = 0; i < MESSAGES; i++)
            expect("a datagram's place", (long)messages[i].msg_len, i + 1);
        for (int i = 0; i < PIPEFUL; i += 4096)
            expect("write", write(pipe_ends[1], pattern, 4096), 4096);
        expect("splice", splice(pipe_ends[0], NULL, stream[1], NULL, LARGE, 0), PIPEFUL);
    }
    if (is_peer)
        _exit(0);
    kill(sender, SIGKILL);
}

static void queue(const struct ring *ring, uint8_t opcode, int fd, void *address, uint32_t length) {
    struct {
        uint8_t opcode, flags[3];
        int32_t fd;
        uint64_t offset, address, length, unused[4];
    } entry = {opcode, .fd = fd, .address = (uintptr_t)address, .length = length};
    memcpy((char *)ring->submissions + sizeof entry * (*ring->submission_tail & 7), &entry,
           sizeof entry);
    ++*ring->submission_tail;
}

/* Returns how many requests were complete when the call came back. */
static long enter(const struct ring *ring, long submit, long wait_for, long timeout_ms) {
    enum { IO_URING_ENTER = 426, WAIT = 1, WAIT_WITH_TIMEOUT = 1 | 8 };
    int64_t timeout[2] = {timeout_ms / 1000, timeout_ms % 1000 * 1000000};
    uint64_t options[3] = {0, 0, (uintptr_t)timeout};
    long got = timeout_ms ? syscall(IO_URING_ENTER, ring->fd, submit, wait_for, WAIT_WITH_TIMEOUT,
                                    options, 24)
                          : syscall(IO_URING_ENTER, ring->fd, submit, wait_for, WAIT, NULL, 0);
    expect("io_uring_enter", got < 0 && errno == ETIME ? 0 : got, submit);
    uint32_t tail = *ring->completion_tail;
    return (long)(tail - atomic_exchange(ring->completion_head, tail));
}

static void wait_in_ring(int rounds) {
    enum { TIMEOUT = 11, READ = 22, NEVER_MS = 60000 };
    struct ring ring;
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    expect("io_uring_setup", ring_open(&ring, 8, RING_NOT_POLLED), true);
    pid_t sender = send_ignored_signals();
    alarm(30);
    /* These waits are made again. From the first with a timeout on, the process is left alone. */
    for (int i = 0; i < rounds; i++) {
        timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 5000000}, NULL);
        queue(&ring, READ, timer, pattern, 8);
        expect("completions", enter(&ring, 1, 1, 0), 1);
    }
    for (int i = 0; i < 3; i++) {
        double start = monotonic_ns();
        expect("completions in time", enter(&ring, 0, 1, 5), 0);
        expect("a whole timeout", monotonic_ns() - start >= 5e6, true);
        /* This ends a wait for two as well, once that has begun. */
        queue(&ring, TIMEOUT, 0, (int64_t[]){0, 40000000}, 1);
        expect("a request that timed out", enter(&ring, 1, 2, NEVER_MS), 1);
    }
    kill(sender, SIGKILL);
}

/* Asks for a debugger while a child's write, which waits for this process, is being made again. */
static void invite_debugger(int pause_ms) {
    expect("pipe", pipe(pipe_ends), 0);
    pid_t writer = fork();
    if (writer == 0) {
        alarm(20);
        _exit(write(pipe_ends[1], pattern, LARGE) != LARGE);
    }
    close(pipe_ends[1]);
    for (int i = 0; i < pause_ms; i++, usleep(1000))
        kill(writer, SIGWINCH);
    prctl(PR_SET_PTRACER, 0UL, 0UL, 0UL, 0UL);
    while (read(pipe_ends[0], pattern, LARGE) > 0)
        continue;
    int status = -1;
    waitpid(writer, &status, 0);
    expect("the writer", status, 0);
}

static void *wait_for_ever(void *id) {
    *(atomic_int *)id = (int)syscall(SYS_gettid);
    epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, -1);
    return NULL;
}

static void attach_to_own_thread(int calls) {
    static atomic_int sleeper;
    int status = -1;
    pthread_create(&(pthread_t){0}, NULL, wait_for_ever, &sleeper);
    while (!sleeper)
        usleep(1000);
    make_calls(calls);
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0UL, 0UL, 0UL);
    if (fork() == 0)
        _exit(trace(SEIZE, sleeper, 0, 0) != 0);
    wait(&status);
    expect("attaching", status, 0);
}

static void check_cores(int rounds) {
    cpu_set_t first;
    cpu_set_t now;
    sched_getaffinity(getppid(), sizeof first, &first);
    for (int status = 0; rounds--; expect("a child's cores", status, 0)) {
        make_calls(3);
        pid_t child = rounds % 10 ? -1 : fork();
        sched_getaffinity(0, sizeof now, &now);
        if (child == 0)
            _exit(!CPU_EQUAL(&first, &now));
        expect("its cores", CPU_EQUAL(&first, &now), true);
        wait(&status);
    }
}

static void leave_job(int unused) {
    pid_t job = getpgrp();
    signal(SIGINT, SIG_DFL);
    setpgid(0, unused);
    kill(-job, SIGINT);
    sleep(20);
}

/* Its calls come when it has been stopped at many of them, and so is surely being traced. */
static void call_once_traced(int calls) {
    tell("ready");
    for (double stops = 0; stops < 4; usleep(10000)) {
        stops = -proc_value(getpid(), "status", "voluntary_ctxt_switches");
        stops += proc_value(getpid(), "status", "voluntary_ctxt_switches");
    }
    make_calls(calls);
    usleep(300000);
}

static void wait_in_handler(int number) {
    tell("ready");
    while (access("go", F_OK))
        usleep((unsigned)number);
}

static void return_from_handler(int unused) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wait_in_handler}, NULL);
    int fd = epoll_create1(unused);
    ualarm(300000, 0);
    expect("epoll_wait", epoll_wait(fd, &(struct epoll_event){0}, 1, 20000) < 0 ? errno : 0, EINTR);
}

__attribute__((noinline)) static void look_for_settings(int count) {
    for (struct stat status; count--;)
        expect("stat", stat("missing\033.conf", &status), -1);
}

__attribute__((constructor)) static void become_subject(void) {
    const char *subject = getenv("SUBJECT");
    if (!subject)
        return;
    int count = (int)strtol(subject + strcspn(subject, "0123456789"), NULL, 10);
    signal(SIGHUP, SIG_IGN);
    if (!strcmp(subject, "fexecve"))
        fexecve(open("id", O_RDONLY | O_CLOEXEC), (char *[]){"id", "-u", NULL}, environ);
    if (strstr(subject, "hidden"))
        prctl(PR_SET_DUMPABLE, 0UL, 0UL, 0UL, 0UL);
    (strstr(subject, "block")         ? block
     : strstr(subject, "interrupt")   ? be_interrupted
     : strstr(subject, "short")       ? fall_short
     : strstr(subject, "bulk")        ? move_in_bulk
     : strstr(subject, "ring")        ? wait_in_ring
     : strstr(subject, "debugger")    ? invite_debugger
     : strstr(subject, "sanitizer")   ? attach_to_own_thread
     : strstr(subject, "cores")       ? check_cores
     : strstr(subject, "leave-job")   ? leave_job
     : strstr(subject, "once-traced") ? call_once_traced
     : strstr(subject, "handler")     ? return_from_handler
     : strstr(subject, "look")        ? look_for_settings
                                      : make_calls)(count);
    puts("done");
    fflush(stdout);
    _exit(0);
}
