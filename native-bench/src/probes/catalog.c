#include "probes/catalog.h"

const struct group *const CATALOG[] = {
    &null_calls, &breakdown,  &replays,   &real_work,     &for_scale,
    &tasks,      &threading,  &disk,      &after_effects, &wipes,
    &clocks,     &caching,    &batching,  &io_uring,      &io_uring_polled,
    &files,      &copy_curve, &languages, &toggles,       NULL,
};
