#include "report/summary.h"

#include "machine/core_design.h"
#include "probes/catalog.h"
#include "report/json.h"
#include "report/terminal.h"
#include "run/entries.h"
#include "run/interval.h"

#include <string.h>

enum { LABEL_WIDTH = 34 };

/* Rounds as the result file does, with a half going up, so that the site prints the same digits. */
static double to_print(double value) {
    return json_as_saved(value) * (1 + 1e-12);
}

static void print_timing(FILE *out, const struct run *run, const char *label,
                         const struct figure *figure) {
    if (!figure)
        return;
    struct time_text time = terminal_time(to_print(figure->ns.center));
    fprintf(out, "  %-*s %9s %s", LABEL_WIDTH, label, time.number, time.unit);
    if (design_counts_cycles(&run->machine))
        fprintf(out, " %9.*f cycles", figure->cycles < 10, to_print(figure->cycles));
    fputc('\n', out);
}

static void print_error_bar(FILE *out, const struct run *run, const struct figure *headline) {
    if (run->causes) {
        fputs("No error bar: a disturbed run says little about the next.\n", out);
        return;
    }
    double drift = design_is_steady(&run->machine.cpu) ? STEADY_DRIFT : HEADLINE_DRIFT;
    if (design_counts_cycles(&run->machine))
        fprintf(out,
                "19 times in 20, the next run will be within %.1f cycles of that.\n"
                "Compare runs by their cycles: the time follows the core's clock, which moves.\n",
                interval_margin(headline->cycles, headline->error_cycles, drift));
    else
        fprintf(out, "19 times in 20, a run at the same clock speed will be within %.1f ns.\n",
                interval_margin_ns(headline->ns, drift));
}

static void print_headline(FILE *out, const struct run *run, struct style style) {
    const struct figure *headline = run_figure(run, HEADLINE_ID);
    const struct cpu_facts *cpu = &run->machine.cpu;
    bool has_cycles = design_counts_cycles(&run->machine);
    struct time_text time = terminal_time(to_print(headline->ns.center));
    fprintf(out, "%sOne syscall costs %s %s", style.bold, time.number, time.unit);
    if (has_cycles)
        fprintf(out, ", or %.0f cycles", to_print(headline->cycles));
    fprintf(out, "%s (getppid through libc)\n", style.plain);
    print_error_bar(out, run, headline);
    fprintf(out, "%s%s", style.faint, cpu->model_name[0] ? cpu->model_name : run->machine.arch);
    if (run->evidence.pinned)
        fprintf(out, ", %s%score %lld", cpu->core_type, cpu->core_type[0] ? " " : "", cpu->index);
    if (has_cycles)
        fprintf(out, " at %.2f GHz", run->figures.clock_ghz);
    fprintf(out, ", Linux %s%s\n\n", run->machine.kernel.release, style.plain);
}

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

/* As on the site, the noise is a toggle's own error plus the control's distance from zero. */
static void print_toggle(FILE *out, const struct run *run, const struct entry *entry) {
    const struct summary *added = &entry->figures->ns;
    const struct figure *control = run_figure(run, "control");
    double drift = control && control != entry->figures ? magnitude(control->ns.center) : 0;
    const char *label = entry->probe->id;
    if (magnitude(added->center) > added->error + drift)
        fprintf(out, "  %-*s %+9.1f ns", LABEL_WIDTH, label, to_print(added->center));
    else
        fprintf(out, "  %-*s %12s", LABEL_WIDTH, label, "no change");
    fprintf(out, "   +/- %.1f%s\n", interval_margin_ns(*added, LARGE_DRIFT),
            entry->noisy ? ", noisy" : "");
}

