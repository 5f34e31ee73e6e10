/* Whether a run can be trusted; if not, why, and what to try. */
#ifndef SYSCOST_DISTURBANCE_H
#define SYSCOST_DISTURBANCE_H

#include "run/figures.h"

enum cause {
    CAUSE_TRACED,
    CAUSE_COARSE_TIMER,
    CAUSE_CLOCKSOURCE_CHANGED,
    CAUSE_UNPINNED,
    CAUSE_CPU_LIMIT,
    CAUSE_BUSY_CORE,
    CAUSE_BUSY_SIBLING,
    CAUSE_UNSTEADY_CLOCK,
    CAUSE_WIDE_SPREAD,
    CAUSE_COUNT
};

extern const struct cause_text {
    const char *id;
    const char *what;
    const char *remedy;
    const char *awaited; /* NULL if waiting cannot help */
} CAUSES[CAUSE_COUNT];

/* What was seen around the measurements. */
struct evidence {
    bool traced;
    bool coarse_timer;
    bool clocksource_changed;
    bool pinned;
    double cpu_share;          /* of the time that the headline's stage wanted the core */
    double sibling_busy_share; /* as far as the kernel can see */
};

/* Whether other work ran on the core. That spoils long batches, which are not checked singly. */
bool disturbance_by_other_work(const struct evidence *evidence);

/* Returns a bit for each cause; none means that the run is undisturbed. */
unsigned disturbance_causes(const struct evidence *evidence, const struct machine *machine,
                            const struct figures *figures, const struct figure *headline);

#endif
