/* Which probes a run has. `only` is a list of probe ids and group names, separated by commas. */
#ifndef SYSCOST_SELECTION_H
#define SYSCOST_SELECTION_H

#include "probes/probe.h"

/* The headline is always included, and any toggle brings the two unchanged processes. */
bool selection_includes(const char *only, bool quick, const struct group *group,
                        const struct probe *probe);

/* Where in `only` the first name stands that is neither probe nor group; NULL if none does. */
const char *selection_find_unknown(const char *only);

#endif
