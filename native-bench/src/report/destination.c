#include "report/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LARGEST_RESULT = 64 * 1024, MAX_LINKS = 40, MAX_NAMESAKES = 1000 };

static bool fail_with(int error) {
    errno = error;
    return false;
}

static bool write_all(int fd, const char *text, size_t length) {
    while (length > 0) {
        ssize_t written = write(fd, text, length);
        if (written < 0)
            return false;
        text += written;
        length -= (size_t)written;
    }
    return true;
}

static bool name_beside(const char *path, const char *name, char out[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    int kept = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    return snprintf(out, PATH_MAX, "%.*s%s", kept, path, name) < PATH_MAX ||
           fail_with(ENAMETOOLONG);
}

/* Renaming over a link would replace the link. Unlike realpath, this allows a missing target. */
static bool follow_links(char path[PATH_MAX]) {
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        char next[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0)
            return true;
        target[length] = '\0';
        if (!name_beside(path, target, next))
            return false;
        memcpy(path, next, PATH_MAX);
    }
    return fail_with(ELOOP);
}

static mode_t mode_for(const char *path) {
    struct stat existing;
    mode_t mask = umask(0);
    umask(mask);
    return stat(path, &existing) ? 0666 & ~mask : existing.st_mode & 0777;
}

/* link() refuses a name that is taken, even by another run that ends at the same moment. */
static bool take_free_name(char path[PATH_MAX], const char *draft) {
    size_t stem = strlen(path) - strlen(".json");
    for (int number = 2; number < MAX_NAMESAKES; number++) {
        if (!link(draft, path))
            return true;
        struct stat existing;
        if (lstat(path, &existing)) /* this file system has no links */
            return !rename(draft, path);
        snprintf(path + stem, PATH_MAX - stem, "-%d.json", number);
    }
    return fail_with(EEXIST);
}

static bool publish(struct destination *destination, const char *draft) {
    return destination->may_replace ? !rename(draft, destination->path)
                                    : take_free_name(destination->path, draft);
}

/* Signals are blocked while the draft file exists, so that Ctrl-C cannot leave it behind. */
static bool write_draft(struct destination *destination, const char *text, size_t length,
                        bool rehearsal) {
    char draft[PATH_MAX];
    if (!name_beside(destination->path, ".syscost-XXXXXX", draft))
        return false;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGSYS);
    sigprocmask(SIG_BLOCK, &all, &before);
    int fd = mkstemp(draft);
    bool done = fd >= 0 && write_all(fd, text, length);
    if (done && !rehearsal) {
        fchmod(fd, mode_for(destination->path));
        bool flushed = !fsync(fd) || errno == EINVAL || errno == EPERM || errno == ENOSYS;
        done = flushed && publish(destination, draft);
    }
    int error = errno;
    if (fd >= 0) {
        close(fd);
        unlink(draft);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return done || fail_with(error);
}

/* Writing zero bytes shows whether the descriptor is closed, or is /dev/full. */
static bool use_stream(struct destination *destination, int fd) {
    destination->stream = fd;
    return fd >= 0 && write(fd, "", 0) == 0;
}

static bool is_standard_output(const struct stat *file) {
    struct stat out;
    return !fstat(STDOUT_FILENO, &out) && out.st_dev == file->st_dev && out.st_ino == file->st_ino;
}

bool destination_open(struct destination *destination, const char *name) {
    static char largest_result[LARGEST_RESULT];
    struct stat existing;
    *destination = (struct destination){.stream = -1, .may_replace = name != NULL};
    if (!name) {
        time_t now = time(NULL);
        strftime(destination->path, PATH_MAX, "syscost-%Y-%m-%dT%H%M%SZ.json", gmtime(&now));
        return write_draft(destination, largest_result, sizeof largest_result, true);
    }
    if (snprintf(destination->path, PATH_MAX, "%s", name) >= PATH_MAX)
        return fail_with(ENAMETOOLONG);
    if (!strcmp(name, "-"))
        return use_stream(destination, STDOUT_FILENO);
    if (!stat(name, &existing)) {
        if (is_standard_output(&existing) && !S_ISCHR(existing.st_mode))
            return use_stream(destination, STDOUT_FILENO);
        if (!S_ISREG(existing.st_mode))
            return use_stream(destination, open(name, O_WRONLY | O_CLOEXEC | O_NOCTTY));
        if (access(name, W_OK))
            return false;
    } else if (errno != ENOENT) {
        return false;
    }
    return follow_links(destination->path) &&
           write_draft(destination, largest_result, sizeof largest_result, true);
}

bool destination_write(struct destination *destination, const char *text, size_t length) {
    return destination->stream >= 0 ? write_all(destination->stream, text, length)
                                    : write_draft(destination, text, length, false);
}
