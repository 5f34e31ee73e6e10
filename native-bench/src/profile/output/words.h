/* How figures and caveats are worded, in the terminal and in the file. */
#ifndef SYSCOST_PROFILE_WORDS_H
#define SYSCOST_PROFILE_WORDS_H

#include "profile/profile.h"

struct text {
    char is[48];
};

struct text duration_text(double ns, int width);
struct text count_text(double count);
struct text share_text(double part, double whole);

/* "1,204", "about 1,200", "1,200 to 1,900" or "at least 1,200". A range is rounded outwards. */
struct text range_text(struct range range);

extern const char *const CAVEATS[CAVEAT_COUNT];

#endif
