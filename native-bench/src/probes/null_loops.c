#include "probes/null_loops.h"

#include "system/inline_syscall.h"

/*
 * The loops differ in one instruction. They share a page of their own, and each starts a cache
 * line. libc is reached by a call and an indirect jump, as a dynamically linked program reaches it,
 * whatever this build's linker would have made of that.
 */
#if HAS_INLINE_SYSCALL && defined(__x86_64__)
__asm__(".macro null_loop name, number, argument, crossing:vararg\n"
        "    .balign 256\n"
        "    .globl \\name\n"
        "    .type \\name, @function\n"
        "\\name:\n"
        "    push %rbx; push %rbp; push %r12; push %r13; push %r14\n"
        "    mov %edi, %ebx\n"
        "    mov %rsi, %rbp\n"
        "    mov %rdx, %r12\n"
        "    mov syscall@GOTPCREL(%rip), %r13\n"
        "    jmp 1f\n"
        "    .balign 64\n"
        "1:  mov %rbp, \\number\n"
        "    mov $-1, \\argument\n"
        "    \\crossing\n"
        "    mov %rax, %rcx\n"
        "    xor %r12, %rcx\n"
        "    js 2f\n"
        "    sub $1, %ebx\n"
        "    ja 1b\n"
        "2:  pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx\n"
        "    ret\n"
        "    .size \\name, . - \\name\n"
        ".endm\n"
        ".pushsection .text.null_loops, \"ax\", @progbits\n"
        ".balign 4096\n"
        "null_loop null_loop_through_libc, %rdi, %rsi, call null_loop_to_libc\n"
        "null_loop null_loop_inline, %rax, %rdi, syscall\n"
        ".balign 256\n"
        "null_loop_to_libc: jmp *%r13\n"
        "    int3\n"
        "null_loop null_loop_jumping_back, %rax, %rdi, call null_loop_wrapper\n"
        ".balign 256\n"
        "null_loop_wrapper: syscall\n"
        "    pop %rcx\n"
        "    jmp *%rcx\n"
        "    int3\n"
        ".balign 4096\n"
        ".popsection\n");
#elif HAS_INLINE_SYSCALL
__asm__(".macro null_loop name, number, argument, crossing:vararg\n"
        "    .balign 256\n"
        "    .globl \\name\n"
        "    .type \\name, %function\n"
        "\\name:\n"
        "    hint 34\n" /* bti c */
        "    stp x29, x30, [sp, -48]!\n"
        "    mov x29, sp\n"
        "    stp x19, x20, [sp, 16]\n"
        "    stp x21, x22, [sp, 32]\n"
        "    mov w19, w0\n"
        "    mov x20, x1\n"
        "    mov x21, x2\n"
        "    adrp x22, :got:syscall\n"
        "    ldr x22, [x22, :got_lo12:syscall]\n"
        "    b 1f\n"
        "    .balign 64\n"
        "1:  mov \\number, x20\n"
        "    mov \\argument, -1\n"
        "    \\crossing\n"
        "    eor x9, x0, x21\n"
        "    tbnz x9, 63, 2f\n"
        "    subs w19, w19, 1\n"
        "    b.hi 1b\n"
        "2:  ldp x21, x22, [sp, 32]\n"
        "    ldp x19, x20, [sp, 16]\n"
        "    ldp x29, x30, [sp], 48\n"
        "    ret\n"
        "    .size \\name, . - \\name\n"
        ".endm\n"
        ".pushsection .text.null_loops, \"ax\", %progbits\n"
        ".balign 4096\n"
        "null_loop null_loop_through_libc, x0, x1, bl null_loop_to_libc\n"
        "null_loop null_loop_inline, x8, x0, svc 0\n"
        ".balign 256\n"
        "null_loop_to_libc: mov x17, x22\n"
        "    br x17\n"
        ".balign 4096\n"
        ".popsection\n");
#else
__attribute__((aligned(256))) long null_loop_through_libc(uint32_t turns, long number,
                                                          long outcome) {
    long result;
    do
        result = syscall(number, -1L);
    while ((result ^ outcome) >= 0 && turns-- > 1);
    return result;
}

long null_loop_inline(uint32_t turns, long number, long outcome) {
    long result = null_loop_through_libc(turns, number, outcome);
    return result == -1 ? -errno : result;
}
#endif
