#include "profile/descriptors.h"

#include "machine/tree.h"

#include <stdio.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>

const char *const DESCRIPTOR_NAMES[DESCRIPTOR_COUNT] = {
    [ON_DEVICE] = "device",     [ON_EVENT] = "event",    [ON_FILE] = "file",
    [ON_TERMINAL] = "terminal", [ON_PIPE] = "pipe",      [ON_UNIX] = "local socket",
    [ON_UDP] = "UDP socket",    [ON_TCP] = "TCP socket",
};

/* Consoles and serial lines, /dev/tty, and pseudo-terminals, by the kernel's list of devices. */
static bool is_terminal(unsigned number) {
    return number == 4 || number == 5 || (number >= 136 && number <= 143);
}

enum descriptor descriptor_of(pid_t task, int fd, bool *is_stream) {
    char path[64];
    char protocol[32] = "";
    struct stat status;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)task, fd);
    if (stat(path, &status))
        return ON_NOTHING;
    if (S_ISSOCK(status.st_mode))
        getxattr(path, "system.sockprotoname", protocol, sizeof protocol - 1);
    bool tcp = starts_with(protocol, "TCP");
    bool endless = major(status.st_rdev) == 1 && minor(status.st_rdev) <= 9; /* zero, urandom */
    if (is_stream)
        *is_stream = tcp || starts_with(protocol, "UNIX-STREAM") || endless;
    if (S_ISSOCK(status.st_mode))
        return tcp ? ON_TCP : starts_with(protocol, "UDP") ? ON_UDP : ON_UNIX;
    if (S_ISFIFO(status.st_mode))
        return ON_PIPE;
    if (S_ISCHR(status.st_mode))
        return is_terminal(major(status.st_rdev)) ? ON_TERMINAL : ON_DEVICE;
    return status.st_mode & S_IFMT ? ON_FILE : ON_EVENT;
}
