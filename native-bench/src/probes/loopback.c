#include "probes/loopback.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

static bool connect_to_own_port(struct subject *subject, int type) {
    struct sockaddr_in port = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *address = (struct sockaddr *)&port;
    socklen_t length = sizeof port;
    subject->fd = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    subject->peer = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    if (subject->fd < 0 || subject->peer < 0)
        return refused(subject, "socket");
    if (bind(subject->fd, address, length) || getsockname(subject->fd, address, &length))
        return refused(subject, "binding to loopback");
    if (type == SOCK_STREAM && listen(subject->fd, 1))
        return refused(subject, "listen");
    return !connect(subject->peer, address, length) || refused(subject, "connecting to loopback");
}

bool connect_tcp(struct subject *subject) {
    if (!connect_to_own_port(subject, SOCK_STREAM))
        return false;
    int listener = subject->fd;
    subject->fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (subject->fd < 0)
        return refused(subject, "accept");
    close(listener);
    int on = 1;
    return (!setsockopt(subject->peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) &&
            !setsockopt(subject->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on)) ||
           refused(subject, "setsockopt");
}

bool connect_unix(struct subject *subject) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return refused(subject, "socketpair");
    subject->fd = ends[0];
    subject->peer = ends[1];
    return true;
}

bool connect_udp(struct subject *subject) {
    return connect_to_own_port(subject, SOCK_DGRAM);
}
