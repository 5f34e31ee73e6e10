/* What kind of thing another process's descriptor is. It is never opened. */
#ifndef SYSCOST_PROFILE_DESCRIPTORS_H
#define SYSCOST_PROFILE_DESCRIPTORS_H

#include <stdbool.h>
#include <sys/types.h>

enum descriptor {
    ON_NOTHING, /* the call takes none, or it could not be seen */
    ON_DEVICE,
    ON_EVENT, /* eventfd, timerfd and their like */
    ON_FILE,
    ON_TERMINAL,
    ON_PIPE,
    ON_UNIX,
    ON_UDP,
    ON_TCP,
    DESCRIPTOR_COUNT
};

extern const char *const DESCRIPTOR_NAMES[DESCRIPTOR_COUNT];

/* Whether someone else is at its far end. */
static inline bool has_peer(enum descriptor descriptor) {
    return descriptor >= ON_TERMINAL;
}

/* `is_stream`, if given, is set if two reads of it are known to give what one long one would. */
enum descriptor descriptor_of(pid_t task, int fd, bool *is_stream);

#endif
