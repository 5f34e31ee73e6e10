#include "profile/observe/stopped.h"

#include <elf.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#if defined(__x86_64__)
static const int ARGUMENTS[] = {14, 13, 12, 7, 9, 8};
enum { NUMBER_AT_ENTRY = 15 };
#else
static const int ARGUMENTS[] = {0, 1, 2, 3, 4, 5};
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

void back_out_of_call(pid_t task, const struct stopped_call *call) {
    struct registers registers;
    if (!get_registers(task, &registers))
        return;
#if defined(__x86_64__)
    registers.at[NUMBER_AT_ENTRY] = UINT64_MAX;
#else
    enum { ARM_CALL_NUMBER = 0x404 };
    trace(SET_REGISTERS, task, ARM_CALL_NUMBER, (long)&(struct iovec){&(int){-1}, sizeof(int)});
#endif
    set_call(task, &registers, registers.at[PC] - CALL_LENGTH, call->arguments, NUMBER,
             call->number_or_result);
}

bool find_ended_call(pid_t task, const struct registers *registers, struct stopped_call *call) {
#if defined(__x86_64__)

    (void)task;
    call->number_or_result = (int64_t)registers->at[NUMBER_AT_ENTRY];
    for (int i = 0; i < 6; i++)
        call->arguments[i] = registers->at[ARGUMENTS[i]];
    return call->number_or_result >= 0;
#else
    static const uint32_t SVC = 0xd4000001;
    uint32_t instruction = 0;
    siginfo_t real;
    peek(task, registers->at[PC] - CALL_LENGTH, &instruction, CALL_LENGTH);
    if (instruction != SVC || trace(GET_SIGNAL, task, 0, (long)&real))
        return false;
    /* The result has replaced the first argument. The kernel keeps a copy, but shows it only at a
     * call's own stop, so this stop is made to look like one for a moment. */
    siginfo_t at_call = {.si_signo = SIGTRAP, .si_code = SIGTRAP | EVENT_SECCOMP << 8};
    trace(SET_SIGNAL, task, 0, (long)&at_call);
    ask_about_call(task, call);
    trace(SET_SIGNAL, task, 0, (long)&real);
    call->number_or_result = (int64_t)registers->at[NUMBER];
    return true;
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
