#include "machine/core_design.h"

#include <string.h>

#define IS_AMONG(value, ...) is_among(value, (const long long[]){__VA_ARGS__, UNKNOWN})

enum { INTEL_CORE_FAMILY = 6, NETBURST_FAMILY = 15 };
enum { ZEN_FAMILY = 0x17, ZEN_4_FAMILY = 0x19, ZEN_5_FAMILY = 0x1a };
enum { ARM = 0x41, BROADCOM = 0x42, CAVIUM = 0x43, HISILICON = 0x48, NVIDIA = 0x4e };

static bool is_among(long long value, const long long *list) {
    while (*list != UNKNOWN && *list != value)
        list++;
    return *list != UNKNOWN;
}

static bool is_intel(const struct cpu_facts *cpu, int family) {
    return !strcmp(cpu->vendor_id, "GenuineIntel") && cpu->family == family;
}

// POWER takes two cycles, and the Pentium 4 half of one. src/lib/domain/result/cycles.ts has the
// same rule.
bool design_counts_cycles(const struct machine *machine) {
    static const char *const KNOWN[] = {"x86",  "i386",    "i486", "i586",
                                        "i686", "aarch64", "arm",  "riscv"};
    for (size_t i = 0; i < sizeof KNOWN / sizeof KNOWN[0]; i++)
        if (!strncmp(machine->arch, KNOWN[i], strlen(KNOWN[i])))
            return !is_intel(&machine->cpu, NETBURST_FAMILY);
    return false;
}

// Model numbers are those of the kernel's arch/x86/include/asm/intel-family.h.
static bool is_atom(const struct cpu_facts *cpu) {
    return !strcmp(cpu->core_type, "efficiency") ||
           IS_AMONG(cpu->model, 0x37, 0x4c, 0x4d, 0x5c, 0x5f, 0x7a, 0x86, 0x96, 0x9c, 0xaf, 0xb6,
                    0xbe, 0xdd);
}

bool design_has_flag(const struct cpu_facts *cpu, const char *flag) {
    for (int i = 0; i < cpu->flags.count; i++)
        if (!strcmp(cpu->flags.names[i], flag))
            return true;
    return false;
}

static bool is_amd(const struct cpu_facts *cpu, int family) {
    return !strcmp(cpu->vendor_id, "AuthenticAMD") && cpu->family == family;
}

// A Zen 5 server takes 4.0 cycles alone and 5.0 or more beside a neighbour. Its models end at 0x1f.
// src/lib/domain/result/contradictions.ts holds stored runs to the same bound.
double design_shared_call_cycles(const struct machine *machine) {
    bool is_zen_5_server = is_amd(&machine->cpu, ZEN_5_FAMILY) && machine->cpu.model <= 0x1f;
    return is_zen_5_server && machine->environment.virtualized == 1 ? 4.7 : 0;
}

// The Skylake, Ice Lake, Emerald Rapids and Zen 4 servers, as in src/lib/domain/cost/interval.ts.
bool design_is_steady(const struct cpu_facts *cpu) {
    return (is_intel(cpu, INTEL_CORE_FAMILY) && IS_AMONG(cpu->model, 0x55, 0x6a, 0xcf)) ||
           (is_amd(cpu, ZEN_4_FAMILY) && cpu->model == 0x11);
}

int design_adders(const struct cpu_facts *cpu) {
    if (!strcmp(cpu->vendor_id, "AuthenticAMD"))
        return cpu->family >= ZEN_5_FAMILY ? 6 : cpu->family >= ZEN_FAMILY ? 4 : 0;
    // INVPCID came with Haswell, and so did the fourth adder.
    if (strcmp(cpu->vendor_id, "GenuineIntel") != 0 || !design_has_flag(cpu, "invpcid"))
        return 0;
    // Golden Cove and its heirs: Alder, Raptor and Meteor Lake; Sapphire to Granite Rapids.
    bool has_five = is_intel(cpu, INTEL_CORE_FAMILY) && !is_atom(cpu) &&
                    IS_AMONG(cpu->model, 0x97, 0x9a, 0xb7, 0xba, 0xbf, 0xaa, 0xac, 0xb5, 0x8f, 0xcf,
                             0xad, 0xae);
    return has_five ? 5 : 4;
}

static bool has_one_thread_by_design(const struct machine *machine) {
    const struct cpu_facts *cpu = &machine->cpu;
    // Lunar, Arrow and Panther Lake.
    if (is_intel(cpu, INTEL_CORE_FAMILY))
        return is_atom(cpu) || IS_AMONG(cpu->model, 0xbd, 0xc5, 0xc6, 0xcc);
    // Of Arm's own, the Cortex-A65, its AE and the Neoverse E1 have two.
    if (cpu->implementer == ARM)
        return !IS_AMONG(cpu->part, 0xd06, 0xd43, 0xd4a);
    return cpu->implementer > 0 && !IS_AMONG(cpu->implementer, BROADCOM, CAVIUM, HISILICON, NVIDIA);
}

bool design_may_share_core(const struct machine *machine) {
    if (machine->cpu.smt == 0 && machine->environment.virtualized == 0)
        return false;
    return !has_one_thread_by_design(machine);
}
