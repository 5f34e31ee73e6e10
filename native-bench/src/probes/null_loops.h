/*
 * The loops that time null calls. Where a loop lies and which branches it takes can move what
 * the kernel's own code costs, so on x86-64 and arm64 no compiler has a say in them.
 */
#ifndef SYSCOST_NULL_LOOPS_H
#define SYSCOST_NULL_LOOPS_H

#include <stdint.h>

enum { MUST_SUCCEED = 0, MUST_FAIL = -1 };

/*
 * Each makes call `number` with -1 as its argument, `turns` times, at least once. It stops early at
 * a result whose sign is not that of `outcome`, and returns the last result: from libc -1 with
 * errno for a failure, and from the instruction -errno.
 */
long null_loop_through_libc(uint32_t turns, long number, long outcome);
long null_loop_inline(uint32_t turns, long number, long outcome);

#if defined(__x86_64__) && defined(__LP64__)
#define HAS_JUMPING_LOOP 1
/* As the inline loop, with the instruction in a function that leaves by a jump, not a return. */
long null_loop_jumping_back(uint32_t turns, long number, long outcome);
#endif

#endif
