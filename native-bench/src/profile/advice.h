/* What to do next. The page shows these sentences from the saved file, and derives none. */
#ifndef SYSCOST_PROFILE_ADVICE_H
#define SYSCOST_PROFILE_ADVICE_H

#include "profile/profile.h"

struct finding {
    const char *id, *finding, *cure;
    double saves_ns;    /* 0 if there is nothing to cure */
    bool saves_waiting; /* then it is elapsed time, and otherwise CPU time */
};

/* The one that saves most comes first. Returns how many there are, which is at least one. */
enum { MOST_FINDINGS = 4 };
int advise(const struct profile *profile, struct finding findings[MOST_FINDINGS]);

/* How to buffer in one language. */
struct runtime {
    const char *programs; /* an interpreter's names; or else */
    const char *mark;     /* text in the executable */
    const char *writing, *reading;
};

/* NULL if none is recognised. */
const struct runtime *runtime_of(const char *program, bool interpreters_only);

#endif
