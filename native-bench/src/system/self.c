#include "system/self.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { LINE_SIZE = 1024 };

/* Gives the rest of the file's first line that starts with `label`. */
static bool find_line(const char *path, const char *label, char rest[LINE_SIZE]) {
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[LINE_SIZE];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = !strncmp(line, label, strlen(label));
    fclose(file);
    if (found)
        snprintf(rest, LINE_SIZE, "%.*s", (int)strcspn(line + strlen(label), "\n"),
                 line + strlen(label));
    return found;
}

/* The number after `label`, or -1. */
static double find_number(const char *path, const char *label) {
    char text[LINE_SIZE];
    char *end = text;
    double number = find_line(path, label, text) ? strtod(text, &end) : 0;
    return end == text ? -1 : number;
}

bool self_is_traced(void) {
    return find_number("/proc/self/status", "TracerPid:") > 0;
}

static void lower(double *limit, double candidate) {
    if (candidate >= 0 && candidate < *limit)
        *limit = candidate;
}

/* A limit on any group above ours binds us too. */
static void lower_to_group_limit(double *limit) {
    char group[LINE_SIZE] = "";
    char path[PATH_MAX];
    find_line("/proc/self/cgroup", "0::", group);
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        lower(limit, find_number(path, ""));
    }
    lower(limit, find_number("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""));
}

uint64_t self_memory_bytes(void) {
    double limit = 1e12;
    struct rlimit space;
    lower(&limit, 1024 * find_number("/proc/meminfo", "MemAvailable:"));
    lower_to_group_limit(&limit);
    if (!getrlimit(RLIMIT_AS, &space))
        lower(&limit, (double)space.rlim_cur);
    return (uint64_t)limit;
}