static void print_prices(FILE *out, const struct run *run) {
    static const char *const PRICES[][2] = {
        {"function_call", "a function call, for scale"},
        {"clock_gettime_vdso", "reading the clock"},
        {"read_1b", "read, one byte"},
        {"stat", "stat"},
        {"open_close", "open and close"},
        {"page_fault", "a page fault"},
        {"context_switch", "a context switch"},
        {"tcp_round_trip", "a TCP round trip on loopback"},
        {"fork_exec", "fork and exec"},
    };
    for (size_t i = 0; i < LENGTH(PRICES); i++)
        print_timing(out, run, PRICES[i][1], run_figure(run, PRICES[i][0]));
}

/* Whoever chose the probes wants to see them all. */
static void print_everything(FILE *out, const struct run *run) {
    for (struct entry entry = {0}; entry_next(run, &entry);) {
        if (entry.kind == ENTRY_TOGGLE)
            print_toggle(out, run, &entry);
        if (entry.kind == ENTRY_TIMING)
            print_timing(out, run, entry.probe->id, entry.figures);
        for (int i = 0; entry.kind == ENTRY_SWEEP && i < entry.measured; i++) {
            char label[96];
            snprintf(label, sizeof label, "%s %u", entry.probe->id,
                     (unsigned)entry.series[i].subject.size);
            print_timing(out, run, label, &entry.figures[i]);
        }
    }
}

/* Neighbours skipped for the same reason share a line. */
static void print_skipped(FILE *out, const struct run *run, struct style style) {
    for (struct entry entry = {0}; entry_next(run, &entry);) {
        if (entry.kind != ENTRY_SKIPPED)
            continue;
        const char *id = entry.probe->id;
        int more = 0;
        for (struct entry next = entry; entry_next(run, &next) && next.kind == ENTRY_SKIPPED &&
                                        !strcmp(next.reason, entry.reason);
             more++)
            entry = next;
        fprintf(out, "  %sskipped %s", style.faint, id);
        if (more)
            fprintf(out, " and %d more", more);
        fprintf(out, ": %s%s\n", entry.reason, style.plain);
    }
}

static void print_conditions(FILE *out, const struct run *run, struct style style) {
    int noisy = 0;
    for (struct entry entry = {0}; entry_next(run, &entry);)
        noisy += entry.noisy;
    if (run->request.emulated)
        fprintf(out, "%sThis run was emulated: its timings mean nothing.%s\n", style.warning,
                style.plain);
    if (run->causes)
        fprintf(out, "%sThis run was disturbed: do not rely on its figures.%s\n", style.warning,
                style.plain);
    else if (!run_figure(run, HEADLINE_ID)->quiet_only)
        fputs("No disturbance was found, but quiet batches could not be told apart: all count.\n",
              out);
    else
        fprintf(
            out,
            "Undisturbed: %.*f%% of batches had the core to themselves, and only those count.\n",
            run->figures.kept_share < 0.1, 100 * run->figures.kept_share);
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (run->causes & 1U << cause)
            fprintf(out, "  - %s\n    %s\n", CAUSES[cause].what, CAUSES[cause].remedy);
    if (run->waited_s > 0)
        fprintf(out, "It went on for %.1f s more, on %d core%s, %s.\n", run->waited_s,
                run->cores_tried, run->cores_tried == 1 ? "" : "s",
                run->causes ? "in vain" : "until it was quiet");
    else if (run->causes && run->request.patience_s > 0)
        fputs("Waiting cannot mend that, so it did not wait.\n", out);
    if (noisy && !run->causes)
        fprintf(out, "Too few were quiet for %d of the probes, which the result lists as noisy.\n",
                noisy);
    if (machine_booted_mitigations_off(&run->machine.kernel))
        fprintf(out, "%sBooted with mitigations=off: reboot without it to be protected.%s\n",
                style.warning, style.plain);
    if (run->machine.environment.seccomp_mode > 0)
        fputs("A seccomp filter, such as a container's, is part of every figure here.\n", out);
}

void summary_print(FILE *out, const struct run *run) {
    struct style style = terminal_style(out);
    print_headline(out, run, style);
    if (run->request.only)
        print_everything(out, run);
    else
        print_prices(out, run);
    print_skipped(out, run, style);
    fputc('\n', out);
    print_conditions(out, run, style);
}
