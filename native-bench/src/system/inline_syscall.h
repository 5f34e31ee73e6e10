/* The syscall instruction itself, with no function around it. Errors come back as -errno. */
#ifndef SYSCOST_INLINE_SYSCALL_H
#define SYSCOST_INLINE_SYSCALL_H

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))
#define HAS_INLINE_SYSCALL 1
#else
#define HAS_INLINE_SYSCALL 0
#endif

__attribute__((always_inline)) static inline long inline_syscall(long number, long first,
                                                                 long second) {
#if !HAS_INLINE_SYSCALL
    long result = syscall(number, first, second);
    return result == -1 ? -errno : result;
#elif defined(__x86_64__)
    __asm__ volatile("syscall" : "+a"(number) : "D"(first), "S"(second) : "rcx", "r11", "memory");
    return number;
#else
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = first;
    register long x1 __asm__("x1") = second;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1) : "memory");
    return x0;
#endif
}

#endif
