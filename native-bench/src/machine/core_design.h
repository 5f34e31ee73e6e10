// What is known of a core's design, as far as the measuring depends on it.
#ifndef SYSCOST_CORE_DESIGN_H
#define SYSCOST_CORE_DESIGN_H

#include "machine/machine.h"

// Whether a dependent addition is known to take one cycle, without which there are no cycle counts.
bool design_counts_cycles(const struct machine *machine);

bool design_has_flag(const struct cpu_facts *cpu, const char *flag);

// How many additions the core can start in a cycle, at most 6; 0 if that is not known.
int design_adders(const struct cpu_facts *cpu);

// False if no other thread can share the core, not even one that a hypervisor hides.
bool design_may_share_core(const struct machine *machine);

// A call to an empty function that takes more cycles than this shows a hidden neighbour on the
// core. Returns 0 where a slow call is not known to mean that: an Emerald Rapids wanders by itself.
double design_shared_call_cycles(const struct machine *machine);

// Whether repeated runs on this model have shown that its null call holds still between runs.
bool design_is_steady(const struct cpu_facts *cpu);

#endif
