// What this machine is: the raw facts that proc/ and sys/ give, with no interpretation.
// An unknown fact is an empty string or UNKNOWN, and is written as null.
#ifndef SYSCOST_MACHINE_H
#define SYSCOST_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

// Sizes are the result format's limits, plus the terminator.
enum {
    UNKNOWN = -1,
    MACHINE_ID_SIZE = 17,
    NAME_SIZE = 49,
    CLOCKSOURCE_SIZE = 41,
    MAX_NAMES = 64,
    MAX_SWITCHES = 48,
    MAX_VULNERABILITIES = 64,
};

struct name_list {
    int count; // UNKNOWN when the kernel gave no list
    char names[MAX_NAMES][NAME_SIZE];
};

struct cpu_facts {
    long long index, count;
    char model_name[121], vendor_id[41];
    long long family, model, stepping;
    char microcode[25];
    long long implementer, part, variant, revision;
    char uarch[81], marchid[19], platform[81];
    const char *stated_name; // the owner's word, or NULL
    struct name_list flags, bugs;
    char core_type[12]; // "performance", "middle" or "efficiency"; empty when cores are alike
    long long max_khz;
    char governor[25];
    int smt; // 0, 1 or UNKNOWN
    long long l1d_bytes, l2_bytes, l3_bytes;
};

struct vulnerability {
    char name[NAME_SIZE], state[401];
};

struct kernel_facts {
    char release[81];
    int switch_count; // UNKNOWN when the command line is hidden
    char switches[MAX_SWITCHES][121];
    char clocksource[CLOCKSOURCE_SIZE];
    int vulnerability_count; // UNKNOWN when the directory is missing
    struct vulnerability vulnerabilities[MAX_VULNERABILITIES];
};

struct environment_facts {
    int virtualized, container; // 0, 1 or UNKNOWN
    char hypervisor[NAME_SIZE], sandbox[NAME_SIZE];
    char instance_type[NAME_SIZE];
    long long seccomp_mode, seccomp_filters;
    char store_bypass[61], indirect_branch[61];
    double cpu_limit_cores; // 0 when there is no limit
};

struct machine {
    char id[MACHINE_ID_SIZE]; // left empty by machine_read, and then not written
    char arch[25];            // the kernel's
    char abi[8];              // this program's; empty for a copy of another machine's files
    struct cpu_facts cpu;
    struct kernel_facts kernel;
    struct environment_facts environment;
};

// Reads the facts of core `cpu` (UNKNOWN: the first one listed) from the tree at `sysroot` alone,
// or from the live machine when that is NULL. Fails only for a sysroot with no proc/ and no sys/.
bool machine_read(struct machine *machine, const char *sysroot, int cpu);

// The live clock source, for comparing after a run.
void machine_read_clocksource(char clocksource[CLOCKSOURCE_SIZE]);

// Writes the key "machine" and its object.
struct json;
void machine_write_json(struct json *json, const struct machine *machine);

// The fastest kind of core among those this process may run on, or UNKNOWN if the kernel won't say.
int machine_choose_cpu(void);

// Gives this user's random id, made on first use and kept in the state directory. Returns false if
// it could not be kept: the id is still usable, but a later run will not pair with this one.
bool machine_load_id(char id[MACHINE_ID_SIZE]);
bool machine_id_is_valid(const char *text);

// The loop with which an arm64 kernel clears the branch history.
struct history_loop {
    int rounds;        // 0 on a core that needs no code for it; UNKNOWN is never guessed
    bool ends_with_sb; // else with DSB and ISB
};
struct history_loop machine_history_loop(const struct cpu_facts *cpu);

// Whether the last mitigations= on the kernel's command line is "off".
bool machine_booted_mitigations_off(const struct kernel_facts *kernel);

#endif
