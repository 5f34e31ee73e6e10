/*
 * Steps of the kernel's entry and exit code, replayed in user mode. Each is a lower bound, and
 * belongs to a machine's syscall only if its kernel runs that step.
 */
#include "probes/catalog.h"

#if defined(__x86_64__) && defined(__LP64__)

/* Repeats `body`, which may call labels in `helpers`. It steps over the red zone first, since the
 * compiler does not expect inline assembly to push or call. */
#define REPLAY(name, helpers, body)                                                                \
    static bool name(struct subject *subject, uint32_t turns) {                                    \
        (void)subject;                                                                             \
        __asm__ volatile("sub $144, %%rsp; mov %%ss, 8(%%rsp); jmp 8f\n"                           \
                         ".balign 64\n" helpers "\n"                                               \
                         ".balign 64\n"                                                            \
                         "8:" body "\n"                                                            \
                         "dec %0; jnz 8b; add $144, %%rsp"                                         \
                         : "+b"(turns)                                                             \
                         :                                                                         \
                         : "rax", "rcx", "cc", "memory");                                          \
        return true;                                                                               \
    }

REPLAY(registers, "",
       ".irp r,rdi,rsi,rdx,rcx,rax,r8,r9,r10,r11,rbx,rbp,r12,r13,r14,r15\n push %%\\r\n .endr\n"
       ".irp r,r15,r14,r13,r12,rbp,rbx,r11,r10,r9,r8,rax,rcx,rdx,rsi,rdi\n pop %%\\r\n .endr")

REPLAY(indirect_call, "1: ret", "lea 1b(%%rip), %%rax; call *%%rax")

/* The return is predicted into the trap at 3, and really goes to the address in rax. */
REPLAY(retpoline,
       "1: ret; .balign 32\n"
       "2: call 4f\n"
       "3: pause; lfence; jmp 3b\n"
       "4: mov %%rax, (%%rsp); ret",
       "lea 1b(%%rip), %%rax; call 2b")

REPLAY(plain_ret, "1: ret", "call 1b")

/* The function returns through a thunk that drops its own return address, so it is mispredicted. */
REPLAY(safe_ret,
       "1: call 2f; int3; .balign 32\n"
       "2: lea 8(%%rsp), %%rsp; ret; int3",
       "call 1b")

/* Five nested calls of five pairs of taken jumps push the caller's branches out of the history. */
REPLAY(bhb_clear,
       "1: mov $5, %%ecx; call 2f; lfence; ret; .balign 64\n"
       "2: call 3f; ret; .balign 64\n"
       "3: mov $5, %%eax\n"
       "4: jmp 5f; nop\n"
       "5: dec %%eax; jnz 4b; dec %%ecx; jnz 2b; ret",
       "call 1b")

/* Only the form with a memory operand, naming a writable segment, clears the buffers. */
REPLAY(verw, "", "verw 8(%%rsp)")

static const struct probe PROBES[] = {
    {"replay_registers", "saving and restoring 15 registers", registers, .flags = QUICK},
    {"replay_indirect_call", "a plain indirect call", indirect_call, .flags = QUICK},
    {"replay_retpoline", "an indirect call through a retpoline", retpoline, .flags = QUICK},
    {"replay_plain_ret", "a call with a plain return", plain_ret, .flags = QUICK},
    {"replay_safe_ret", "a call that returns by Safe RET", safe_ret, .flags = QUICK},
    {"replay_bhb_clear", "clearing the branch history", bhb_clear, .flags = QUICK},
    {"replay_verw", "one VERW, which may clear the CPU's buffers", verw, .flags = QUICK},
};

#elif defined(__aarch64__)

/* x18 is the platform's, and loading it back unchanged is harmless. */
#define EACH_PAIR(op)                                                                              \
    op " x0, x1, [sp, 0];" op " x2, x3, [sp, 16];" op " x4, x5, [sp, 32];" op                      \
       " x6, x7, [sp, 48];" op " x8, x9, [sp, 64];" op " x10, x11, [sp, 80];" op                   \
       " x12, x13, [sp, 96];" op " x14, x15, [sp, 112];" op " x16, x17, [sp, 128];" op             \
       " x18, x19, [sp, 144];" op " x20, x21, [sp, 160];" op " x22, x23, [sp, 176];" op            \
       " x24, x25, [sp, 192];" op " x26, x27, [sp, 208];" op " x28, x29, [sp, 224];"

static bool registers(struct subject *subject, uint32_t turns) {
    (void)subject;
    while (turns--)
        __asm__ volatile("sub sp, sp, 240;" EACH_PAIR("stp") EACH_PAIR("ldp") "add sp, sp, 240" ::
                             : "memory");
    return true;
}

static struct history_loop loop;

static bool find_history_loop(struct subject *subject) {
    loop = machine_history_loop(&subject->surroundings->machine->cpu);
    if (loop.rounds == UNKNOWN)
        return declined(subject, "this core's clearing sequence is not known");
    return loop.rounds || declined(subject, "the kernel runs no clearing loop on this core");
}

#define CLEAR_HISTORY(barrier)                                                                     \
    while (turns--) {                                                                              \
        uint64_t rounds = (uint64_t)loop.rounds;                                                   \
        __asm__ volatile("1: b 2f; 2: subs %0, %0, 1; b.ne 1b;" barrier : "+r"(rounds) : : "cc");  \
    }

static bool bhb_clear(struct subject *subject, uint32_t turns) {
    (void)subject;
    if (loop.ends_with_sb) {
        CLEAR_HISTORY(".inst 0xd50330ff; nop") /* SB, which older assemblers do not know */
    } else {
        CLEAR_HISTORY("dsb nsh; isb")
    }
    return true;
}

static const struct probe PROBES[] = {
    {"replay_registers", "saving and restoring 30 registers", registers, .flags = QUICK},
    {"replay_bhb_clear", "clearing the branch history", bhb_clear, find_history_loop,
     .flags = QUICK},
};

#else

static bool unsupported(struct subject *subject, uint32_t turns) {
    (void)turns;
    return declined(subject, "no replays for this architecture");
}

static const struct probe PROBES[] = {
    {"replay_registers", "saving and restoring the registers", unsupported, .flags = QUICK},
};

#endif

const struct group replays = GROUP("replays", STAGE_CROSSING, PROBES);
