// What the trace recorder steps through. Each argument names a call, which a process of its own
// warms up and then repeats. The recorder waits at hand_over(), and records the next traced_*().
// A call that the benchmark times is made as its probe in ../src/probes makes it.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define APART __attribute__((noinline))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { WARM_UPS = 20, REPEATS = 7, NO_SUCH_CALL = 9999, DISK_WAIT_S = 30 };
enum { LINE_BYTES = 64, BLOCK_BYTES = 4096, AHEAD_BYTES = 8192, FILE_BYTES = 1 << 20 };

static int source, sink;
static char byte;
static _Alignas(BLOCK_BYTES) char block[BLOCK_BYTES];
static off_t offset;
static struct stat status;
static struct timespec now;

static void require(int holds, const char *what) {
    if (holds)
        return;
    perror(what);
    exit(1);
}

// Talking to the recorder

// The labels are unlikely numbers, because process 1 can hit the same breakpoint by chance.
enum label { SYMBOLS = 0x7ace1, CALL, FACTS };

// The recorder has a breakpoint here, and reads the three arguments from their registers.
APART void hand_over(enum label label, const void *data, size_t size) {
    __asm__ volatile("" : : "r"(label), "r"(data), "r"(size) : "memory");
}

static char text[32 << 20];
static size_t length;

static void append_file(const char *path) {
    FILE *file = fopen(path, "r");
    require(file != NULL, path);
    length += fread(text + length, 1, sizeof text - length, file);
    (void)fclose(file);
}

static void append_name(const char *name, const char *value) {
    length += (size_t)snprintf(text + length, sizeof text - length, "\n%s %s", name, value);
}

static void hand_over_symbols(void) {
    length = 0;
    append_file("/proc/kallsyms");
    hand_over(SYMBOLS, text, length);
}

// A name and its value on each line.
static void hand_over_facts(void) {
    struct utsname kernel;
    require(uname(&kernel) == 0, "uname");
    length = 0;
    append_name("release", kernel.release);
    append_name("build", kernel.version);
    DIR *folder = chdir("/sys/devices/system/cpu/vulnerabilities") == 0 ? opendir(".") : NULL;
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        append_name(entry->d_name, "");
        append_file(entry->d_name);
    }
    if (folder)
        closedir(folder);
    hand_over(FACTS, text, length);
}

// The calls. Each returns whether it went as it should.

APART static int traced_getppid(void) {
    return syscall(SYS_getppid) > 0;
}

APART static int traced_invalid(void) {
    return syscall(NO_SUCH_CALL) == -1;
}

APART static int traced_read(void) {
    return read(source, &byte, 1) == 1;
}

APART static int traced_write(void) {
    return write(sink, &byte, 1) == 1;
}

APART static int traced_stat(void) {
    return stat("/dev/null", &status) == 0;
}

APART static int traced_open(void) {
    source = open("/dev/null", O_RDONLY);
    return source >= 0;
}

APART static int traced_close(void) {
    return close(source) == 0;
}

APART static int traced_read_block(void) {
    offset = (offset + BLOCK_BYTES) % FILE_BYTES;
    return pread(source, block, BLOCK_BYTES, offset) == BLOCK_BYTES;
}

APART static int traced_write_block(void) {
    return write(sink, block, BLOCK_BYTES) == BLOCK_BYTES;
}

APART static int traced_write_line(void) {
    return write(sink, block, LINE_BYTES) == LINE_BYTES;
}

APART static int traced_epoll_wait(void) {
    static struct epoll_event event;
    return epoll_wait(source, &event, 1, 0) == 1;
}

APART static int traced_futex_wake(void) {
    static int word;
    return syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0) == 0;
}

APART static int traced_clock(void) {
    return clock_gettime(CLOCK_MONOTONIC, &now) == 0;
}

// What each needs beforehand

static void open_zero(void) {
    source = open("/dev/zero", O_RDONLY);
}

static void open_null(void) {
    sink = open("/dev/null", O_WRONLY);
}

// The recorder attaches the disk, which the kernel may still be looking for.
static void open_empty_file(void) {
    for (int waited = 0; mount("/dev/nvme0n1", "/tmp", "ext4", 0, NULL) && errno != EBUSY; sleep(1))
        require(++waited < DISK_WAIT_S, "This call needs a kernel with NVMe and ext4 built in");
    source = sink = open("/tmp", O_TMPFILE | O_RDWR, 0600);
}

// The file is read three times, after which a read no longer promotes its pages in the cache.
static void open_cached_file(void) {
    open_empty_file();
    require(write(sink, text, FILE_BYTES) == FILE_BYTES && lseek(sink, 0, SEEK_SET) == 0, "write");
    for (int done = 0; done < 3 * FILE_BYTES; done += BLOCK_BYTES)
        require(traced_read_block(), "pread");
}

static void open_pipe(void) {
    int ends[2];
    require(pipe(ends) == 0, "pipe");
    source = ends[0];
    sink = ends[1];
}

static void connect_unix(void) {
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "socketpair");
    source = ends[0];
    sink = ends[1];
}

