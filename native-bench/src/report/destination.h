/* Where a result goes. A file appears whole or not at all. On failure, errno says why. */
#ifndef SYSCOST_DESTINATION_H
#define SYSCOST_DESTINATION_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

struct destination {
    int stream;          /* standard output, a pipe or a device; -1 for a file */
    bool may_replace;    /* only a name that the user chose */
    char path[PATH_MAX]; /* with links followed */
};

/* `name` is a path, "-" for standard output, or NULL for a dated file here. Proves that a result
 * can be written there, and leaves no trace. */
bool destination_open(struct destination *destination, const char *name);

/* May add a number to a dated name that is taken. */
bool destination_write(struct destination *destination, const char *text, size_t length);

#endif
