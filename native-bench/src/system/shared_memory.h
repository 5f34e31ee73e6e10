/* Zeroed memory that children share, even after they exec. */
#ifndef SYSCOST_SHARED_MEMORY_H
#define SYSCOST_SHARED_MEMORY_H

#include <stddef.h>

/* NULL if there is none. `fd` is closed on exec; it is -1 if only forks can share the memory. */
void *shared_memory_create(size_t bytes, int *fd);

/* Maps what another process created, and closes `fd`. NULL if it holds fewer than `least` bytes. */
void *shared_memory_adopt(int fd, size_t least);

#endif
