/* What a call is named, and what kind of thing it does. */
#ifndef SYSCOST_PROFILE_CALLS_H
#define SYSCOST_PROFILE_CALLS_H

#include <stdbool.h>

#if defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
#define CAN_PROFILE 1
#else
#define CAN_PROFILE 0
#endif

enum { CALL_NAME_SIZE = 32 };

enum call_kind {
    KIND_OTHER,
    KIND_READ,
    KIND_WRITE,
    KIND_POLL,
    KIND_CLOCK,
    KIND_IDENTITY,
    KIND_RANDOM,
    KIND_LOCK,
    KIND_PATH,
    KIND_OPEN,
    KIND_MEMORY,
    KIND_SIGNALS,
    KIND_SYNC,
    KIND_COUNT
};

/* A negative or unknown number is "other". */
void call_name(long number, char name[CALL_NAME_SIZE]);
enum call_kind call_kind(const char *name);

static inline bool moves_bytes(enum call_kind kind) {
    return kind == KIND_READ || kind == KIND_WRITE;
}

/* Whether /proc/PID/io counts it as this kind, KIND_READ or KIND_WRITE. */
bool call_is_in_proc_io(const char *name, enum call_kind kind);

#endif
