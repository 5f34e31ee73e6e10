/* The machine code of the wipe probes, for x86-64 and arm64. Its layout is what is measured. */
#ifndef SYSCOST_WIPE_CODE_H
#define SYSCOST_WIPE_CODE_H

#include "system/inline_syscall.h"

#include <stdint.h>

#define HAS_WIPE_CODE HAS_INLINE_SYSCALL

/* Reads the CPU's own counter, after all earlier work and before any later work. The vDSO's clock
 * will not do, because a wipe also slows its calls and loads. */
__attribute__((always_inline)) static inline uint64_t wipe_ticks(void) {
    uint64_t ticks = 0;
#if HAS_WIPE_CODE && defined(__x86_64__)
    __asm__ volatile("lfence; rdtsc; shl $32, %%rdx; or %%rdx, %0; lfence"
                     : "=a"(ticks)
                     :
                     : "rdx", "cc", "memory");
#elif HAS_WIPE_CODE
    __asm__ volatile("dsb nsh; isb; mrs %0, cntvct_el0; isb" : "=r"(ticks) : : "memory");
#endif
    return ticks;
}

/* Runs a power of two of lines of code, at most 256. Every jump between them is mispredicted, so
 * no line is fetched ahead, and the state of the branch predictor makes no difference. */
void wipe_run_lines(uint64_t lines);

/* Runs more code than any first-level instruction cache holds. */
void wipe_displace_lines(void);

/* Calls `bottom` from at most 16 functions deep, and returns what it does. Each return waits on a
 * slow sum, which hides every delay but that of its being mispredicted. */
uint64_t wipe_descend(void *argument, uint64_t (*bottom)(void *), uint64_t depth);

/* Makes more calls that never return than any return predictor holds. */
void wipe_displace_returns(void);

/* Runs a multiple of 16 branches, at most 256, each of which goes by the next bit of `pattern`. */
void wipe_run_branches(uint64_t branches, uint64_t pattern);

/* Takes more jumps than a branch predictor has room for. Does nothing on other architectures. */
void wipe_displace_jumps(void);

#endif
