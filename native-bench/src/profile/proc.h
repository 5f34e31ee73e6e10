/* Other processes, as /proc shows them. */
#ifndef SYSCOST_PROFILE_PROC_H
#define SYSCOST_PROFILE_PROC_H

#include "profile/profile.h"

/* The text of /proc/PID/NAME for the caller to free, or NULL. */
char *proc_text(pid_t pid, const char *name);

/* The value of a "key: value" line there, or -1. */
double proc_value(pid_t pid, const char *name, const char *key);

/* Calls `visit` for each number in /proc/PID/FOLDER, or with a pid of 0 in /proc itself. */
void proc_each(pid_t pid, const char *folder, void (*visit)(int number, void *state), void *state);

/* Adds `sign` times the process's reads and writes so far, with those of the children that it has
 * waited for. False if they are hidden. */
bool proc_add_io(pid_t pid, double sign, struct usage *usage);

/* The name of something that is known to run in every call of `pid`, or NULL. */
const char *proc_find_hook(pid_t pid);

extern const char SECCOMP_HOOK[];

#endif
