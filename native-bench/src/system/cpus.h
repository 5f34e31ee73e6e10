/* Which cores this process may use, and what the others are doing. */
#ifndef SYSCOST_CPUS_H
#define SYSCOST_CPUS_H

#include <stdbool.h>
#include <stddef.h>

/* True also when the kernel will not say. */
bool cpu_is_allowed(int cpu);

/* Writes the allowed cores as ranges: "0-3,8". */
void cpu_describe_allowed(char *text, size_t size);

/* Lists allowed cores from `first` upwards and then from 0. Returns how many it gave. */
int cpu_list_allowed(int first, int *cpus, int room);

/* An allowed core that is not `cpu`, nor its hyperthread if there is a choice; or -1. */
int cpu_find_spare(int cpu);

/* Pins this process and its future children, and checks that it worked. */
bool cpu_pin(int cpu);

/* The clock ticks that `cpu`'s other hyperthreads have spent idle and busy since boot. */
struct sibling_ticks {
    double idle;
    double busy;
};
struct sibling_ticks cpu_sibling_ticks(int cpu);

#endif
