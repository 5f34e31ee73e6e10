// What the trace recorder steps through. Each argument names a call, which a process of its own
// warms up and then repeats. The recorder waits at hand_over(), and records the next traced_*().
#include <dirent.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define APART __attribute__((noinline))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { WARM_UPS = 20, REPEATS = 7, NO_SUCH_CALL = 9999 };

static int source, sink;
static char byte;
static struct stat status;
static struct timespec now;

static void require(int holds, const char *what) {
    if (holds)
        return;
    perror(what);
    exit(1);
}

// Talking to the recorder

// Unlikely numbers, as process 1 has other code at the same address.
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

APART static int traced_stat(void) {
    return stat("/program", &status) == 0;
}

APART static int traced_clock(void) {
    return clock_gettime(CLOCK_MONOTONIC, &now) == 0;
}

// What each needs beforehand

static void open_zero(void) {
    source = open("/dev/zero", O_RDONLY);
}

static void wake_partner(void) {
    require(write(sink, &byte, 1) == 1, "write");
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
        wake_partner();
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
    void (*before_each)(void);
} CALLS[] = {
    {"getppid", traced_getppid, NULL, NULL},
    {"invalid", traced_invalid, NULL, NULL},
    {"read", traced_read, open_zero, NULL},
    {"read-blocking", traced_read, start_partner, wake_partner},
    {"stat", traced_stat, NULL, NULL},
    {"clock-vdso", traced_clock, NULL, NULL},
    {"seccomp-constant", traced_getppid, filter_on_number, NULL},
    {"seccomp-argument", traced_getppid, filter_on_argument, NULL},
};

static void repeat(const struct call *call) {
    length = (size_t)snprintf(text, sizeof text, "%s", call->name);
    if (call->before_all)
        call->before_all();
    for (int turn = 0; turn < WARM_UPS + REPEATS; turn++) {
        if (call->before_each)
            call->before_each();
        if (turn >= WARM_UPS)
            hand_over(CALL, text, length);
        require(call->make(), call->name);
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
