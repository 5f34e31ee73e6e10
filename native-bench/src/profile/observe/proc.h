/* Other processes, as /proc shows them. A thread's id serves as a `pid` too. */
#ifndef SYSCOST_PROFILE_PROC_H
#define SYSCOST_PROFILE_PROC_H

#include "profile/recording.h"

/* The text of /proc/PID/NAME for the caller to free, or NULL. */
char *proc_text(pid_t pid, const char *name);
void proc_link(pid_t pid, const char *name, char *text, size_t size);

/* The value of a "key: value" line there, or -1. */
double proc_value(pid_t pid, const char *name, const char *key);
unsigned long long proc_bits(pid_t pid, const char *name, const char *key, int base);

/* Reads the stat file's fields, numbered as in proc(5). Returns the state, or 0 if it is gone. */
enum {
    STAT_SYSTEM = 15,
    STAT_CHILDREN_USER,
    STAT_CHILDREN_SYSTEM,
    STAT_THREADS = 20,
    STAT_STACK = 28,
    STAT_FIELDS
};
char proc_stat(pid_t pid, double fields[STAT_FIELDS]);

/* Adds the process's reads and writes. False if they are hidden. */
bool proc_add_io(pid_t pid, struct usage *usage);

/* Calls `visit` for each thread of a process and of its descendants. */
typedef void thread_visitor(pid_t process, pid_t thread, void *state);
void proc_each_thread(pid_t process, thread_visitor *visit, void *state);

/* The totals so far of a process, if `with_root`, and of its descendants, living or waited for.
 * `wall_ns` is the monotonic clock's reading. */
struct usage proc_usage(pid_t root, bool with_root);

/* The name of something that is known to run in every call of `pid`, or NULL. */
const char *proc_find_hook(pid_t pid);
extern const char SECCOMP_HOOK[];

#endif
