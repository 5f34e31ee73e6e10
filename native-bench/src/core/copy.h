/* The copy loop: read a buffer, write it, and start over at the source's end. */
#ifndef SYSCOST_COPY_H
#define SYSCOST_COPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct copy {
    /* Both return the bytes moved, which may be fewer than asked, or -1. */
    long (*read)(void *files, void *buffer, size_t size);
    long (*write)(void *files, const void *buffer, size_t size);
    /* Moves both files back to their start. */
    bool (*rewind)(void *files);
    void *files;
    void *buffer;
    size_t size;     /* of the buffer: the bytes that one operation moves */
    size_t length;   /* of the source, at least `size`; 0 if it is endless */
    size_t position; /* kept by copy_run */
};

/* An operation whose state is a `struct copy`. After a short transfer it moves the rest. */
bool copy_run(void *state, uint32_t count);

/* Returns the position at which a copy should follow another on the same files. It lies beyond what
 * the other has left in the caches, and is a multiple of `size`. */
size_t copy_position_after(const struct copy *previous, size_t size);

#endif
