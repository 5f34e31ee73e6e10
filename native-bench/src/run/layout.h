/*
 * What a call costs depends a little on where code, stack and libraries lie, and a fork keeps its
 * parent's addresses. So a worker executes this program afresh, and is handed its shift.
 */
#ifndef SYSCOST_LAYOUT_H
#define SYSCOST_LAYOUT_H

#include "run/harness.h"

struct assignment {
    struct harness harness;
    struct shift shift;
};

/* In the parent, before the fork: leaves the assignment where a new image will find it. */
void layout_offer(const struct assignment *assignment);

/* In the child. Returns only if it cannot be done, and the child then works where it is. */
void layout_renew(void);

/* In the parent, once the child has ended. False if the attempt itself ended the child, before any
 * work was done; no other is made then. */
bool layout_settle(const struct harness *harness);

/* In the new image: its assignment. NULL for an ordinary command line. */
const struct assignment *layout_arrive(int argc, char **argv);

#endif
