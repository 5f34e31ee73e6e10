#include "machine/machine.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "machine/readers.h"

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
    read_core(&machine->cpu, &tree);
    read_kernel(&machine->kernel, &tree);
    read_arch(machine, &tree, cpuinfo);
    read_hypervisor(machine, &tree, cpuinfo);
    read_confinement(machine, &tree);
    free(text);
    return true;
}
