// What sysfs says of each core: its kind on a hybrid CPU, its clock limit and its caches.
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine/readers.h"

#define CPUS "sys/devices/system/cpu/"
enum { MAX_CPUS = 8192, MAX_CACHES = 8, LIST_SIZE = 4096 };

// In order of preference.
enum core_kind { EFFICIENCY, MIDDLE, ALIKE, PERFORMANCE };
static const char *const KIND_NAMES[] = {"efficiency", "middle", "", "performance"};

static bool core_line(const struct tree *tree, long long cpu, const char *file, char *line,
                      size_t size) {
    char name[128];
    snprintf(name, sizeof name, CPUS "cpu%lld/%s", cpu, file);
    return tree_line(tree, name, line, size);
}

static long long core_number(const struct tree *tree, long long cpu, const char *file) {
    char line[32];
    return core_line(tree, cpu, file, line, sizeof line) ? parse_number(line) : UNKNOWN;
}

static bool is_listed(const struct tree *tree, const char *name, long long cpu) {
    char list[LIST_SIZE];
    return tree_line(tree, name, list, sizeof list) && count_listed(list, cpu, cpu) > 0;
}

// A number by which cores can be ranked, and its range over this machine.
struct ranking {
    const char *file;
    double alike; // cores within this ratio are one kind
    long long least, most;
};

static struct ranking rank_by(const struct tree *tree, const char *file, double alike) {
    struct ranking ranking = {file, alike, 0, 0};
    char possible[LIST_SIZE];
    if (!tree_line(tree, CPUS "possible", possible, sizeof possible))
        SET_TEXT(possible, "0-1023");
    for (int cpu = 0; count_listed(possible, cpu, MAX_CPUS) > 0; cpu++) {
        long long rank = core_number(tree, cpu, file);
        if (rank > 0 && (ranking.least == 0 || rank < ranking.least))
            ranking.least = rank;
        if (rank > ranking.most)
            ranking.most = rank;
    }
    return ranking;
}

static bool near_or_above(const struct ranking *ranking, long long rank, long long other) {
    return (double)rank >= (double)other * ranking->alike;
}

// Identical cores are binned to different top clocks, so clocks must differ by more to count.
static struct ranking rank_cores(const struct tree *tree) {
    struct ranking ranking = rank_by(tree, "cpu_capacity", 0.9);
    if (ranking.least < ranking.most)
        return ranking;
    return rank_by(tree, "cpufreq/cpuinfo_max_freq", 0.78);
}

static enum core_kind kind_of(const struct tree *tree, const struct ranking *ranking,
                              long long cpu) {
    if (is_listed(tree, "sys/devices/cpu_atom/cpus", cpu) ||
        is_listed(tree, "sys/devices/cpu_lowpower/cpus", cpu))
        return EFFICIENCY;
    if (is_listed(tree, "sys/devices/cpu_core/cpus", cpu))
        return PERFORMANCE;
    long long rank = core_number(tree, cpu, ranking->file);
    if (rank <= 0 || near_or_above(ranking, ranking->least, ranking->most))
        return ALIKE;
    if (near_or_above(ranking, rank, ranking->most))
        return PERFORMANCE;
    return near_or_above(ranking, ranking->least, rank) ? EFFICIENCY : MIDDLE;
}

static long long cache_bytes(const struct tree *tree, long long cpu, int level) {
    for (int index = 0; index < MAX_CACHES; index++) {
        char file[32], line[32];
        snprintf(file, sizeof file, "cache/index%d/level", index);
        if (core_number(tree, cpu, file) != level)
            continue;
        snprintf(file, sizeof file, "cache/index%d/type", index);
        if (core_line(tree, cpu, file, line, sizeof line) && strcmp(line, "Instruction") == 0)
            continue;
        snprintf(file, sizeof file, "cache/index%d/size", index);
        long long kib = core_number(tree, cpu, file);
        return kib > 0 && kib < 1LL << 40 ? kib * 1024 : UNKNOWN;
    }
    return UNKNOWN;
}

static int has_sibling(const struct tree *tree, long long cpu) {
    char list[LIST_SIZE];
    if (core_line(tree, cpu, "topology/thread_siblings_list", list, sizeof list))
        return count_listed(list, 0, MAX_CPUS) > 1;
    long long active = tree_number(tree, CPUS "smt/active");
    return active == UNKNOWN ? UNKNOWN : active > 0;
}

void read_core(struct cpu_facts *cpu, const struct tree *tree) {
    long long index = cpu->index == UNKNOWN ? 0 : cpu->index;
    char online[LIST_SIZE];
    if (tree_line(tree, CPUS "online", online, sizeof online))
        cpu->count = count_listed(online, 0, MAX_CPUS);
    struct ranking ranking = rank_cores(tree);
    SET_TEXT(cpu->core_type, KIND_NAMES[kind_of(tree, &ranking, index)]);
    cpu->max_khz = core_number(tree, index, "cpufreq/cpuinfo_max_freq");
    core_line(tree, index, "cpufreq/scaling_governor", cpu->governor, sizeof cpu->governor);
    cpu->smt = has_sibling(tree, index);
    cpu->l1d_bytes = cache_bytes(tree, index, 1);
    cpu->l2_bytes = cache_bytes(tree, index, 2);
    cpu->l3_bytes = cache_bytes(tree, index, 3);
}

int choose_core(const struct tree *tree, const bool *allowed, int count, int preferred) {
    struct ranking ranking = rank_cores(tree);
    int best = UNKNOWN;
    enum core_kind best_kind = EFFICIENCY;
    for (int cpu = 0; cpu < count; cpu++) {
        if (!allowed[cpu])
            continue;
        enum core_kind kind = kind_of(tree, &ranking, cpu);
        // Later cores win ties, since CPU 0 takes the most interrupts.
        if (best == UNKNOWN || kind > best_kind || (kind == best_kind && best != preferred)) {
            best = cpu;
            best_kind = kind;
        }
    }
    return best;
}

int machine_choose_cpu(void) {
    cpu_set_t sets[MAX_CPUS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof sets, sets) != 0)
        return UNKNOWN;
    bool allowed[MAX_CPUS];
    for (int cpu = 0; cpu < MAX_CPUS; cpu++)
        allowed[cpu] = CPU_ISSET_S((size_t)cpu, sizeof sets, sets);
    // The scheduler has just placed this process, so its core is the likeliest to be idle.
    return choose_core(&LIVE, allowed, MAX_CPUS, sched_getcpu());
}
