#include "probes/wipe_code.h"

#define FUNCTION(name, body)                                                                       \
    __asm__(".pushsection .text; .balign 64; .globl " #name "; .hidden " #name "\n"                \
            ".type " #name ", %function\n" #name ":\n" body "\n.popsection")

/* clang-format off */
#if HAS_WIPE_CODE && defined(__x86_64__)

/* Three cycles each, and no change to the value. */
#define SLOWLY(value) ".rept 8; imul $1, " value ", " value "; .endr\n"

/* Line i leads to line 5i + 1, which visits them all. The jump is a return to a changed address. */
FUNCTION(wipe_run_lines,
    "lea -1(%rdi), %esi; xor %ecx, %ecx\n"
    "lea 1f(%rip), %rdx; lea 3f(%rip), %r8; .balign 64\n"
    "1:; .rept 256\n"
    "lea 1(%rcx,%rcx,4), %ecx; and %esi, %ecx\n"
    SLOWLY("%ecx")
    "imul $64, %ecx, %eax; add %rdx, %rax; dec %edi; cmovz %r8, %rax\n"
    "call 2f; int3; 2: mov %rax, (%rsp); ret; .balign 64, 0xcc\n"
    ".endr; 3: ret");

FUNCTION(wipe_displace_lines,
    ".rept 1536; jmp 1f; .balign 64, 0xcc; 1:; .endr; ret");

FUNCTION(wipe_descend,
    ".rept 16\n"
    "push %rdx; dec %edx; jz 1f; call 3f; jmp 2f\n"
    "1: call *%rsi\n"
    "2: mov %rsp, %rcx\n"
    SLOWLY("%rcx")
    "lea 8(%rcx), %rsp; ret; .balign 64, 0xcc; 3:\n"
    ".endr; ud2");

FUNCTION(wipe_displace_returns,
    ".rept 64; call 1f; int3; 1:; .endr; add $512, %rsp; ret");

FUNCTION(wipe_run_branches,
    ".rept 16\n"
    ".rept 16; rol $1, %rsi; jc 1f; nop; 1: .balign 16; .endr\n"
    "sub $16, %edi; jz 2f; .balign 16\n"
    ".endr; 2: ret");

FUNCTION(wipe_displace_jumps,
    ".rept 24576; jmp 1f; .balign 4; 1:; .endr; ret");

#elif HAS_WIPE_CODE

/* x9 holds 1. Two to five cycles each. */
#define SLOWLY(value) ".rept 6; mul " value ", " value ", x9; .endr\n"

FUNCTION(wipe_run_lines,
    "mov x10, x30; mov x9, 1; sub x1, x0, 1; mov x2, 0\n"
    "adr x3, 1f; adr x4, 4f; .balign 64\n"
    "1:; .rept 256\n"
    "add x2, x2, x2, lsl 2; add x2, x2, 1; and x2, x2, x1\n"
    SLOWLY("x2")
    "add x5, x3, x2, lsl 6; subs x0, x0, 1; bl 3f; 2: b 2b\n"
    "3: csel x30, x4, x5, eq; ret; .balign 64\n"
    ".endr; 4: ret x10");

/* Apple's cores hold 192 KiB. */
FUNCTION(wipe_displace_lines,
    ".rept 4096; b 1f; .balign 64; 1:; .endr; ret");

FUNCTION(wipe_descend,
    ".rept 16\n"
    "str x30, [sp, -16]!; subs x2, x2, 1; b.eq 1f; bl 3f; b 2f\n"
    "1: blr x1\n"
    "2: mov x9, 1; mov x3, sp\n"
    SLOWLY("x3")
    "add sp, x3, 16; ldr x30, [x3]; ret; .balign 64; 3:\n"
    ".endr; brk 0");

FUNCTION(wipe_displace_returns,
    "mov x10, x30; .rept 64; bl 2f; 1: b 1b; 2:; .endr; ret x10");

FUNCTION(wipe_run_branches,
    ".rept 16\n"
    ".rept 16; ror x1, x1, 63; tbnz x1, 0, 1f; nop; 1: nop; .endr\n"
    "subs x0, x0, 16; b.eq 2f; .balign 16\n"
    ".endr; 2: ret");

FUNCTION(wipe_displace_jumps,
    ".rept 24576; b 1f; 1:; .endr; ret");

#else

void wipe_displace_jumps(void) {}

#endif
/* clang-format on */
