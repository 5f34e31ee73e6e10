#include "cli/commands.h"
#include "cli/saving.h"
#include "report/destination.h"
#include "report/printing.h"
#include "report/result.h"
#include "report/sampled.h"
#include "report/summary.h"
#include "report/terminal.h"
#include "system/cpus.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Ends the program on a signal. A workspace needs no cleaning here, since it removes itself. The
 * first process of a container is not killed by its own signal, so it has to exit. */
static void leave(int number) {
    terminal_erase_progress(); // NOLINT(bugprone-signal-handler): it only calls write
    signal(number, SIG_DFL);
    sigset_t pending;
    sigemptyset(&pending);
    sigaddset(&pending, number);
    sigprocmask(SIG_UNBLOCK, &pending, NULL);
    raise(number);
    _exit(128 + number);
}

static void leave_on(int number) {
    if (signal(number, leave) == SIG_IGN)
        signal(number, SIG_IGN);
}

bool check_chosen_cpu(int cpu) {
    char allowed[128];
    if (cpu == UNKNOWN || cpu_is_allowed(cpu))
        return true;
    cpu_describe_allowed(allowed, sizeof allowed);
    return complain("this process cannot run on core %d; choose from %s", cpu, allowed);
}

static void write_result(FILE *out, const void *run) {
    result_write(out, run);
}

/* Returns whether a later run can have the same id. */
static bool identify(struct machine *machine, const char *given_id) {
    if (!given_id)
        return machine_load_id(machine->id);
    snprintf(machine->id, sizeof machine->id, "%s", given_id);
    return true;
}

static void advise_on_id(FILE *out, const struct run *run) {
    if (!run->request.guest && !run->request.emulated && !run->request.only)
        fprintf(out,
                "There is no home to keep this machine's id in. For later runs to go with this\n"
                "one, give them --machine-id %s\n",
                run->machine.id);
}

static void measure_extras(struct run *run, const cpu_set_t *allowed) {
    double started_ns = run->request.now_ns();
    if (run->request.sample) {
        terminal_progress(1, "sampling");
        sampling_run(&run->sampled);
    }
    if (run->request.runtimes)
        runtimes_run(run->runtimes, run->request.directory, allowed, terminal_progress);
    run->duration_s += (run->request.now_ns() - started_ns) / 1e9;
}

int command_run(const struct options *options) {
    static struct run run;
    static struct destination destination;
    struct run_request request = options->request;
    request.progress = terminal_progress;
    request.waiting = terminal_waiting;
    leave_on(SIGINT);
    leave_on(SIGTERM);
    leave_on(SIGHUP);
    if (!check_chosen_cpu(request.cpu) || !check_scratch_directory(request.directory))
        return EXIT_USAGE;
    if (!destination_open(&destination, options->output))
        return cannot_write(options->output);

    if (!request.quick && !request.only)
        fputs("Measuring everything takes 20 to 30 s; --quick takes 3.\n", stderr);
    cpu_set_t allowed = {0};
    sched_getaffinity(0, sizeof allowed, &allowed);
    const char *failure = run_measure(&run, request);
    if (!failure)
        measure_extras(&run, &allowed);
    terminal_erase_progress();
    if (failure) {
        complain("%s", failure);
        return EXIT_FAILURE;
    }

    run.machine.cpu.stated_name = options->cpu_name;
    bool id_is_kept = identify(&run.machine, options->machine_id);
    int status =
        save(&destination, write_result, &run) ? EXIT_SUCCESS : cannot_write(options->output);
    FILE *out = destination.stream == STDOUT_FILENO ? stderr : stdout;
    summary_print(out, &run);
    if (request.runtimes)
        runtimes_print(out, run.runtimes);
    sampled_print(out, &run.sampled);
    if (!id_is_kept)
        advise_on_id(out, &run);
    if (status == EXIT_SUCCESS && destination.stream < 0)
        fprintf(out,
                "\nSaved %s\nFor the breakdown, drop it on the site's \"Measure yours\" page.\n",
                options->output ? options->output : destination.path);
    bool gave_up = request.patience_s != UNKNOWN && run.causes;
    return status == EXIT_SUCCESS && gave_up ? EXIT_DISTURBED : status;
}
