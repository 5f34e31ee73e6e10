/* As `prepare`: two sockets of this process, joined locally. `peer` sends, and `fd` receives. */
#ifndef SYSCOST_LOOPBACK_H
#define SYSCOST_LOOPBACK_H

#include "probes/probe.h"

bool connect_tcp(struct subject *subject);
bool connect_udp(struct subject *subject);
bool connect_unix(struct subject *subject);

/* Their two steps: `fd` takes a loopback port, kept in `position`; a new `peer` connects to it. */
bool open_port(struct subject *subject, int type);
bool connect_to_port(struct subject *subject, int type);

#endif
