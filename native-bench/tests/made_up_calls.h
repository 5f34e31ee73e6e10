/* Records made-up calls as the tracer would, so that adding up and advising have known answers. */
#ifndef SYSCOST_TEST_MADE_UP_CALLS_H
#define SYSCOST_TEST_MADE_UP_CALLS_H

#include "profile/profile.h"

/* Each made-up stop costs the program this much, and a null call this much. */
enum { STOP_NS = 2000, NULL_NS = 200 };

extern struct recording recording;
extern struct usage kernel; /* the kernel's totals so far */

/* `name`'s call by thread 1 of process 1, unless `call` names others. */
void made_up(const char *name, struct call call);
#define CALL(name, ...) made_up(name, (struct call){__VA_ARGS__})

/* Ends the stretch for want of budget, lets the program run free, and perhaps begins another. */
void run_free(struct usage gap, bool is_traced_again);

const struct profile *added_up(void);
struct row calls_named(const char *name);

#endif
