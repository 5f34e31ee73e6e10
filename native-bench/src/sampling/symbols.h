/* From kernel addresses, which are secret, to counts by function, which may be published. */
#ifndef SYSCOST_SYMBOLS_H
#define SYSCOST_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { FUNCTION_NAME_SIZE = 65, MAX_FUNCTIONS = 40 };

struct function_count {
    /* The kernel's own name for it, or [bpf], [module], [unnamed], or [other] for the rarest. */
    char name[FUNCTION_NAME_SIZE];
    uint32_t samples;
    uint32_t on_one_instruction; /* the most that any one of its instructions had */
};

struct function_counts {
    struct function_count of[MAX_FUNCTIONS]; /* the commonest first */
    size_t count;
};

/* `kallsyms` reads as /proc/kallsyms does. Sorts `addresses`. False if no address in it is shown,
 * or there is no memory to work in. */
bool symbols_count(FILE *kallsyms, uint64_t *addresses, size_t count,
                   struct function_counts *functions);

#endif
