/* A thread that ptrace has stopped: its registers, its memory and the call that it is in. */
#ifndef SYSCOST_PROFILE_STOPPED_H
#define SYSCOST_PROFILE_STOPPED_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* The kernel's ABI, from ptrace(2). Its headers may be old or missing. */
enum { CONTINUE = 7, DETACH = 17, TO_NEXT_CALL = 24, GET_EVENT_MESSAGE = 0x4201, GET_SIGNAL };
enum { SET_SIGNAL = 0x4203, GET_REGISTERS, SET_REGISTERS, SEIZE, INTERRUPT, LISTEN };
enum { GET_CALL = 0x420e, MARK_CALLS = 1, FOLLOW_FORKS = 2 | 4 | 8, REPORT_EXEC = 0x10 };
enum {
    AT_CALL = SIGTRAP | 0x80,
    EVENT_EXEC = 4,
    EVENT_SECCOMP = 7,
    EVENT_STOP = 128,
    AT_ENTRY = 1
};

#if defined(__x86_64__)
enum { REGISTERS = 27, RESULT = 10, NUMBER = 10, PC = 16, SP = 19, CALL_LENGTH = 2 };
#else
enum { REGISTERS = 34, RESULT = 0, NUMBER = 8, PC = 32, SP = 31, CALL_LENGTH = 4 };
#endif

struct registers {
    uint64_t at[REGISTERS];
};

struct stopped_call {
    uint8_t stage;
    uint32_t arch;
    uint64_t instruction, stack;
    int64_t number_or_result;
    uint64_t arguments[6];
};

long trace(int request, pid_t task, long address, long data);
bool ask_about_call(pid_t task, struct stopped_call *call);

/* False for a 32-bit program too. */
bool get_registers(pid_t task, struct registers *registers);

/* `which` is NUMBER, for a call that is to be made, or RESULT. */
void set_call(pid_t task, struct registers *registers, uint64_t pc, const uint64_t arguments[6],
              int which, int64_t value);

/* At a call's entry: makes the thread return to its program, and only then begin the call. */
void back_out_of_call(pid_t task, const struct stopped_call *call);

/* At a stop that no call made: whether the thread has just come out of a call, and which. On arm64
 * the return from a signal handler looks the same, and gives a wrong first argument. */
bool find_ended_call(pid_t task, const struct registers *registers, struct stopped_call *call);

/* Returns how many bytes it got. */
size_t peek(pid_t task, uint64_t address, void *to, size_t size);
bool poke(pid_t task, uint64_t address, void *from, size_t size);

/* These codes never reach the program: the kernel makes the call again, or turns them to EINTR. */
static inline bool is_restart(int64_t result) {
    return result <= -512 && result >= -516;
}

#endif
