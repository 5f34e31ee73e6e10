#include "sysroot.h"
#include "test.h"

#include <stddef.h>

static const struct machine *x86_reporting(const char *spectre_v2, const char *mds) {
    sysroot_put("proc/cpuinfo", "processor\t: 0\ncpu family\t: 6\nflags\t\t: fpu lm\n");
    if (spectre_v2)
        sysroot_put(CPUS "vulnerabilities/spectre_v2", spectre_v2);
    if (mds)
        sysroot_put(CPUS "vulnerabilities/mds", mds);
    return sysroot_read(0);
}

TEST(a_kernel_that_reports_nothing_is_unknown_rather_than_off) {
    CHECK_EQUAL(machine_mitigation_state(x86_reporting(NULL, NULL)), MITIGATIONS_UNKNOWN);
}

TEST(nobody_is_sent_to_reboot_a_cpu_that_is_not_affected) {
    const struct machine *machine = x86_reporting("Not affected", "Not affected");
    CHECK_EQUAL(machine_mitigation_state(machine), MITIGATIONS_NONE);
    CHECK_CONTAINS(machine_pairing_advice(machine), "not worth your time");
}

TEST(a_mitigation_that_runs_counts_whatever_its_first_word) {
    const struct machine *machine =
        x86_reporting("Not affected", "Vulnerable: Clear CPU buffers attempted, no microcode");
    CHECK_EQUAL(machine_mitigation_state(machine), MITIGATIONS_ON);
    CHECK_CONTAINS(machine_pairing_advice(machine), "mitigations=off");
}

TEST(a_machine_with_mitigations_off_is_told_to_turn_them_on_again) {
    const struct machine *machine =
        x86_reporting("Vulnerable; IBPB: disabled; STIBP: disabled", "Vulnerable; SMT vulnerable");
    CHECK_EQUAL(machine_mitigation_state(machine), MITIGATIONS_OFF);
    CHECK_CONTAINS(machine_pairing_advice(machine), "to be protected");
}
