/* What to do next. The site's calculator/advice.ts is held to the same tests/advice_cases.txt. */
#ifndef SYSCOST_PROFILE_ADVICE_H
#define SYSCOST_PROFILE_ADVICE_H

#include "profile/profile.h"

struct advice {
    const char *id;
    const char *finding;
    const char *step;
};

/* The main cause. */
const struct advice *advise(const struct profile *profile);

/* Whether something may be making every call dearer, besides. */
bool suspects_hook(const struct profile *profile);
extern const struct advice HOOK_ADVICE;

#endif
