#include "system/shared_memory.h"

#include "system/process.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int open_memory(void *unused) {
    (void)unused;
#ifdef SYS_memfd_create
    return (int)syscall(SYS_memfd_create, "syscost-shared", 1 /* close on exec */);
#else
    return -1;
#endif
}

static void *map(size_t bytes, int fd) {
    int flags = MAP_SHARED | (fd < 0 ? MAP_ANONYMOUS : 0);
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, fd, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void *shared_memory_create(size_t bytes, int *fd) {
    *fd = process_would_survive(open_memory, NULL) ? open_memory(NULL) : -1;
    if (*fd >= 0 && ftruncate(*fd, (off_t)bytes)) {
        close(*fd);
        *fd = -1;
    }
    return map(bytes, *fd);
}

void *shared_memory_adopt(int fd, size_t least) {
    struct stat status;
    if (fstat(fd, &status) || (size_t)status.st_size < least)
        return NULL;
    void *memory = map((size_t)status.st_size, fd);
    close(fd);
    return memory;
}
