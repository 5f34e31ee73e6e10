#include "run/disturbance.h"

#include "machine/core_design.h"

static const double MIN_CPU_SHARE = 0.75;
static const double MAX_SIBLING_BUSY_SHARE = 0.9;
static const double MAX_CLOCK_RANGE = 1.25;
static const double MIN_SHARE_OF_TOP_CLOCK = 0.4;
static const double MAX_SPREAD = 0.08;
static const double MAX_ERROR = 0.05;

const struct cause_text CAUSES[CAUSE_COUNT] = {
    [CAUSE_TRACED] = {"traced", "A tracer or debugger is attached, and stops every syscall.",
                      "Run it without strace, gdb or the like.", NULL},
    [CAUSE_COARSE_TIMER] = {"coarse_timer",
                            "The clock's steps are too large to time short batches.",
                            "See `syscost check`; the kernel may have fallen back to jiffies.",
                            NULL},
    [CAUSE_CLOCKSOURCE_CHANGED] = {"clocksource_changed",
                                   "The kernel changed its clock source during the run.",
                                   "Run it again; `dmesg | grep clocksource` says why.", NULL},
    [CAUSE_UNPINNED] = {"unpinned", "The run could not be held to one core.",
                        "Start it on one: `taskset -c N syscost`, or Docker's --cpuset-cpus.",
                        NULL},
    [CAUSE_CPU_LIMIT] = {"cpu_limit", "The container's CPU limit kept pausing the run.",
                         "Allow it a whole core, for instance with Docker's --cpus=1.", NULL},
    [CAUSE_BUSY_CORE] = {"busy_core", "Other work kept taking turns on the measured core.",
                         "Stop that work, or give it time to find a free core: --until-quiet 60.",
                         "other work to leave the core"},
    [CAUSE_BUSY_SIBLING] = {"busy_sibling",
                            "The core's other hyperthread was busy; in a VM, maybe a neighbour's.",
                            "Give it time to find a quiet core: --until-quiet 60.",
                            "the other hyperthread to rest"},
    [CAUSE_UNSTEADY_CLOCK] = {"unsteady_clock",
                              "The core's clock wandered, or stayed far below its top speed.",
                              "Plug in, let the machine cool, or use the performance governor.",
                              "the clock to settle"},
    [CAUSE_WIDE_SPREAD] = {"wide_spread", "Even the best batches disagree with each other.",
                           "Close other programs, or give it time: --until-quiet 60.",
                           "batches that agree"},
};

/* A sibling thread that never pauses makes the core look steady, but too narrow. A shared Skylake
 * has shown 3.26 additions a cycle, where it gives 3.92 alone. */
static bool looks_too_narrow(const struct machine *machine, const struct figures *figures) {
    static const double LEAST_WIDTH[] = {[4] = 3.4, [5] = 3.8, [6] = 4.2};
    return figures->quiet_width < LEAST_WIDTH[design_adders(&machine->cpu)];
}

static bool sibling_was_busy(const struct evidence *evidence, const struct machine *machine,
                             const struct figures *figures, const struct figure *headline) {
    bool seemed_shared =
        headline->noisy || (headline->quiet_only && looks_too_narrow(machine, figures));
    return evidence->sibling_busy_share > MAX_SIBLING_BUSY_SHARE ||
           (seemed_shared && design_may_share_core(machine) && !evidence->coarse_timer &&
            !evidence->traced);
}

static bool clock_was_unsteady(const struct machine *machine, const struct figures *figures) {
    double top_ghz = design_counts_cycles(machine) ? (double)machine->cpu.max_khz / 1e6 : 0;
    return figures->clock_range > MAX_CLOCK_RANGE ||
           figures->clock_ghz < MIN_SHARE_OF_TOP_CLOCK * top_ghz;
}

bool disturbance_by_other_work(const struct evidence *evidence) {
    return evidence->cpu_share < MIN_CPU_SHARE ||
           evidence->sibling_busy_share > MAX_SIBLING_BUSY_SHARE;
}

unsigned disturbance_causes(const struct evidence *evidence, const struct machine *machine,
                            const struct figures *figures, const struct figure *headline) {
    double limit = machine->environment.cpu_limit_cores;
    bool limited = limit > 0 && limit < 1;
    /* A tracer takes much of the core's time itself, and is reported as a cause of its own. */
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
        /* In cycles, since a clock that moves is a cause of its own. */
        [CAUSE_WIDE_SPREAD] = headline->spread_cycles > MAX_SPREAD * headline->cycles ||
                              headline->error_cycles > MAX_ERROR * headline->cycles,
    };
    unsigned causes = 0;
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        causes |= (unsigned)found[cause] << cause;
    return causes;
}
