#include "profile/stopped.h"

#include <elf.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#if defined(__x86_64__)
static const int ARGUMENTS[] = {14, 13, 12, 7, 9, 8};
static const uint32_t CALL_INSTRUCTION = 0x050f;
#else
static const int ARGUMENTS[] = {0, 1, 2, 3, 4, 5};
static const uint32_t CALL_INSTRUCTION = 0xd4000001;
#endif

long trace(int request, pid_t task, long address, long data) {
    return syscall(SYS_ptrace, (long)request, (long)task, address, data);
}

bool ask_about_call(pid_t task, struct stopped_call *call) {
    *call = (struct stopped_call){0};
    return trace(GET_CALL, task, sizeof *call, (long)call) > 0;
}

bool get_registers(pid_t task, struct registers *registers) {
    struct iovec room = {registers, sizeof *registers};
    return !trace(GET_REGISTERS, task, NT_PRSTATUS, (long)&room) &&
           room.iov_len == sizeof *registers;
}

void set_call(pid_t task, struct registers *registers, uint64_t pc, const uint64_t arguments[6],
              int which, int64_t value) {
    for (int i = 0; i < 6; i++)
        registers->at[ARGUMENTS[i]] = arguments[i];
    registers->at[which] = (uint64_t)value;
    registers->at[PC] = pc;
    trace(SET_REGISTERS, task, NT_PRSTATUS, (long)&(struct iovec){registers, sizeof *registers});
}

bool follows_call(pid_t task, uint64_t address) {
    uint32_t last = 0;
    return peek(task, address - CALL_LENGTH, &last, CALL_LENGTH) && last == CALL_INSTRUCTION;
}

enum place find_place(pid_t task, const struct registers *registers, struct stopped_call *call) {
#if defined(__x86_64__)
    enum { RCX = 11, NUMBER_AT_ENTRY = 15 };
    (void)task;
    call->number_or_result = (int64_t)registers->at[NUMBER_AT_ENTRY];
    for (int i = 0; i < 6; i++)
        call->arguments[i] = registers->at[ARGUMENTS[i]];
    if (call->number_or_result >= 0)
        return IN_CALL;
    return registers->at[PC] == registers->at[RCX] ? JUST_RETURNED : IN_USER_SPACE;
#else
    siginfo_t real;
    if (!follows_call(task, registers->at[PC]) || trace(GET_SIGNAL, task, 0, (long)&real))
        return IN_USER_SPACE;
    /* The result has replaced the first argument, which the kernel shows only at a call's stop. */
    siginfo_t at_call = {.si_signo = SIGTRAP, .si_code = SIGTRAP | EVENT_SECCOMP << 8};
    trace(SET_SIGNAL, task, 0, (long)&at_call);
    ask_about_call(task, call);
    trace(SET_SIGNAL, task, 0, (long)&real);
    call->number_or_result = (int64_t)registers->at[NUMBER];
    return IN_CALL;
#endif
}

static struct iovec elsewhere(uint64_t address, size_t size) {
    return (struct iovec){(void *)(uintptr_t)address, size}; // NOLINT(performance-no-int-to-ptr)
}

size_t peek(pid_t task, uint64_t address, void *to, size_t size) {
    struct iovec there = elsewhere(address, size);
    ssize_t got = process_vm_readv(task, &(struct iovec){to, size}, 1, &there, 1, 0);
    return got > 0 ? (size_t)got : 0;
}

bool poke(pid_t task, uint64_t address, void *from, size_t size) {
    struct iovec there = elsewhere(address, size);
    return process_vm_writev(task, &(struct iovec){from, size}, 1, &there, 1, 0) == (ssize_t)size;
}

/* The stack holds the count of arguments, the arguments, the environment and the kernel's pairs. */
void set_exec_again(pid_t task) {
    struct registers registers;
    uint64_t pair[2];
    if (!get_registers(task, &registers) || !peek(task, registers.at[SP], pair, 8))
        return;
    uint64_t arguments[6] = {0, registers.at[SP] + 8, registers.at[SP] + 8 * (pair[0] + 2)};
    uint64_t at = arguments[2];
    while (peek(task, at, pair, 8) && pair[0])
        at += 8;
    for (at += 8; peek(task, at, pair, sizeof pair) && pair[0]; at += sizeof pair)
        arguments[0] = pair[0] == AT_EXECFN ? pair[1] : arguments[0];
    /* A program that was started from a descriptor may have no other name left. */
    char name[] = "/proc/self/exe";
    if (peek(task, arguments[0], pair, 8) < 8 || !memcmp(pair, "/dev/fd/", 8))
        poke(task, arguments[0] = registers.at[SP] - sizeof name, name, sizeof name);
    if (!trace(POKE, task, (long)registers.at[PC], (long)CALL_INSTRUCTION))
        set_call(task, &registers, registers.at[PC], arguments, NUMBER, SYS_execve);
}
