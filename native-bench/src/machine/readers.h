// The parts of machine_read. Each fills its own facts, known or not.
#ifndef SYSCOST_READERS_H
#define SYSCOST_READERS_H

#include "machine/machine.h"
#include "machine/tree.h"

// `cpuinfo` is the text of proc/cpuinfo, empty if there is none.
void read_cpuinfo(struct cpu_facts *cpu, const char *cpuinfo, int index);
// On x86, the name and model from the CPU itself.
void read_cpuid(struct cpu_facts *cpu);
void read_core(struct cpu_facts *cpu, const struct tree *tree);
void read_kernel(struct kernel_facts *kernel, const struct tree *tree);
void read_hypervisor(struct machine *machine, const struct tree *tree, const char *cpuinfo);
void read_confinement(struct machine *machine, const struct tree *tree);

// The architecture, spelled as uname would, that these files betray. Empty if they don't.
const char *infer_arch(const char *cpuinfo, const char *release);

// Among the CPUs marked in `allowed`, one of the fastest kind: `preferred` if it is one.
int choose_core(const struct tree *tree, const bool *allowed, int count, int preferred);

#endif
