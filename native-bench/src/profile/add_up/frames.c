/* Names the callers in a copied stack. libdw is loaded only here and only if it is installed, so
 * the build does not need it, and no probe runs with it mapped. */
#include "machine/tree.h"
#include "profile/add_up/add_up.h"
#include "profile/observe/stopped.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

/* From libdwfl.h and libdw.h. A Dwarf_Die and a Dwarf_Attribute are four words each. */
struct record {
    void *words[4];
};
enum { INLINED_FUNCTION = 0x1d, FUNCTION = 0x2e, CALL_FILE = 0x58, CALL_LINE = 0x59 };

#define LIBDW(F)                                                                                   \
    F(void *, dwfl_begin, const void *)                                                            \
    F(int, dwfl_linux_proc_maps_report, void *, FILE *)                                            \
    F(int, dwfl_report_end, void *, void *, void *)                                                \
    F(int, dwfl_standard_find_debuginfo, void)                                                     \
    F(bool, dwfl_attach_state, void *, void *, pid_t, const void *, void *)                        \
    F(bool, dwfl_thread_state_registers, void *, int, unsigned, const uint64_t *)                  \
    F(void, dwfl_thread_state_register_pc, void *, uint64_t)                                       \
    F(int, dwfl_getthread_frames, void *, pid_t, int (*)(void *, void *), void *)                  \
    F(bool, dwfl_frame_pc, void *, uint64_t *, bool *)                                             \
    F(void *, dwfl_addrmodule, void *, uint64_t)                                                   \
    F(const char *, dwfl_module_info, void *, void *, uint64_t *, void *, void *, void *, void *,  \
      void *)                                                                                      \
    F(const char *, dwfl_module_addrname, void *, uint64_t)                                        \
    F(struct record *, dwfl_module_nextcu, void *, struct record *, uint64_t *)                    \
    F(int, dwarf_haspc, struct record *, uint64_t)                                                 \
    F(void *, dwarf_getsrc_die, struct record *, uint64_t)                                         \
    F(const char *, dwarf_linesrc, void *, void *, void *)                                         \
    F(int, dwarf_lineno, void *, int *)                                                            \
    F(int, dwarf_child, struct record *, struct record *)                                          \
    F(int, dwarf_siblingof, struct record *, struct record *)                                      \
    F(int, dwarf_tag, struct record *)                                                             \
    F(const char *, dwarf_diename, struct record *)                                                \
    F(struct record *, dwarf_attr, struct record *, unsigned, struct record *)                     \
    F(int, dwarf_formudata, struct record *, uint64_t *)                                           \
    F(int, dwarf_getsrcfiles, struct record *, void **, size_t *)                                  \
    F(const char *, dwarf_filesrc, void *, size_t, void *, void *)
#define DECLARE(type, name, ...) static type (*name)(__VA_ARGS__);
#define FIND(type, name, ...) &&(*(void **)&(name) = dlsym(library, #name))
LIBDW(DECLARE)
static char *(*demangle)(const char *, char *, size_t *, int *);

static struct sighting *current;

bool frames_load(void) {
#ifdef STATIC_BUILD
    void *library = NULL;
#else
    void *library = dlopen("libdw.so.1", RTLD_LAZY);
    void *cxx = dlopen("libstdc++.so.6", RTLD_LAZY);
    *(void **)&demangle = cxx ? dlsym(cxx, "__cxa_demangle") : NULL;
#endif
    unsetenv("DEBUGINFOD_URLS"); /* syscost uses no network */
    return library LIBDW(FIND);
}

/* A process that is still there may be in a container, with files of its own. */
static int open_module(void *module, void **data, const char *name, uint64_t base, char **path) {
    (void)module, (void)data, (void)base;
    char inside[PATH_SIZE];
    snprintf(inside, sizeof inside, "/proc/%d/root%s", (int)current->image->process, name);
    if (name[0] != '/' || starts_with(name, "/dev/"))
        return -1;
    int fd = open(inside, O_RDONLY | O_CLOEXEC);
    fd = fd < 0 ? open(name, O_RDONLY | O_CLOEXEC) : fd;
    *path = fd < 0 ? NULL : strdup(name);
    return fd;
}

