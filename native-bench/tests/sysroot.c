#include "sysroot.h"

#include "machine/tree.h"
#include "program.h"
#include "test.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void sysroot_put(const char *name, const char *text) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", test_directory(), name);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    make_file(path, text);
}

const struct machine *sysroot_read(int cpu) {
    static struct machine machine;
    CHECK(machine_read(&machine, test_directory(), cpu));
    return &machine;
}
