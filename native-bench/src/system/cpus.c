#include "system/cpus.h"

#include "machine/tree.h"
#include "system/process.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The most that Linux can be built for; one cpu_set_t holds only an eighth of them. */
enum { MAX_CPUS = 8192 };
struct cpu_mask {
    cpu_set_t sets[MAX_CPUS / CPU_SETSIZE];
};

static bool has(const struct cpu_mask *mask, int cpu) {
    return cpu >= 0 && cpu < MAX_CPUS && CPU_ISSET_S((size_t)cpu, sizeof *mask, mask->sets);
}

static bool read_allowed(struct cpu_mask *mask) {
    memset(mask, 0, sizeof *mask);
    return !sched_getaffinity(0, sizeof *mask, mask->sets);
}

bool cpu_is_allowed(int cpu) {
    struct cpu_mask allowed;
    return read_allowed(&allowed) ? has(&allowed, cpu) : cpu < MAX_CPUS;
}

int cpu_list_allowed(int first, int *cpus, int room) {
    struct cpu_mask allowed;
    int count = 0;
    read_allowed(&allowed);
    for (int step = 0; step < MAX_CPUS && count < room; step++)
        if (has(&allowed, (first + step) % MAX_CPUS))
            cpus[count++] = (first + step) % MAX_CPUS;
    return count;
}

void cpu_describe_allowed(char *text, size_t size) {
    struct cpu_mask allowed;
    read_allowed(&allowed);
    text[0] = '\0';
    for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
        bool continues = has(&allowed, cpu - 1);
        if (!has(&allowed, cpu) || (continues && has(&allowed, cpu + 1)))
            continue;
        size_t used = strlen(text);
        const char *separator = continues ? "-" : ",";
        snprintf(text + used, size - used, "%s%d", used ? separator : "", cpu);
    }
}

static struct cpu_mask read_siblings(int cpu) {
    struct cpu_mask siblings = {0};
    char name[80];
    char list[256];
    snprintf(name, sizeof name, "sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
    tree_line(&LIVE, name, list, sizeof list);
    for (int other = 0; other < MAX_CPUS; other++)
        if (other != cpu && count_listed(list, other, other))
            CPU_SET_S((size_t)other, sizeof siblings, siblings.sets);
    return siblings;
}

int cpu_find_spare(int cpu) {
    struct cpu_mask allowed;
    struct cpu_mask siblings = read_siblings(cpu);
    int spare = -1;
    read_allowed(&allowed);
    /* The nearest is the likeliest to share a cache, and to be of the same kind. */
    for (int distance = 1; distance < MAX_CPUS; distance++) {
        for (int other = cpu - distance; other <= cpu + distance; other += 2 * distance) {
            if (has(&allowed, other) && !has(&siblings, other))
                return other;
            if (has(&allowed, other))
                spare = other;
        }
    }
    return spare;
}

static int set_affinity(void *mask) {
    return sched_setaffinity(0, sizeof(struct cpu_mask), mask) != 0;
}

bool cpu_pin(int cpu) {
    struct cpu_mask mask = {0};
    if (cpu < 0 || cpu >= MAX_CPUS)
        return false;
    CPU_SET_S((size_t)cpu, sizeof mask, mask.sets);
    if (process_would_survive(set_affinity, &mask))
        set_affinity(&mask);
    /* Being confined to that one core already is as good as pinning. */
    return read_allowed(&mask) && has(&mask, cpu) && CPU_COUNT_S(sizeof mask, mask.sets) == 1;
}

struct sibling_ticks cpu_sibling_ticks(int cpu) {
    enum { IDLE = 3, IO_WAIT = 4, COLUMNS = 7 };
    struct sibling_ticks ticks = {0};
    struct cpu_mask siblings = read_siblings(cpu);
    char *stat = tree_text(&LIVE, "proc/stat");
    for (const char *line = stat; line && starts_with(line, "cpu"); line = next_line(line)) {
        char *next;
        if (line[3] == ' ' || !has(&siblings, (int)strtol(line + 3, &next, 10)))
            continue;
        for (int column = 0; column < COLUMNS; column++)
            *(column == IDLE || column == IO_WAIT ? &ticks.idle : &ticks.busy) +=
                strtod(next, &next);
    }
    free(stat);
    return ticks;
}