static pid_t next_thread(void *session, void *state, void **thread) {
    (void)session, (void)state;
    bool first = !*thread;
    *thread = current;
    return first;
}

static bool read_stack(void *session, uint64_t address, uint64_t *word, void *state) {
    (void)session, (void)state;
    uint64_t offset = address - current->registers[SP];
    return offset < STACK_BYTES && offset + sizeof *word <= current->stack_bytes &&
           memcpy(word, current->stack + offset, sizeof *word);
}

static bool give_registers(void *thread, void *state) {
    static const int X86_BY_DWARF[] = {10, 12, 11, 5, 13, 14, 4, 19, 9, 8, 7, 6, 3, 2, 1, 0, 16};
    unsigned count = CALL_LENGTH == 2 ? LENGTH_OF(X86_BY_DWARF) : 32;
    uint64_t values[32];
    (void)state;
    for (unsigned i = 0; i < count; i++)
        values[i] = current->registers[CALL_LENGTH == 2 ? X86_BY_DWARF[i] : (int)i];
    dwfl_thread_state_register_pc(thread, current->registers[PC]);
    return dwfl_thread_state_registers(thread, 0, count, values);
}

static int note_frame(void *frame, void *depth) {
    uint64_t pc;
    if (!dwfl_frame_pc(frame, &pc, NULL))
        return 1;
    current->frames[(*(int *)depth)++] = pc - 1; /* inside the instruction that called */
    return *(int *)depth == MOST_FRAMES;
}

void frames_unwind(struct sighting *sighting) {
    typedef void (*callback)(void);
    static callback finders[4] = {(callback)open_module};
    static const callback THREADS[6] = {(callback)next_thread, NULL, (callback)read_stack,
                                        (callback)give_registers};
    struct image *image = sighting->image;
    current = sighting;
    finders[1] = (callback)dwfl_standard_find_debuginfo;
    FILE *maps =
        image->session || !image->maps[0] ? NULL : fmemopen(image->maps, strlen(image->maps), "r");
    if (maps && (image->session = dwfl_begin(finders))) {
        dwfl_linux_proc_maps_report(image->session, maps);
        dwfl_report_end(image->session, NULL, NULL);
        dwfl_attach_state(image->session, NULL, 1, THREADS, NULL);
    }
    if (maps)
        fclose(maps);
    if (image->session)
        dwfl_getthread_frames(image->session, 1, note_frame, &(int){0});
}

static bool starts_with_any(const char *text, const char *prefixes) {
    for (const char *end; *prefixes; prefixes = end + (*end != '\0'))
        if (!strncmp(text, prefixes, (size_t)((end = strchrnul(prefixes, ' ')) - prefixes)))
            return true;
    return false;
}

/* Adds a frame, unless it is a language's own library, or there are three already. */
static void add_frame(char *text, const char *name, const char *file, int line) {
    static const char NAMES[] =
        "__ _IO_ _start _R std:: <std:: core:: <core:: alloc:: _$LT$ runtime. runtime/ "
        "internal/ syscall. os. io. fmt. bufio. log. net. net/ time. encoding/ golang.org/x/sys/";
    const char *second = strstr(text, " < ");
    size_t used = strlen(text);
    if ((second && strstr(second + 1, " < ")) || starts_with_any(name, NAMES) ||
        !strcmp(name, call_type(current->number)->name) ||
        (file &&
         (starts_with_any(file, "/usr/include/ /rustc/ library/") || strstr(file, "/c++/"))))
        return;
    used += (size_t)snprintf(text + used, SITE_SIZE - used, "%s%.70s", used ? " < " : "", name);
    if (file)
        snprintf(text + used, SITE_SIZE - used, " (%.30s:%d)", basename(file), line);
}

