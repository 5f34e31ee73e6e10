#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void flushed(long n, const char *line) {
    // flushed:
    for (long i = 0; i < n; i++) {
        printf("%s\n", line);
        fflush(stdout);
    }
}

static void usual(long n, const char *line) {
    // usual:
    for (long i = 0; i < n; i++)
        printf("%s\n", line);
}

static void enlarge_buffer(void) {
    // buffered:
    static char buffer[65536];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

int main(int argc, char **argv) {
    if (!strcmp(argv[1], "buffered"))
        enlarge_buffer();
    for (char n[32]; fgets(n, sizeof n, stdin); fputs("done\n", stderr)) {
        (strcmp(argv[1], "flushed") ? usual : flushed)(strtol(n, NULL, 10), argv[argc - 1]);
        fflush(stdout);
    }
}
