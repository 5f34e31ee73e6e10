/* Which language a program is in, and how that language buffers. */
#include "machine/tree.h"
#include "profile/profile.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct buffering {
    const char *names; /* an interpreter's file names, or a compiled language's name */
    const char *mark;  /* text in a compiled program's executable */
    const char *reading, *writing;
};

static const struct buffering LANGUAGES[] = {
    {"python pypy", NULL,
     "Read through open() with its default buffering, not os.read or buffering=0.",
     "Leave out flush=True, buffering=0 or 1, python -u and PYTHONUNBUFFERED. For logging, use a "
     "MemoryHandler."},
    {"java", NULL, "Wrap the stream in a BufferedInputStream or BufferedReader.",
     "Write through a BufferedOutputStream or BufferedWriter, and flush it only at the end."},
    {"node nodejs", NULL, "Give fs.readSync a buffer of 64 KiB, or use fs.createReadStream.",
     "Join the pieces before fs.writeSync or console.log, or cork() an fs.createWriteStream."},
    {"perl", NULL, "Use read or readline, not sysread.",
     "Turn off autoflush ($|), and use print, not syswrite."},
    {"ruby", NULL, "Use read or gets, not sysread.",
     "Set sync = false, and use write, not syswrite."},
    {"sh bash dash zsh", NULL,
     "A shell's read takes a pipe one byte at a time, and a file one line at a time. Use mapfile "
     "on "
     "a file, or awk, which both buffer.",
     "A shell writes each echo at once. Build the text first, or use awk."},
    {"jq php lua", NULL, NULL, NULL},
    {"go", "\xff Go buildinf:", "Wrap the reader in a bufio.Reader or bufio.Scanner.",
     "Wrap the writer in a bufio.Writer, and Flush it at the end."},
    {"rust", "/rustc/", "Wrap the reader in a BufReader.",
     "Wrap the writer in a BufWriter. Even println! writes at every line."},
    {"c++", "_ZNSo5flushEv", NULL,
     "Write '\\n' in place of std::endl, which flushes, as std::cerr and std::unitbuf do."},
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

static const struct buffering *language_of(const char *path, bool interpreters_only) {
    char name[32];
    const char *file = basename(path ? path : "");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "0123456789."), file);
    for (const struct buffering *it = LANGUAGES; path && it < LANGUAGES + LENGTH_OF(LANGUAGES);
         it++)
        if (it->mark ? !interpreters_only && file_holds(path, it->mark)
                     : name[0] && line_has_word(it->names, name))
            return it;
    return NULL;
}

bool is_interpreter(const char *path) {
    return language_of(path, true);
}

bool is_written_in(const struct row *row, const char *language) {
    const struct buffering *found = language_of(row->program, false);
    return found && line_has_word(found->names, language);
}

const char *how_to_buffer(const struct row *row) {
    const struct buffering *language = language_of(row->program, false);
    if (call_type(row->number)->kind != KIND_WRITE)
        return language && language->reading
                   ? language->reading
                   : "Read 64 KiB at a time, and take the pieces from that.";
    /* Rust's standard output goes through a buffer that its user cannot stop from flushing. */
    if (row->through_buffer && !is_written_in(row, "rust") && !is_written_in(row, "c++"))
        return "It has a buffer, but flushes it after every piece. Flush it less often.";
    return language && language->writing
               ? language->writing
               : "Collect the pieces in a buffer, and write that when it is full. If this is a "
                 "server's log, look for a setting that buffers it.";
}
