/* The structures that a syscall may wipe. Each has three sweeps, named wipe_<id>_<state>. */
#ifndef SYSCOST_WIPES_H
#define SYSCOST_WIPES_H

#include "probes/probe.h"

/* What comes just before the timed work. */
enum wipe_state {
    WIPE_WARM, /* nothing */
    WIPE_CALL, /* one getppid */
    WIPE_COLD, /* user code that is sure to displace it: what a wipe looks like on this core */
    WIPE_STATES
};

/* each(id, name, unit, first size, last size). The sizes reach to where common cores are full. */
/* clang-format off */
#define EACH_STRUCTURE(each)                                                                       \
    each(l1_data, "L1 data cache", "lines", 16, 512)                                               \
    each(l1_tlb, "first-level TLB", "pages", 2, 64)                                                \
    each(l2_tlb, "second-level TLB", "pages", 128, 1024)                                           \
    each(l1_code, "instruction cache", "lines", 16, 256)                                           \
    each(returns, "return predictor", "returns", 1, 16)                                            \
    each(branches, "branch predictor", "branches", 16, 256)
/* clang-format on */

#endif
