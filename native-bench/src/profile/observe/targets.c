/* What a call acts on: a path, an address, or a descriptor, which is looked at but never opened. */
#include "machine/tree.h"
#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>

/* Asking /proc takes longer than a stop does, so the answer is kept until the descriptor closes. */
enum { KEPT = 1024 };
static struct known {
    pid_t process;
    int fd;
    struct open_file file;
    char target[TARGET_SIZE];
} known[KEPT];

struct open_file open_file(pid_t task, int fd) {
    char path[64];
    char protocol[32] = "";
    struct stat status;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)task, fd);
    if (stat(path, &status))
        return (struct open_file){.kind = ON_NOTHING};
    if (S_ISSOCK(status.st_mode)) {
        getxattr(path, "system.sockprotoname", protocol, sizeof protocol - 1);
        if (strstr(protocol, "TCP"))
            return (struct open_file){ON_TCP, .is_stream = true};
        return (struct open_file){starts_with(protocol, "UDP") ? ON_UDP : ON_UNIX,
                                  .is_stream = starts_with(protocol, "UNIX-STREAM")};
    }
    if (S_ISFIFO(status.st_mode))
        return (struct open_file){.kind = ON_PIPE};
    if (!S_ISCHR(status.st_mode))
        return (struct open_file){.kind = status.st_mode & S_IFMT ? ON_FILE : ON_EVENT};
    /* By the kernel's list of devices, 1 is /dev/zero and its like, and these are terminals. */
    unsigned driver = major(status.st_rdev);
    if (driver == 4 || driver == 5 || (driver >= 136 && driver <= 143))
        return (struct open_file){.kind = ON_TERMINAL};
    return (struct open_file){ON_DEVICE, driver == 1 && minor(status.st_rdev) <= 9, driver != 1};
}

/* A path that is too long keeps its end. */
static void set_target(char target[TARGET_SIZE], const char *text) {
    size_t length = strlen(text);
    if (length < TARGET_SIZE)
        memcpy(target, text, length + 1);
    else
        snprintf(target, TARGET_SIZE, "...%.*s", TARGET_SIZE - 4, text + length - TARGET_SIZE + 4);
}

static struct known *slot_of(pid_t process, int fd) {
    return &known[((unsigned)process * 61 + (unsigned)fd) % KEPT];
}

static const struct known *look_up(pid_t process, pid_t thread, int fd) {
    static const char *const STANDARD[] = {" (standard input)", " (standard output)",
                                           " (standard error)"};
    struct known *slot = slot_of(process, fd);
    char link[32];
    char text[PATH_SIZE];
    if (slot->process == process && slot->fd == fd && slot->file.kind)
        return slot;
    *slot = (struct known){process, fd, .file = open_file(thread, fd)};
    snprintf(link, sizeof link, "fd/%d", fd);
    if (slot->file.kind >= ON_PIPE)
        snprintf(text, sizeof text, "a %s%s", DESCRIPTOR_NAMES[slot->file.kind],
                 fd >= 0 && fd <= 2 ? STANDARD[fd] : "");
    else
        proc_link(thread, link, text, sizeof text);
    set_target(slot->target, text);
    return slot;
}

bool target_is_driver(const struct task *task, int fd) {
    return look_up(task->process, task->id, fd)->file.is_driver;
}

void targets_forget(pid_t process) {
    for (struct known *slot = known; slot < known + KEPT; slot++)
        if (!process || slot->process == process)
            slot->process = 0;
}

static void take_descriptor(struct call *call, int fd) {
    const struct known *slot = look_up(call->process, call->thread, fd);
    call->descriptor = slot->file.kind;
    memcpy(call->target, slot->target, TARGET_SIZE);
}

static void take_address(struct call *call) {
    union {
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } to = {0};
    char host[INET6_ADDRSTRLEN];
    peek(call->thread, call->arguments[1], &to, sizeof to);
    void *address = to.four.sin_family == AF_INET ? (void *)&to.four.sin_addr : &to.six.sin6_addr;
    if (inet_ntop(to.four.sin_family, address, host, sizeof host))
        snprintf(call->target, TARGET_SIZE, "a TCP socket to %s, port %d", host,
                 ntohs(to.four.sin_port));
}

void target_at_entry(struct call *call) {
    unsigned takes = call_type(call->number)->takes;
    char path[PATH_SIZE / 4] = "";
    call->descriptor = ON_NOTHING;
    if (takes >= TAKES_PATH)
        peek(call->thread, call->arguments[takes != TAKES_PATH], path, sizeof path - 1);
    set_target(call->target, path);
    if (takes == TAKES_DESCRIPTOR || (takes == TAKES_FOLDER_AND_PATH && !path[0]))
        take_descriptor(call, (int)call->arguments[0]);
    if (call->descriptor == ON_TCP && call_is(call->number, "connect"))
        take_address(call);
}

void target_at_exit(struct call *call) {
    if (call_type(call->number)->kind == KIND_OPEN && call->result >= 0) {
        slot_of(call->process, (int)call->result)->process = 0;
        take_descriptor(call, (int)call->result);
    } else if (call_is(call->number, "close dup2 dup3")) {
        slot_of(call->process, (int)call->arguments[!call_is(call->number, "close")])->process = 0;
    } else if (call_is(call->number, "close_range execve execveat exit_group")) {
        targets_forget(call->process);
    }
}
