#include "cli/cli.h"
#include "system/clock.h"

int main(int argc, char **argv) {
    return cli_main(argc, argv, monotonic_ns);
}
