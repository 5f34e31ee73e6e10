// A copy of proc/ seldom states its architecture, but usually gives it away.
#include <string.h>

#include "machine/readers.h"

// Distributions put it in the kernel's release. Longer spellings come before their prefixes.
static const char *arch_in_release(const char *release) {
    static const char *const SPELLINGS[][2] = {
        {"x86_64", "x86_64"},   {"-amd64", "x86_64"},       {"aarch64", "aarch64"},
        {"-arm64", "aarch64"},  {"ppc64le", "ppc64le"},     {"powerpc64le", "ppc64le"},
        {"ppc64", "ppc64"},     {"powerpc64", "ppc64"},     {"s390x", "s390x"},
        {"riscv64", "riscv64"}, {"loong64", "loongarch64"}, {".i686", "i686"},
        {"-686", "i686"},
    };
    for (size_t i = 0; i < LENGTH_OF(SPELLINGS); i++)
        if (strstr(release, SPELLINGS[i][0]))
            return SPELLINGS[i][1];
    return "";
}

static bool value_starts_with(const char *cpuinfo, const char *key, const char *prefix) {
    const char *value = text_value(cpuinfo, key);
    return value && starts_with(value, prefix);
}

static const char *arm_arch(const char *cpuinfo) {
    const char *features = text_value(cpuinfo, "Features");
    if (strstr(cpuinfo, "(v6l)"))
        return "armv6l";
    if (line_has_word(features, "fastmult") || value_starts_with(cpuinfo, "CPU architecture", "7"))
        return value_starts_with(cpuinfo, "CPU architecture", "8") ? "armv8l" : "armv7l";
    return "aarch64";
}

static const char *arch_in_cpuinfo(const char *cpuinfo) {
    const char *x86_flags = text_value(cpuinfo, "flags");
    if (x86_flags && text_value(cpuinfo, "cpu family"))
        return line_has_word(x86_flags, "lm") ? "x86_64" : "i686";
    if (text_value(cpuinfo, "CPU implementer"))
        return arm_arch(cpuinfo);
    if (value_starts_with(cpuinfo, "isa", "rv64"))
        return "riscv64";
    if (value_starts_with(cpuinfo, "isa", "rv32"))
        return "riscv32";
    if (value_starts_with(cpuinfo, "vendor_id", "IBM/S390"))
        return "s390x";
    if (line_has_word(text_value(cpuinfo, "ISA"), "loongarch64"))
        return "loongarch64";
    if (value_starts_with(cpuinfo, "type", "sun4u") || value_starts_with(cpuinfo, "type", "sun4v"))
        return "sparc64";
    if (value_starts_with(cpuinfo, "arch", "IA-64"))
        return "ia64";
    // From POWER8 on, Linux runs in either byte order, and cpuinfo does not say which.
    const char *cpu = text_value(cpuinfo, "cpu");
    if (cpu && starts_with(cpu, "POWER") && cpu[5] >= '4' && cpu[5] <= '7')
        return "ppc64";
    return "";
}

const char *infer_arch(const char *cpuinfo, const char *release) {
    const char *arch = arch_in_release(release);
    return *arch ? arch : arch_in_cpuinfo(cpuinfo);
}
