/* Other processes, as /proc shows them. */
#ifndef SYSCOST_PROFILE_PROC_H
#define SYSCOST_PROFILE_PROC_H

#include "profile/profile.h"

/* The text of /proc/PID/NAME for the caller to free, or NULL. */
char *proc_text(pid_t pid, const char *name);

/* The value of a "key: value" line there, or -1. */
double proc_value(pid_t pid, const char *name, const char *key);
unsigned long long proc_bits(pid_t pid, const char *name, const char *key, int base);

/* Reads a stat file's fields, numbered as in proc(5). Returns the state, or 0 if it is gone. */
enum {
    STAT_FAULTS = 10,
    STAT_CHILDREN_FAULTS,
    STAT_SYSTEM = 15,
    STAT_CHILDREN_USER,
    STAT_CHILDREN_SYSTEM
};
enum { STAT_STACK = 28, STAT_CORE = 39, STAT_FIELDS };
char proc_stat(pid_t pid, const char *name, double fields[STAT_FIELDS]);

/* Adds an io file's reads and writes. False if they are hidden. */
bool proc_add_io(pid_t pid, const char *name, struct usage *usage);

/* Calls `visit` for each number in /proc/PID/FOLDER, or with a pid of 0 in /proc itself. */
void proc_each(pid_t pid, const char *folder, void (*visit)(int number, void *state), void *state);

/* The same for each thread of a process and of its descendants. */
typedef void thread_visitor(pid_t process, pid_t thread, bool has_children, void *state);
void proc_each_thread(pid_t process, thread_visitor *visit, void *state);

/* The totals so far of a process, if `with_root`, and of its descendants, living or waited for. */
struct usage proc_usage(pid_t root, bool with_root);
void usage_add(struct usage *usage, const struct usage *more, double times);

/* The name of something that is known to run in every call of `pid`, or NULL. */
const char *proc_find_hook(pid_t pid);

extern const char SECCOMP_HOOK[];

#endif
