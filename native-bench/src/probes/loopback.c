#include "probes/loopback.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

bool open_port(struct subject *subject, int type) {
    struct sockaddr_in port = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof port;
    subject->fd = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    if (subject->fd < 0)
        return refused(subject, "socket");
    if (bind(subject->fd, (struct sockaddr *)&port, length) ||
        getsockname(subject->fd, (struct sockaddr *)&port, &length))
        return refused(subject, "binding to loopback");
    subject->position = port.sin_port;
    return type != SOCK_STREAM || !listen(subject->fd, 1) || refused(subject, "listen");
}

bool connect_to_port(struct subject *subject, int type) {
    struct sockaddr_in port = {.sin_family = AF_INET,
                               .sin_port = (in_port_t)subject->position,
                               .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    subject->peer = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    if (subject->peer < 0)
        return refused(subject, "socket");
    return !connect(subject->peer, (struct sockaddr *)&port, sizeof port) ||
           refused(subject, "connecting to loopback");
}

bool connect_tcp(struct subject *subject) {
    if (!open_port(subject, SOCK_STREAM) || !connect_to_port(subject, SOCK_STREAM))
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
    return open_port(subject, SOCK_DGRAM) && connect_to_port(subject, SOCK_DGRAM);
}
