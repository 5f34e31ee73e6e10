#include "system/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

static int open_then_unlink(const char *directory) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/.syscost-XXXXXX", directory) >= (int)sizeof path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0)
        unlink(path);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return fd;
}

static int open_in(const char *directory) {
#ifdef O_TMPFILE
    int fd = open(directory, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (fd >= 0)
        return fd;
#endif
    return open_then_unlink(directory);
}

int scratch_open(const char *directory) {
    if (directory)
        return open_in(directory);
    const char *const places[] = {getenv("TMPDIR"), "/tmp", "/var/tmp", ".", "/dev/shm"};
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        int fd = places[i] && places[i][0] ? open_in(places[i]) : -1;
        if (fd >= 0)
            return fd;
    }
#ifdef SYS_memfd_create
    return (int)syscall(SYS_memfd_create, "syscost", 1 /* close on exec */);
#else
    return -1;
#endif
}

const char *scratch_file_system(int fd) {
    /* From statfs(2). ext2 and ext3 share ext4's number, and today its driver. */
    static const struct {
        uint32_t magic;
        const char *name;
    } TYPES[] = {
        {0xef53, "ext4"},         {0x58465342, "xfs"},   {0x9123683e, "btrfs"},
        {0x01021994, "tmpfs"},    {0x858458f6, "ramfs"}, {0x794c7630, "overlay"},
        {0x2fc12fc1, "zfs"},      {0xf2f52010, "f2fs"},  {0x6969, "nfs"},
        {0x65735546, "fuse"},     {0x01021997, "9p"},    {0x4d44, "fat"},
        {0xca451a4e, "bcachefs"},
    };
    struct statfs status;
    if (fstatfs(fd, &status))
        return "";
    for (size_t i = 0; i < sizeof TYPES / sizeof TYPES[0]; i++)
        if ((uint32_t)status.f_type == TYPES[i].magic)
            return TYPES[i].name;
    return "";
}
