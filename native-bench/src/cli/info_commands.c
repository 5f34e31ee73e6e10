/* The commands that measure nothing. */
#include "cli/commands.h"
#include "probes/catalog.h"
#include "report/result.h"
#include "report/terminal.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>

int command_list(void) {
    struct style style = terminal_style(stdout);
    printf("%s%-24s %-9s %-5s %s%s\n", style.bold, "PROBE", "GROUP", "RUN", "MEASURES",
           style.plain);
    for (const struct group *const *group = CATALOG; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const struct probe *probe = &(*group)->probes[i];
            if (strcmp(probe->id, UNCHANGED_ID) != 0)
                printf("%-24s %-9s %-5s %s\n", probe->id, (*group)->name,
                       probe->flags & QUICK ? "quick" : "full", probe->about);
        }
    }
    return EXIT_SUCCESS;
}

int command_machine(const struct options *options) {
    static struct machine machine;
    int cpu = options->request.cpu;
    if (!options->sysroot && !check_chosen_cpu(cpu))
        return EXIT_USAGE;
    if (!options->sysroot && cpu == UNKNOWN)
        cpu = machine_choose_cpu();
    if (!machine_read(&machine, options->sysroot, cpu)) {
        complain("%s has no proc/ or sys/; give --sysroot the directory that holds them",
                 options->sysroot);
        return EXIT_FAILURE;
    }
    result_write_machine(stdout, &machine);
    return EXIT_SUCCESS;
}

static bool vdso_can_read(const char *clocksource) {
    static const char *const READABLE[] = {
        "tsc", "arch_sys_counter", "hyperv_clocksource_tsc_page", "riscv_clocksource", "timebase",
        "tod"};
    for (size_t i = 0; i < LENGTH(READABLE); i++)
        if (!strcmp(clocksource, READABLE[i]))
            return true;
    return false;
}

static void explain_fallback(const char *clocksource) {
    if (!clocksource[0])
        puts("The kernel does not name its clock source. In a sandbox, ask its operator.");
    else if (vdso_can_read(clocksource))
        printf("The clock source, %s, normally allows it, so this libc does not use the vDSO,\n"
               "or the kernel has turned it off for a faulty timer: see dmesg.\n",
               clocksource);
    else
        printf("The vDSO cannot read the clock source, %s, here. `dmesg | grep clocksource`\n"
               "says why the kernel chose it; the others on offer are in\n"
               "/sys/devices/system/clocksource/clocksource0/available_clocksource.\n",
               clocksource);
}

int command_check(void) {
    char clocksource[CLOCKSOURCE_SIZE];
    machine_read_clocksource(clocksource);
    enum clock_path path = clock_find_path();
    if (path == CLOCK_IN_VDSO) {
        printf("ok: the clock is read through the vDSO, without entering the kernel (source: %s)\n",
               clocksource[0] ? clocksource : "unknown");
        return EXIT_SUCCESS;
    }
    puts("slow: every reading of the clock is a syscall.");
    if (path == CLOCK_HAS_NO_VDSO)
        puts("This process was given no vDSO: the kernel was booted with vdso=0, or an\n"
             "emulator or a tool such as Valgrind hides it.");
    else
        explain_fallback(clocksource);
    return EXIT_FAILURE;
}