/* Lists the functions that hold `pc`, outermost first: a real one, then those inlined in it. */
// NOLINTNEXTLINE(misc-no-recursion)
static int find_functions(struct record parent, uint64_t pc, struct record *found, int room) {
    struct record child;
    for (int end = dwarf_child(&parent, &child); !end && room;
         end = dwarf_siblingof(&child, &child)) {
        bool function = dwarf_tag(&child) == FUNCTION || dwarf_tag(&child) == INLINED_FUNCTION;
        if (function && dwarf_haspc(&child, pc) != 1)
            continue;
        *found = child;
        int count = function + find_functions(child, pc, found + function, room - function);
        if (count)
            return count;
    }
    return 0;
}

/* Adds the functions that are inlined at `pc`. Gives the file and line of their caller. */
static const char *add_inlined(char *text, void *module, uint64_t pc, int *line,
                               const char **name) {
    struct record functions[32];
    struct record attribute;
    uint64_t bias = 0;
    struct record *unit = NULL;
    while ((unit = dwfl_module_nextcu(module, unit, &bias)) && dwarf_haspc(unit, pc - bias) != 1)
        continue;
    void *row = unit ? dwarf_getsrc_die(unit, pc - bias) : NULL;
    void *files;
    if (!row || dwarf_lineno(row, line) || dwarf_getsrcfiles(unit, &files, NULL))
        return NULL;
    const char *file = dwarf_linesrc(row, NULL, NULL);
    for (int i = find_functions(*unit, pc - bias, functions, LENGTH_OF(functions)); i--;) {
        const char *own_name = dwarf_diename(&functions[i]);
        uint64_t number = 0;
        if (i == 0 && own_name && starts_with(*name, "_R")) /* Rust's newer mangling */
            *name = own_name;
        if (i == 0)
            break;
        add_frame(text, own_name ? own_name : "?", file, *line);
        dwarf_formudata(dwarf_attr(&functions[i], CALL_FILE, &attribute), &number);
        file = dwarf_filesrc(files, (size_t)number, NULL, NULL);
        dwarf_formudata(dwarf_attr(&functions[i], CALL_LINE, &attribute), &number);
        *line = (int)number;
    }
    return file;
}

void frames_describe(struct sighting *sighting, char text[SITE_SIZE]) {
    current = sighting;
    for (int i = 0; i < MOST_FRAMES && sighting->frames[i]; i++) {
        uint64_t pc = sighting->frames[i];
        uint64_t base = 0;
        void *module = dwfl_addrmodule(sighting->image->session, pc);
        if (!module)
            continue;
        const char *path = dwfl_module_info(module, NULL, &base, NULL, NULL, NULL, NULL, NULL);
        if (starts_with_any(basename(path),
                            "libc. libc- libpthread ld- libstdc++ libc++ libgcc libstd-"))
            continue;
        char name[160];
        const char *symbol = dwfl_module_addrname(module, pc);
        char *plain = symbol && demangle && starts_with(symbol, "_Z")
                          ? demangle(symbol, NULL, NULL, NULL)
                          : NULL;
        if (plain) /* without C++'s parameters and Rust's hash */
            *(strstr(plain, "::h") && strlen(strrchr(plain, ':')) == 18
                  ? strrchr(plain, ':') - 1
                  : strchrnul(plain + 1, '(')) = '\0';
        snprintf(name, sizeof name, "%s+0x%llx", basename(path), (unsigned long long)(pc - base));
        symbol = plain ? plain : symbol ? symbol : name;
        int line = 0;
        const char *file = add_inlined(text, module, pc, &line, &symbol);
        add_frame(text, symbol, file, line);
        free(plain);
    }
}

bool frames_mention(const struct sighting *sighting, const char *word) {
    for (int i = 0; i < MOST_FRAMES && sighting->frames[i]; i++) {
        void *module = dwfl_addrmodule(sighting->image->session, sighting->frames[i]);
        const char *symbol = module ? dwfl_module_addrname(module, sighting->frames[i]) : NULL;
        if (symbol && strstr(symbol, word))
            return true;
    }
    return false;
}
