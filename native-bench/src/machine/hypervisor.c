// Whether this kernel is a guest, and of what. Firmware strings are only matched, because they can
// name a company or a serial number. The one that is copied is an instance type.
#include <regex.h>
#include <string.h>

#include "machine/readers.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>

static const char *ask_the_cpu(void) {
    static const char *const SIGNATURES[][2] = {
        {"KVMKVMKVM", "kvm"},  {"Linux KVM Hv", "kvm"},    {"TCGTCGTCG", "tcg"},
        {"XenVMM", "xen"},     {"VMwareVMware", "vmware"}, {"Microsoft Hv", "hyperv"},
        {"bhyve", "bhyve"},    {"VBoxVBox", "virtualbox"}, {"ACRNACRN", "acrn"},
        {"Apple VZ", "apple"}, {" lrpepyh", "parallels"},
    };
    unsigned highest_leaf, words[4] = {0};
    __cpuid(0x40000000, highest_leaf, words[0], words[1], words[2]);
    (void)highest_leaf;
    char signature[sizeof words];
    memcpy(signature, words, sizeof words);
    for (size_t i = 0; i < LENGTH_OF(SIGNATURES); i++)
        if (starts_with(signature, SIGNATURES[i][0]))
            return SIGNATURES[i][1];
    return NULL;
}
#else
static const char *ask_the_cpu(void) {
    return NULL;
}
#endif

#define MAKER "sys/class/dmi/id/sys_vendor"
#define PRODUCT "sys/class/dmi/id/product_name"
#define BOARD "proc/device-tree/compatible"
#define CLOCKS "sys/devices/system/clocksource/clocksource0/available_clocksource"

// The first that matches wins. An empty name is a guest of something unnamed.
static const struct clue {
    const char *file, *phrase, *hypervisor;
} CLUES[] = {
    {"sys/hypervisor/type", "xen", "xen"},
    {"proc/device-tree/hypervisor/compatible", "kvm", "kvm"},
    {"proc/device-tree/hypervisor/compatible", "xen", "xen"},
    {"proc/sysinfo", "Control Program: KVM", "kvm"},
    {"proc/sysinfo", "Control Program: z/VM", "zvm"},
    {"proc/sysinfo", "LPAR Number", "prsm"},
    {"proc/sys/kernel/osrelease", "microsoft-standard", "hyperv"},
    {PRODUCT, "VirtualBox", "virtualbox"},
    {PRODUCT, "VMware", "vmware"},
    {PRODUCT, "Parallels", "parallels"},
    {PRODUCT, "Apple Virtualization", "apple"},
    {PRODUCT, "KVM", "kvm"},
    {CLOCKS, "kvm-clock", "kvm"},
    {CLOCKS, "hyperv", "hyperv"},
    {MAKER, "QEMU", "qemu"},
    {"proc/cpuinfo", "emulated by qemu", "qemu"},
    {PRODUCT, "Virtual Machine", ""},
    {PRODUCT, "OpenStack", ""},
    {PRODUCT, "Google Compute Engine", ""},
    {PRODUCT, "Alibaba Cloud ECS", ""},
    {PRODUCT, "vServer", ""},
    {BOARD, "linux,dummy-virt", ""},
    {BOARD, "riscv-virtio", ""},
};

static const char *find_clue(const struct tree *tree) {
    for (size_t i = 0; i < LENGTH_OF(CLUES); i++)
        if (tree_mentions(tree, CLUES[i].file, CLUES[i].phrase))
            return CLUES[i].hypervisor;
    return NULL;
}

// Only x86 has a hypervisor flag. Elsewhere, when no clue has matched, the platform decides.
static int judge_by_platform(const struct tree *tree, const char *platform) {
    static const char *const HARDWARE_MAKERS[] = {"Supermicro", "GIGABYTE", "ASRock", "ASUS",
                                                  "ADLINK",     "HPE",      "Dell",   "LENOVO",
                                                  "Lenovo",     "NVIDIA",   "Ampere", "System76"};
    if (strcmp(platform, "PowerNV") == 0)
        return 0;
    if (strcmp(platform, "pSeries") == 0)
        return 1;
    if (tree_mentions(tree, MAKER, "Amazon EC2"))
        return !tree_mentions(tree, PRODUCT, ".metal");
    if (tree_has(tree, BOARD))
        return tree_has(tree, "proc/device-tree/hypervisor");
    for (size_t i = 0; i < LENGTH_OF(HARDWARE_MAKERS); i++)
        if (tree_mentions(tree, MAKER, HARDWARE_MAKERS[i]))
            return 0;
    return UNKNOWN;
}

// Amazon's firmware gives the instance type as the product's name. Both the maker and the form of
// the name must match. Google's and Microsoft's firmware give the same name for every type.
static void read_instance_type(char type[NAME_SIZE], const struct tree *tree) {
    static const char FAMILY_AND_SIZE[] = "^[a-z][a-z0-9-]{1,15}[.](nano|micro|small|medium|[0-9]{"
                                          "0,3}x?large|metal(-[0-9]{1,3}xl)?)$";
    char maker[NAME_SIZE], product[NAME_SIZE];
    regex_t pattern;
    tree_line(tree, MAKER, maker, sizeof maker);
    tree_line(tree, PRODUCT, product, sizeof product);
    if (strcmp(maker, "Amazon EC2") != 0 || regcomp(&pattern, FAMILY_AND_SIZE, REG_EXTENDED) != 0)
        return;
    if (regexec(&pattern, product, 0, NULL, 0) == 0)
        memcpy(type, product, NAME_SIZE);
    regfree(&pattern);
}

void read_hypervisor(struct machine *machine, const struct tree *tree, const char *cpuinfo) {
    struct environment_facts *environment = &machine->environment;
    const char *x86_flags = text_value(cpuinfo, "flags");
    const char *name = find_clue(tree);
    read_instance_type(environment->instance_type, tree);
    if (line_has_word(x86_flags, "hypervisor")) {
        const char *stated = tree->live ? ask_the_cpu() : NULL;
        environment->virtualized = 1;
        SET_TEXT(environment->hypervisor, stated ? stated : name);
    } else if (name && (*name || !x86_flags)) { // clouds brand their bare metal like their guests
        environment->virtualized = 1;
        SET_TEXT(environment->hypervisor, name);
    } else {
        environment->virtualized = x86_flags ? 0 : judge_by_platform(tree, machine->cpu.platform);
    }
}
