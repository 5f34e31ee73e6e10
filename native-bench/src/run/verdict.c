#include "run/verdict.h"

#include <string.h>

static const double MIN_CPU_SHARE = 0.75;
static const double MAX_SIBLING_BUSY_SHARE = 0.9;
static const double MAX_CLOCK_RANGE = 1.25;
static const double MIN_SHARE_OF_TOP_CLOCK = 0.4;
static const double MAX_SPREAD = 0.08;
static const double MAX_ERROR = 0.05;
static const double MIN_WIDTH_OF_FOUR_ADDERS = 3;
enum { ZEN_FAMILY = 0x17 };

const struct cause_text CAUSES[CAUSE_COUNT] = {
    [CAUSE_TRACED] = {"traced", "A tracer or debugger is attached, and stops every syscall.",
                      "Run it without strace, gdb or the like."},
    [CAUSE_COARSE_TIMER] = {"coarse_timer",
                            "The clock's steps are too large to time short batches.",
                            "See `syscost check`; the kernel may have fallen back to jiffies."},
    [CAUSE_CLOCKSOURCE_CHANGED] = {"clocksource_changed",
                                   "The kernel changed its clock source during the run.",
                                   "Run it again; `dmesg | grep clocksource` says why."},
    [CAUSE_UNPINNED] = {"unpinned", "The run could not be held to one core.",
                        "Start it on one: `taskset -c N syscost`, or Docker's --cpuset-cpus."},
    [CAUSE_CPU_LIMIT] = {"cpu_limit", "The container's CPU limit kept pausing the run.",
                         "Allow it a whole core, for instance with Docker's --cpus=1."},
    [CAUSE_BUSY_CORE] = {"busy_core", "Other work kept taking turns on the measured core.",
                         "Stop that work, or choose another core with --cpu N."},
    [CAUSE_BUSY_SIBLING] = {"busy_sibling",
                            "The core's other hyperthread was busy; in a VM, maybe a neighbour's.",
                            "Run it again, or choose another core with --cpu N."},
    [CAUSE_UNSTEADY_CLOCK] = {"unsteady_clock",
                              "The core's clock wandered, or stayed far below its top speed.",
                              "Plug in, let the machine cool, or use the performance governor."},
    [CAUSE_WIDE_SPREAD] = {"wide_spread", "Even the best batches disagree with each other.",
                           "Close other programs, or choose another core with --cpu N."},
};

/* Zen, and Intel's cores from Haswell on, which brought INVPCID. */
static bool has_four_adders(const struct cpu_facts *cpu) {
    if (!strcmp(cpu->vendor_id, "AuthenticAMD"))
        return cpu->family >= ZEN_FAMILY;
    for (int i = 0; i < cpu->flags.count; i++)
        if (!strcmp(cpu->flags.names[i], "invpcid"))
            return !strcmp(cpu->vendor_id, "GenuineIntel");
    return false;
}

/* A sibling that never pauses makes a sharp peak of its own, at about half the true width. */
static bool looks_too_narrow(const struct machine *machine, const struct figures *figures) {
    return figures->gated && figures->quiet_width < MIN_WIDTH_OF_FOUR_ADDERS &&
           has_four_adders(&machine->cpu);
}

static bool sibling_was_busy(const struct evidence *evidence, const struct machine *machine,
                             const struct figures *figures, const struct figure *headline) {
    bool has_no_sibling = machine->cpu.smt == 0 && machine->environment.virtualized == 0;
    return evidence->sibling_busy_share > MAX_SIBLING_BUSY_SHARE ||
           ((headline->noisy || looks_too_narrow(machine, figures)) && !has_no_sibling &&
            !evidence->coarse_timer && !evidence->traced);
}

static bool clock_was_unsteady(const struct machine *machine, const struct figures *figures) {
    double top_ghz = (double)machine->cpu.max_khz / 1e6;
    return figures->clock_range > MAX_CLOCK_RANGE ||
           figures->clock_ghz < MIN_SHARE_OF_TOP_CLOCK * top_ghz;
}

unsigned verdict_causes(const struct evidence *evidence, const struct machine *machine,
                        const struct figures *figures, const struct figure *headline) {
    double limit = machine->environment.cpu_limit_cores;
    bool limited = limit > 0 && limit < 1;
    /* A tracer takes the core for itself. */
    bool starved = evidence->cpu_share < MIN_CPU_SHARE && !evidence->traced;
    const bool found[CAUSE_COUNT] = {
        [CAUSE_TRACED] = evidence->traced,
        [CAUSE_COARSE_TIMER] = evidence->coarse_timer,
        [CAUSE_CLOCKSOURCE_CHANGED] = evidence->clocksource_changed,
        [CAUSE_UNPINNED] = !evidence->pinned,
        [CAUSE_CPU_LIMIT] = starved && limited,
        [CAUSE_BUSY_CORE] = starved && !limited,
        [CAUSE_BUSY_SIBLING] = sibling_was_busy(evidence, machine, figures, headline),
        [CAUSE_UNSTEADY_CLOCK] = !evidence->coarse_timer && clock_was_unsteady(machine, figures),
        [CAUSE_WIDE_SPREAD] = headline->ns.spread > MAX_SPREAD * headline->ns.median ||
                              headline->ns.error > MAX_ERROR * headline->ns.median,
    };
    unsigned causes = 0;
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        causes |= (unsigned)found[cause] << cause;
    return causes;
}
