#include "system/self.h"

#include "machine/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* The number in a live file's line "key: number", or -1. */
static long long find_number(const char *name, const char *key) {
    char *text = tree_text(&LIVE, name);
    long long number = parse_number(text_value(text, key));
    free(text);
    return number;
}

bool self_is_traced(void) {
    return find_number("proc/self/status", "TracerPid") > 0;
}

static void lower(double *limit, double candidate) {
    if (candidate >= 0 && candidate < *limit)
        *limit = candidate;
}

/* A limit on any group above ours binds us too. */
static void lower_to_group_limit(double *limit) {
    char group[1024];
    char name[PATH_SIZE];
    char *groups = tree_text(&LIVE, "proc/self/cgroup");
    const char *unified = text_value(groups, "0:");
    SET_TEXT(group, unified);
    free(groups);
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(name, sizeof name, "sys/fs/cgroup%s/memory.max", group);
        lower(limit, (double)tree_number(&LIVE, name));
    }
    lower(limit, (double)tree_number(&LIVE, "sys/fs/cgroup/memory/memory.limit_in_bytes"));
}

uint64_t self_memory_bytes(void) {
    double limit = 1e12;
    struct rlimit space;
    lower(&limit, 1024 * (double)find_number("proc/meminfo", "MemAvailable"));
    lower_to_group_limit(&limit);
    if (!getrlimit(RLIMIT_AS, &space))
        lower(&limit, (double)space.rlim_cur);
    return (uint64_t)limit;
}
