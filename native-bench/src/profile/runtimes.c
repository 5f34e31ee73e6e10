#include "machine/tree.h"
#include "profile/advice.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const struct runtime RUNTIMES[] = {
    {"python pypy", NULL,
     "Leave out flush=True, buffering=0 or 1, python -u and PYTHONUNBUFFERED. For logging, use a "
     "MemoryHandler.",
     "Read through open() with its default buffering, not os.read or buffering=0."},
    {"java", NULL,
     "Wrap the stream in a BufferedOutputStream or BufferedWriter, without autoflush.",
     "Wrap the stream in a BufferedInputStream or BufferedReader."},
    {"node nodejs", NULL,
     "Join the pieces before fs.writeSync or console.log, or cork() an fs.createWriteStream.",
     "Give fs.readSync a buffer of 64 KiB, or use fs.createReadStream."},
    {"perl", NULL, "Turn off autoflush ($|), and use print, not syswrite.",
     "Use read or readline, not sysread."},
    {"ruby", NULL, "Set sync = false, and use write, not syswrite.",
     "Use read or gets, not sysread."},
    {"bash dash zsh", NULL, "A shell writes each echo at once: build the text first, or use awk.",
     "A shell's read takes a pipe one byte at a time: use mapfile on a file, or awk, which "
     "buffer."},
    {NULL, "\xff Go buildinf:", "Wrap the writer in a bufio.Writer, and Flush it at the end.",
     "Wrap the reader in a bufio.Reader or bufio.Scanner."},
    {NULL, "/rustc/", "Wrap the writer in a BufWriter. Even println! writes at every line.",
     "Wrap the reader in a BufReader."},
    {NULL, "libstdc++.so",
     "Write '\\n' in place of std::endl, which flushes, as std::cerr and std::unitbuf do.",
     "Read through a buffered std::ifstream, or in blocks of 64 KiB."},
};

static bool file_holds(const char *path, const char *text) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    bool holds = bytes != MAP_FAILED && memmem(bytes, size, text, strlen(text));
    if (bytes != MAP_FAILED)
        munmap(bytes, size);
    close(fd);
    return holds;
}

const struct runtime *runtime_of(const char *program, bool interpreters_only) {
    char name[32];
    const char *file = basename(program);
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "0123456789."), file);
    for (const struct runtime *runtime = RUNTIMES; runtime < RUNTIMES + LENGTH_OF(RUNTIMES);
         runtime++)
        if (runtime->programs ? name[0] && line_has_word(runtime->programs, name)
                              : !interpreters_only && file_holds(program, runtime->mark))
            return runtime;
    return NULL;
}
