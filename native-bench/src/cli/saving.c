#include "cli/saving.h"

#include "cli/options.h"
#include "system/scratch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool check_scratch_directory(const char *directory) {
    int fd = directory ? scratch_open(directory) : -1;
    if (fd >= 0)
        close(fd);
    return !directory || fd >= 0 ||
           complain("cannot make a file in %s: %s; choose another --dir", directory,
                    strerror(errno));
}

int cannot_write(const char *name) {
    const char *error = strerror(errno);
    if (name && !strcmp(name, "-"))
        complain("cannot write to standard output: %s", error);
    else
        complain("cannot write %s: %s\nChoose another place with -o FILE, or print it with -o -",
                 name ? name : "a result in this directory", error);
    return EXIT_FAILURE;
}

bool save(struct destination *destination, void (*print)(FILE *, const void *), const void *what) {
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    if (!memory)
        return false;
    print(memory, what);
    bool saved = !fclose(memory) && destination_write(destination, text, length);
    int error = errno;
    free(text);
    errno = error;
    return saved;
}
