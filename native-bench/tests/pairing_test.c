#include "machine/tree.h"
#include "sysroot.h"
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `rest` is a row of mitigation_cases.txt after its verdict. */
static const struct machine *machine_of(char *rest) {
    static struct machine machine;
    struct kernel_facts *kernel = &machine.kernel;
    memset(&machine, 0, sizeof machine);
    char *kind = strsep(&rest, "|");
    SET_TEXT(machine.arch, starts_with(kind, "x86") ? "x86_64" : "ppc64le");
    machine.environment.virtualized = strstr(kind, "guest") != NULL;
    if (starts_with(kind, "arm:")) {
        SET_TEXT(machine.arch, "aarch64");
        machine.cpu.implementer = 0x41;
        machine.cpu.part = strtol(kind + strlen("arm:"), &kind, 0);
        machine.cpu.variant = strtol(kind + 1, &kind, 0);
        machine.cpu.revision = strtol(kind + 1, &kind, 0);
    }
    SET_TEXT(kernel->switches[0], strsep(&rest, "|"));
    kernel->switch_count = kernel->switches[0][0] == '-' ? UNKNOWN : 1;
    while (rest) {
        struct vulnerability *file = &kernel->vulnerabilities[kernel->vulnerability_count++];
        SET_TEXT(file->name, strsep(&rest, "="));
        SET_TEXT(file->state, strsep(&rest, "|"));
    }
    return &machine;
}

static const char *advice_for(const char *row) {
    char copy[512];
    SET_TEXT(copy, row);
    return machine_pairing_advice(machine_of(copy));
}

TEST(the_kernels_reports_are_read_as_the_site_reads_them) {
    static const char *const VERDICTS[] = {[MITIGATIONS_UNKNOWN] = "unknown|",
                                           [MITIGATIONS_NONE] = "none|",
                                           [MITIGATIONS_ON] = "on|",
                                           [MITIGATIONS_OFF] = "off|"};
    char *cases = tree_text(&(struct tree){".", false}, "tests/mitigation_cases.txt");
    int count = 0;
    for (const char *line = cases; line; line = next_line(line)) {
        char row[512], facts[512], read[1024];
        if (*line == '#')
            continue;
        SET_TEXT(row, line);
        const char *stated = row + strcspn(row, "|") + 1;
        SET_TEXT(facts, stated);
        snprintf(read, sizeof read, "%s%s", VERDICTS[machine_mitigation_state(machine_of(facts))],
                 stated);
        CHECK_TEXT(read, row);
        count++;
    }
    free(cases);
    CHECK(count > 30);
}

TEST(the_advice_says_whether_there_is_another_half_to_measure) {
    CHECK_CONTAINS(advice_for("x86|"), "does not report");
    CHECK_CONTAINS(advice_for("x86||meltdown=Not affected"), "not worth your time");
    CHECK_CONTAINS(advice_for("x86||meltdown=Mitigation: PTI"), "mitigations=off");
    CHECK_CONTAINS(advice_for("x86||meltdown=Vulnerable"), "to be protected");
}

TEST(the_advice_keeps_what_a_pair_must_share) {
    CHECK_CONTAINS(advice_for("x86||meltdown=Mitigation: PTI"), "governor and the clock source");
    CHECK_CONTAINS(advice_for("x86|mitigations=auto,nosmt|meltdown=Mitigation: PTI"),
                   "mitigations=off nosmt");
}