static void connect_tcp(void) {
    struct sockaddr_in port = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *address = (struct sockaddr *)&port;
    socklen_t size = sizeof port;
    int listener = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    sink = socket(AF_INET, SOCK_STREAM, 0);
    require(!bind(listener, address, size) && !getsockname(listener, address, &size) &&
                !listen(listener, 1) && !connect(sink, address, size),
            "connecting to loopback");
    source = accept(listener, NULL, NULL);
    require(!setsockopt(source, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) &&
                !setsockopt(sink, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on),
            "TCP_NODELAY");
}

// Some bytes stay unread, because the read that empties a socket also sends an acknowledgement.
static void connect_and_send_ahead(void) {
    connect_tcp();
    require(write(sink, text, AHEAD_BYTES) == AHEAD_BYTES, "write");
}

static void watch_ready_pipe(void) {
    open_pipe();
    int watched = source;
    source = epoll_create1(0);
    struct epoll_event event = {.events = EPOLLIN};
    require(traced_write() && epoll_ctl(source, EPOLL_CTL_ADD, watched, &event) == 0, "epoll_ctl");
}

// Two processes pass a byte to and fro. Under SCHED_BATCH a write does not yield to the process
// that it wakes, so the switch happens in the read.
static void start_partner(void) {
    int there[2], back[2];
    require(pipe(there) == 0 && pipe(back) == 0, "pipe");
    require(sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0}) == 0, "SCHED_BATCH");
    int is_partner = fork() == 0;
    source = is_partner ? there[0] : back[0];
    sink = is_partner ? back[1] : there[1];
    if (!is_partner)
        return;
    close(there[1]);
    while (traced_read())
        require(traced_write(), "write");
    _exit(0);
}

// Allows every call, after loading one field. The kernel can cache a verdict that needs only the
// number, and must run a filter that reads an argument.
static void filter_on(unsigned field) {
    struct sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, field),
                                  BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {COUNT(rules), rules};
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "no_new_privs");
    require(
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0,
        "seccomp");
}

static void filter_on_number(void) {
    filter_on(offsetof(struct seccomp_data, nr));
}

static void filter_on_argument(void) {
    filter_on(offsetof(struct seccomp_data, args));
}

static const struct call {
    const char *name;
    int (*make)(void);
    void (*before_all)(void);
    int (*before_each)(void);
    int (*after_each)(void);
} CALLS[] = {
    {"getppid", .make = traced_getppid},
    {"invalid", .make = traced_invalid},
    {"read", traced_read, .before_all = open_zero},
    {"read-blocking", traced_read, start_partner, .before_each = traced_write},
    {"stat", .make = traced_stat},
    {"clock-vdso", .make = traced_clock},
    {"seccomp-constant", traced_getppid, .before_all = filter_on_number},
    {"seccomp-argument", traced_getppid, .before_all = filter_on_argument},
    {"write", traced_write, .before_all = open_null},
    {"open", traced_open, .after_each = traced_close},
    {"close", traced_close, .before_each = traced_open},
    {"read-4k", traced_read_block, .before_all = open_cached_file},
    {"write-4k", traced_write_block, .before_all = open_cached_file},
    {"write-line", traced_write_line, .before_all = open_empty_file},
    {"pipe-write", traced_write, open_pipe, .after_each = traced_read},
    {"pipe-read", traced_read, open_pipe, .before_each = traced_write},
    {"unix-write", traced_write, connect_unix, .after_each = traced_read},
    {"unix-read", traced_read, connect_unix, .before_each = traced_write},
    {"tcp-write", traced_write, connect_tcp, .after_each = traced_read},
    {"tcp-read", traced_read, .before_all = connect_and_send_ahead},
    {"epoll-wait", traced_epoll_wait, .before_all = watch_ready_pipe},
    {"futex-wake", .make = traced_futex_wake},
};

static void repeat(const struct call *call) {
    length = (size_t)snprintf(text, sizeof text, "%s", call->name);
    if (call->before_all)
        call->before_all();
    for (int turn = 0; turn < WARM_UPS + REPEATS; turn++) {
        require(!call->before_each || call->before_each(), call->name);
        if (turn >= WARM_UPS)
            hand_over(CALL, text, length);
        require(call->make(), call->name);
        require(!call->after_each || call->after_each(), call->name);
    }
}

// A filter cannot be taken off again, so each call has its own process.
static void repeat_in_child(const struct call *call) {
    pid_t child = fork();
    if (child == 0) {
        repeat(call);
        _exit(0);
    }
    int outcome = 1;
    if (waitpid(child, &outcome, 0) != child || outcome != 0)
        exit(1);
}

int main(int count, char **arguments) {
    for (int at = 1; at < count; at++) {
        if (strcmp(arguments[at], "symbols") == 0)
            hand_over_symbols();
        for (size_t row = 0; row < COUNT(CALLS); row++)
            if (strcmp(arguments[at], CALLS[row].name) == 0)
                repeat_in_child(&CALLS[row]);
    }
    hand_over_facts();
    return 0;
}
