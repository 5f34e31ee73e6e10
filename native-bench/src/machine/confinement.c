// What stands between this process and the kernel: containers, sandboxes, filters and quotas.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "machine/readers.h"

// The kernel gives its first namespaces the same inode numbers on every machine.
static int left_first_namespace(const char *link, unsigned long long first) {
    struct stat namespace;
    return stat(link, &namespace) == 0 ? namespace.st_ino != first : UNKNOWN;
}

static bool in_container_cgroup(const struct tree *tree) {
    static const char *const MARKS[] = {"/docker/", "/docker-",    "kubepods",
                                        "/lxc/",    "lxc.payload", "libpod-"};
    for (size_t i = 0; i < LENGTH_OF(MARKS); i++)
        if (tree_mentions(tree, "proc/self/cgroup", MARKS[i]) ||
            tree_mentions(tree, "proc/1/cgroup", MARKS[i]))
            return true;
    return false;
}

static int is_container(const struct tree *tree, const char *release) {
    if (in_container_cgroup(tree))
        return 1;
    if (!tree->live)
        return UNKNOWN;
    if (getenv("KUBERNETES_SERVICE_HOST"))
        return 1;
    int own_pids = left_first_namespace("/proc/self/ns/pid", 0xEFFFFFFC);
    int own_ipc = left_first_namespace("/proc/self/ns/ipc", 0xEFFFFFFF);
    // A virtual machine made from a container image keeps the marker, but has no namespaces.
    bool marked = tree_has(tree, ".dockerenv") || tree_has(tree, "run/.containerenv");
    if (marked && (own_pids != 0 || own_ipc != 0))
        return 1;
    if (strcasestr(release, "microsoft")) // WSL gives every distribution its own namespaces
        return 0;
    return own_pids;
}

// qemu-user answers uname with the architecture it imitates, and leaves the kernel's files alone.
static bool is_translated(const struct machine *machine, const struct tree *tree) {
    bool runs_as_x86 = strstr(machine->arch, "86") != NULL;
    char kernel_arch[sizeof machine->arch];
    if (!tree->live || !machine->arch[0])
        return false;
    if (tree_line(tree, "proc/sys/kernel/arch", kernel_arch, sizeof kernel_arch))
        return runs_as_x86 != (strstr(kernel_arch, "86") != NULL);
    return runs_as_x86 ? machine->cpu.implementer != UNKNOWN : machine->cpu.family != UNKNOWN;
}

// In these, something other than Linux answers the syscall.
static const char *find_sandbox(const struct machine *machine, const struct tree *tree) {
    const char *release = machine->kernel.release;
    if (strstr(release, "gvisor") || tree_has(tree, "proc/gvisor") ||
        tree_mentions(tree, "proc/version", "#1 SMP Sun Jan 10 15:06:54 PST 2016"))
        return "gvisor";
    if (starts_with(release, "4.4.0-") && strstr(release, "-Microsoft"))
        return "wsl1";
    if (strcmp(machine->cpu.vendor_id, "User Mode Linux") == 0)
        return "uml";
    if (strcmp(machine->cpu.vendor_id, "VirtualApple") == 0 || is_translated(machine, tree))
        return "emulator";
    return "";
}

// A group's own quota in cores, from either version of cgroups; 0 if it has none.
static double quota_of(const struct tree *tree, const char *group) {
    char name[PATH_SIZE], line[64];
    long long quota, period;
    snprintf(name, sizeof name, "sys/fs/cgroup%s/cpu.max", group);
    if (tree_line(tree, name, line, sizeof line)) {
        const char *space = strchr(line, ' ');
        quota = parse_number(line);
        period = parse_number(space ? space + 1 : NULL);
    } else {
        snprintf(name, sizeof name, "sys/fs/cgroup/cpu%s/cpu.cfs_quota_us", group);
        quota = tree_number(tree, name);
        snprintf(name, sizeof name, "sys/fs/cgroup/cpu%s/cpu.cfs_period_us", group);
        period = tree_number(tree, name);
    }
    return quota > 0 && period > 0 ? (double)quota / (double)period : 0;
}

// Every group above this process can limit it, so the tightest counts.
static double cpu_limit(const struct tree *tree) {
    static const char *const CONTROLLERS[] = {":cpu,cpuacct:", ":cpuacct,cpu:", ":cpu:", "0::"};
    char group[1024] = "";
    char *groups = tree_text(tree, "proc/self/cgroup");
    for (size_t i = 0; groups && !*group && i < LENGTH_OF(CONTROLLERS); i++) {
        const char *entry = strstr(groups, CONTROLLERS[i]);
        SET_TEXT(group, entry ? entry + strlen(CONTROLLERS[i]) : NULL);
    }
    free(groups);
    double limit = 0;
    for (;;) {
        double quota = quota_of(tree, group);
        if (quota > 0 && (limit == 0 || quota < limit))
            limit = quota;
        char *parent_end = strrchr(group, '/');
        if (!parent_end)
            return limit;
        *parent_end = '\0';
    }
}

void read_confinement(struct machine *machine, const struct tree *tree) {
    struct environment_facts *environment = &machine->environment;
    environment->container = is_container(tree, machine->kernel.release);
    SET_TEXT(environment->sandbox, find_sandbox(machine, tree));
    environment->cpu_limit_cores = cpu_limit(tree);

    char *status = tree_text(tree, "proc/self/status");
    environment->seccomp_mode = parse_number(text_value(status, "Seccomp"));
    environment->seccomp_filters = parse_number(text_value(status, "Seccomp_filters"));
    SET_TEXT(environment->store_bypass, text_value(status, "Speculation_Store_Bypass"));
    SET_TEXT(environment->indirect_branch, text_value(status, "SpeculationIndirectBranch"));
    free(status);
}
