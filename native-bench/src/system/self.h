/* What this process can find out about its own situation. */
#ifndef SYSCOST_SELF_H
#define SYSCOST_SELF_H

#include <stdbool.h>
#include <stdint.h>

bool self_is_traced(void);

/* The least of free memory, the control group's limit and the address space limit. */
uint64_t self_memory_bytes(void);

#endif
