/* What a call is named, what kind of thing it does, and what it acts on. */
#ifndef SYSCOST_PROFILE_CALLS_H
#define SYSCOST_PROFILE_CALLS_H

#include <stdbool.h>

#if defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
#define CAN_PROFILE 1
#else
#define CAN_PROFILE 0
#endif

/* Every higher number, and every call through the 32-bit interface, is counted as OTHER_CALL. */
enum { OTHER_CALL = 511, CALL_NAME_SIZE = 32 };

enum call_kind {
    KIND_READ,
    KIND_WRITE,
    KIND_POLL,
    KIND_SLEEP,
    KIND_LOCK,
    KIND_CLOCK,
    KIND_IDENTITY,
    KIND_RANDOM,
    KIND_PATH,
    KIND_OPEN,
    KIND_MEMORY,
    KIND_SIGNALS,
    KIND_SYNC,
    KIND_SPAWN,
    KIND_CONNECTION,
    KIND_OTHER
};

struct call_type {
    char name[CALL_NAME_SIZE];
    enum call_kind kind;
    enum { TAKES_NEITHER, TAKES_DESCRIPTOR, TAKES_PATH, TAKES_FOLDER_AND_PATH } takes;
    bool in_proc_io[2]; /* whether /proc/PID/io counts it, under KIND_READ and KIND_WRITE */
};

const struct call_type *call_type(int number);
void call_name(int number, char name[CALL_NAME_SIZE]);

/* Whether the call is one of `names`, which are separated by spaces. */
bool call_is(int number, const char *names);

static inline bool moves_bytes(int number) {
    return call_type(number)->kind <= KIND_WRITE;
}

enum descriptor {
    ON_NOTHING, /* the call takes no descriptor, or it could not be seen */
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

#endif
