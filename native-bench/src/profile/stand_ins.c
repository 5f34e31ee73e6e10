#include "profile/stand_ins.h"

#include "probes/loopback.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

static bool open_terminal(int ends[2]) {
    char name[64];
    struct winsize size;
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (ends[0] < 0 || unlockpt(ends[0]) || ptsname_r(ends[0], name, sizeof name))
        return false;
    if (!ioctl(STDOUT_FILENO, TIOCGWINSZ, &size))
        ioctl(ends[0], TIOCSWINSZ, &size);
    ends[1] = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC);
    return ends[1] >= 0;
}

bool stand_in_open(enum descriptor kind, int ends[2]) {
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
