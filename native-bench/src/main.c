#include "cli/cli.h"
#include "run/worker.h"
#include "system/clock.h"

int main(int argc, char **argv) {
    worker_serve(argc, argv);
    return cli_main(argc, argv, monotonic_ns);
}
