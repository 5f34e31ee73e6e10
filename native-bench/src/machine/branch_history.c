// How an arm64 kernel clears the branch history on a core. The numbers are facts from Linux's
// proton-pack.c and from Trusted Firmware-A, which knows the revisions that gained ECBHB.
#include "machine/core_design.h"
#include "machine/tree.h"

enum { ARM = 0x41, FIRST_ARMV9_2 = 0xd80 };

static const struct {
    int part, rounds;
    int fixed_in; // the first revision with ECBHB: 0x11 is r1p1
} CORES[] = {
    {0xd03, 0, 0},      // Cortex-A53, which like the other little cores is not affected
    {0xd04, 0, 0},      // Cortex-A35
    {0xd05, 0, 0},      // Cortex-A55
    {0xd46, 0, 0},      // Cortex-A510
    {0xd08, 8, 0},      // Cortex-A72
    {0xd0b, 24, 0},     // Cortex-A76
    {0xd0c, 24, 0},     // Neoverse N1
    {0xd0d, 24, 0},     // Cortex-A77
    {0xd40, 32, 0},     // Neoverse V1
    {0xd41, 32, 0},     // Cortex-A78
    {0xd42, 32, 0},     // Cortex-A78AE
    {0xd44, 32, 0},     // Cortex-X1
    {0xd47, 32, 0},     // Cortex-A710
    {0xd48, 32, 0},     // Cortex-X2
    {0xd49, 32, 0},     // Neoverse N2
    {0xd4b, 32, 0},     // Cortex-A78C
    {0xd4d, 38, 0x11},  // Cortex-A715
    {0xd4e, 132, 0x11}, // Cortex-X3
    {0xd4f, 132, 0x01}, // Neoverse V2
};

struct history_loop machine_history_loop(const struct cpu_facts *cpu) {
    struct history_loop loop = {UNKNOWN, false};
    if (cpu->implementer != ARM)
        return loop;
    if (cpu->part >= FIRST_ARMV9_2)
        loop.rounds = 0;
    for (size_t i = 0; i < LENGTH_OF(CORES); i++) {
        bool fixed = CORES[i].fixed_in && cpu->variant * 16 + cpu->revision >= CORES[i].fixed_in;
        if (cpu->part == CORES[i].part)
            loop.rounds = fixed ? 0 : CORES[i].rounds;
    }
    loop.ends_with_sb = design_has_flag(cpu, "sb");
    return loop;
}
