/* without_perf COMMAND...: runs it with perf events denied, as Docker's filter does. */
#include "../src/system/seccomp.h"

#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc > 1 && seccomp_deny(SYS_perf_event_open, SECCOMP_FAIL))
        execvp(argv[1], argv + 1);
    return 125;
}
