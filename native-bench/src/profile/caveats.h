#ifndef SYSCOST_PROFILE_CAVEATS_H
#define SYSCOST_PROFILE_CAVEATS_H

#include "profile/profile.h"

/* A sentence each, for the terminal and the file. */
extern const char *const CAVEATS[CAVEAT_COUNT];

#endif
