/* habits NAME N [fixed]: calls that the kernel keeps no count of. */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static void find_theme(long times, int fixed) {
    for (long i = fixed ? times - 1 : 0; i < times; i++)
        if (!access("themes/dark.css", R_OK))
            abort();
}

static void try_parse(long times, int fixed) {
    static sigjmp_buf recovery;
    for (volatile long i = 0; i < times; i++)
        if (!sigsetjmp(recovery, !fixed))
            siglongjmp(recovery, 1);
}

static void clear_canvas(long times, int fixed) {
    enum { BYTES = 16384 };
    for (char *canvas = NULL; times--;) {
        if (!canvas || (!fixed && !munmap(canvas, BYTES)))
            canvas = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        memset(canvas, 1, BYTES);
    }
}

static void relay_ticks(long times, int fixed) {
    char ticks[64 * 8] = "";
    size_t bytes = fixed ? sizeof ticks : 8;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
        abort();
    for (; times > 0; times -= (long)bytes / 8)
        if (send(ends[0], ticks, bytes, 0) != recv(ends[1], ticks, bytes, 0))
            abort();
}

int main(int argc, char **argv) {
    (!strcmp(argv[1], "paths")     ? find_theme
     : !strcmp(argv[1], "signals") ? try_parse
     : !strcmp(argv[1], "memory")  ? clear_canvas
                                   : relay_ticks)(strtol(argv[2], NULL, 10), argc > 3);
}
