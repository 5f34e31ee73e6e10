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

/* The child executes the program afresh. If it cannot, this returns, and it works as a fork. */
void layout_renew(void);

/* The parent calls this once the child has ended. Returns false if the exec itself killed the child
 * before it did any work, in which case later children do not try to exec. */
bool layout_settle(const struct harness *harness);

/* The new image calls this to get its assignment. Returns NULL for an ordinary command line. */
const struct assignment *layout_arrive(int argc, char **argv);

#endif
