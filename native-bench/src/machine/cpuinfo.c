// proc/cpuinfo, whose layout differs on every architecture.
#include <string.h>

#include "machine/readers.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

// Only flags that bear on the cost of a syscall are published.
static const char *const FLAGS[] = {
    // x86
    "hypervisor", "pti", "kaiser", "pcid", "invpcid", "smep", "smap", "fsgsbase", "fred", "ibt",
    "user_shstk", "ibrs", "ibrs_enhanced", "autoibrs", "ibpb", "stibp", "ssbd", "virt_ssbd",
    "md_clear", "verw_clear", "flush_l1d", "arch_capabilities", "rtm", "hybrid_cpu", "constant_tsc",
    "nonstop_tsc", "rdtscp", "erms", "fsrm", "vmx", "svm",
    // Arm
    "ssbs", "sb", "paca", "bti", "mte", "sve", "sme", "ecv", "mops"};

struct cpuinfo {
    const char *text;
    long long processor;
};

static bool same_line(const char *a, const char *b) {
    size_t length = strcspn(a, "\n");
    return length == strcspn(b, "\n") && memcmp(a, b, length) == 0;
}

// The value in this processor's block. Failing that, one that the whole file agrees on: old Arm and
// POWER kernels state some facts once, and a container's cpuinfo may renumber the processors.
static const char *lookup(const struct cpuinfo *info, const char *key) {
    const char *common = NULL;
    bool agreed = true;
    long long processor = UNKNOWN;
    for (const char *line = info->text; line; line = next_line(line)) {
        const char *number = line_value(line, "processor");
        if (number)
            processor = parse_number(number);
        const char *value = line_value(line, key);
        if (!value)
            continue;
        if (processor == info->processor)
            return value;
        agreed = agreed && (!common || same_line(common, value));
        common = value;
    }
    return agreed ? common : NULL;
}

static const char *lookup_any(const struct cpuinfo *info, const char *const *keys) {
    for (; *keys; keys++) {
        const char *value = lookup(info, *keys);
        if (value)
            return value;
    }
    return NULL;
}
#define LOOKUP_ANY(info, ...) lookup_any(info, (const char *const[]){__VA_ARGS__, NULL})

static void read_flags(struct name_list *flags, const char *line) {
    flags->count = line ? 0 : UNKNOWN;
    for (size_t i = 0; i < LENGTH_OF(FLAGS); i++)
        if (line_has_word(line, FLAGS[i]))
            copy_line(flags->names[flags->count++], NAME_SIZE, FLAGS[i]);
}

static void read_bugs(struct name_list *bugs, const char *line) {
    bugs->count = line ? 0 : UNKNOWN;
    while (line && *line && *line != '\n' && bugs->count < MAX_NAMES) {
        size_t length = strcspn(line, " \t\r\n");
        if (is_plain_id(line, length))
            copy_line(bugs->names[bugs->count++], length + 1, line);
        line += length;
        line += strspn(line, " \t\r");
    }
}

static long long count_processors(const char *text) {
    long long count = 0;
    for (const char *line = text; line; line = next_line(line))
        count += parse_number(line_value(line, "processor")) != UNKNOWN;
    return count ? count : parse_number(text_value(text, "# processors"));
}

// s390 names its machine type only inside a line that also holds a serial number.
static long long s390_machine_type(const char *text) {
    static const char LABEL[] = "machine = ";
    const char *label = strstr(text, LABEL);
    return label ? parse_number(label + strlen(LABEL)) : UNKNOWN;
}

void read_cpuinfo(struct cpu_facts *cpu, const char *cpuinfo, int index) {
    cpu->index = index >= 0 ? index : parse_number(text_value(cpuinfo, "processor"));
    cpu->count = count_processors(cpuinfo);
    const struct cpuinfo info = {cpuinfo, cpu->index};

    SET_TEXT(cpu->model_name,
             LOOKUP_ANY(&info, "model name", "Model Name", "cpu model", "cpu", "Processor"));
    SET_TEXT(cpu->vendor_id, LOOKUP_ANY(&info, "vendor_id", "vendor"));
    cpu->family = parse_number(lookup(&info, "cpu family"));
    // On POWER, "model" is the computer's and "revision" is not a number.
    cpu->model =
        cpu->family == UNKNOWN ? s390_machine_type(cpuinfo) : parse_number(lookup(&info, "model"));
    cpu->stepping = parse_number(lookup(&info, "stepping"));
    SET_TEXT(cpu->microcode, lookup(&info, "microcode"));

    cpu->implementer = parse_number(LOOKUP_ANY(&info, "CPU implementer", "mvendorid"));
    cpu->part = parse_number(lookup(&info, "CPU part"));
    cpu->variant = parse_number(lookup(&info, "CPU variant"));
    cpu->revision = parse_number(lookup(&info, "CPU revision"));
    SET_TEXT(cpu->uarch, lookup(&info, "uarch"));
    SET_TEXT(cpu->marchid, lookup(&info, "marchid"));
    SET_TEXT(cpu->platform, LOOKUP_ANY(&info, "platform", "Model"));

    read_flags(&cpu->flags, LOOKUP_ANY(&info, "flags", "Features"));
    read_bugs(&cpu->bugs, lookup(&info, "bugs"));
}

void read_cpuid(struct cpu_facts *cpu) {
#if defined(__x86_64__) || defined(__i386__)
    unsigned words[13] = {0}, signature = 0, unused;
    for (unsigned *at = words, leaf = 0x80000002; leaf <= 0x80000004; at += 4, leaf++)
        __get_cpuid(leaf, at, at + 1, at + 2, at + 3);
    SET_TEXT(cpu->model_name, (char *)words);
    __get_cpuid(1, &signature, &unused, &unused, &unused);
    cpu->family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    cpu->model = (signature >> 4 & 0xf) | (signature >> 12 & 0xf0);
    cpu->stepping = signature & 0xf;
#else
    (void)cpu;
#endif
}
