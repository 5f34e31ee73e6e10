/* Scratch objects that stand in for a program's own, which are never touched. */
#ifndef SYSCOST_PROFILE_STAND_INS_H
#define SYSCOST_PROFILE_STAND_INS_H

#include "profile/descriptors.h"

/* Opens a descriptor that has a peer. What is written to ends[1] is read from ends[0]. */
bool stand_in_open(enum descriptor kind, int ends[2]);

#endif
