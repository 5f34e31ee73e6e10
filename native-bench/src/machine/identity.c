// The machine id: random, so that it tells nothing, and kept, so that two runs can pair.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

#include "machine/machine.h"
#include "machine/tree.h"

enum { DIGITS = MACHINE_ID_SIZE - 1 };
#define ID_FILE "machine-id"

bool machine_id_is_valid(const char *text) {
    return strlen(text) == DIGITS && strspn(text, "0123456789abcdef") == DIGITS;
}

static void make_id(char id[MACHINE_ID_SIZE]) {
    unsigned long long bits = 0;
    int fd = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    if (fd < 0 || read(fd, &bits, sizeof bits) != sizeof bits) {
        // With no /dev, there are still the random bytes that the kernel hands every program.
        const char *bytes = (const char *)getauxval(AT_RANDOM); // NOLINT(performance-no-int-to-ptr)
        if (bytes)
            memcpy(&bits, bytes + sizeof bits, sizeof bits);
    }
    if (fd >= 0)
        close(fd);
    snprintf(id, MACHINE_ID_SIZE, "%016llx", bits);
}

// Makes syscost's directory under the XDG state directory. A home that is missing is not made.
static bool make_state_directory(char path[PATH_SIZE]) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    bool has_state = state && *state == '/'; // the specification says to ignore a relative one
    if (!has_state && (!home || *home != '/'))
        return false;
    const struct tree base = {has_state ? state : home, true};
    if (!tree_path(&base, has_state ? "syscost/" : ".local/state/syscost/", path))
        return false;
    char *slash = path + (has_state ? 0 : strlen(home));
    while ((slash = strchr(slash + 1, '/'))) {
        *slash = '\0';
        (void)mkdir(path, 0700);
        *slash = '/';
    }
    return access(path, X_OK) == 0;
}

static bool read_id(const struct tree *state, char id[MACHINE_ID_SIZE]) {
    char line[2 * MACHINE_ID_SIZE];
    if (!tree_line(state, ID_FILE, line, sizeof line) || !machine_id_is_valid(line))
        return false;
    copy_line(id, MACHINE_ID_SIZE, line);
    return true;
}

// The file appears whole or not at all, and of two first runs at once, one wins for both.
static void store_id(const struct tree *state, const char *id) {
    char path[PATH_SIZE], draft[PATH_SIZE], existing[MACHINE_ID_SIZE];
    if (!tree_path(state, ID_FILE, path) || !tree_path(state, ID_FILE ".XXXXXX", draft))
        return;
    int fd = mkstemp(draft);
    if (fd < 0)
        return;
    bool written = dprintf(fd, "%s\n", id) == DIGITS + 1;
    if (close(fd) == 0 && written && link(draft, path) != 0 && !read_id(state, existing))
        (void)rename(draft, path); // the file is damaged, or this file system has no links
    unlink(draft);
}

bool machine_load_id(char id[MACHINE_ID_SIZE]) {
    char directory[PATH_SIZE];
    const struct tree state = {directory, true};
    make_id(id);
    if (!make_state_directory(directory))
        return false;
    if (read_id(&state, id))
        return true;
    store_id(&state, id);
    return read_id(&state, id);
}
