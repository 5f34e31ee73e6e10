#include "machine/machine.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "machine/readers.h"

// A 32-bit program enters a 64-bit kernel by another door, and uname does not say so.
static const char *own_abi(void) {
#if defined(__x86_64__)
    return sizeof(long) == 8 ? "x86_64" : "x32";
#elif defined(__i386__)
    return "i386";
#elif defined(__aarch64__) && defined(__LP64__)
    return "aarch64";
#elif defined(__arm__)
    return "arm";
#else
    return sizeof(long) == 8 ? "lp64" : "ilp32";
#endif
}

static void read_arch(struct machine *machine, const struct tree *tree, const char *cpuinfo) {
    struct utsname names;
    if (tree->live && uname(&names) == 0)
        SET_TEXT(machine->arch, names.machine);
    else if (!tree_line(tree, "proc/sys/kernel/arch", machine->arch, sizeof machine->arch))
        SET_TEXT(machine->arch, infer_arch(cpuinfo, machine->kernel.release));
}

bool machine_read(struct machine *machine, const char *sysroot, int cpu) {
    const struct tree tree = {sysroot ? sysroot : "", !sysroot};
    memset(machine, 0, sizeof *machine);
    if (sysroot && (!*sysroot || (!tree_has(&tree, "proc") && !tree_has(&tree, "sys"))))
        return false;

    char *text = tree_text(&tree, "proc/cpuinfo");
    const char *cpuinfo = text ? text : "";
    read_cpuinfo(&machine->cpu, cpuinfo, cpu);
    if (tree.live && !strcmp(machine->cpu.model_name, "unknown")) // as gVisor has it
        read_cpuid(&machine->cpu);
    read_core(&machine->cpu, &tree);
    read_kernel(&machine->kernel, &tree);
    read_arch(machine, &tree, cpuinfo);
    SET_TEXT(machine->abi, tree.live ? own_abi() : "");
    read_hypervisor(machine, &tree, cpuinfo);
    read_confinement(machine, &tree);
    free(text);
    return true;
}
