// Whether a reboot with mitigations=off would tell this machine's owner anything.
// The site reads the same strings in full, in src/lib/analysis/mitigations-state.ts.
#include <string.h>

#include "machine/machine.h"
#include "machine/tree.h"

// The files whose mitigations can run during a syscall.
static const char ON_THE_PATH[] =
    "meltdown spectre_v2 retbleed spec_rstack_overflow mds tsa "
    "tsx_async_abort reg_file_data_sampling indirect_target_selection";

static bool mentions_any(const char *state, const char *const *phrases, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strstr(state, phrases[i]))
            return true;
    return false;
}

// The first word misleads both ways: some mitigations are in the hardware or only for guests,
// and some machines called vulnerable run theirs all the same.
static bool is_running(const char *state) {
    static const char *const UNSWITCHABLE[] = {
        "TSX disabled",           "SMT disabled",         "CSV2, but not BHB",    "etokens",
        "Mitigation: Vulnerable", "Reduced Speculation",  "VMEXIT only",          "buffers: VM",
        "Mitigation: microcode",  "branch serialisation", "branch cache disabled"};
    static const char *const DESPITE_THE_WORD[] = {"attempted", "Safe RET", "retpoline",
                                                   "LFENCE",    "eBPF",     "untrained"};
    char head[80];
    copy_line(head, sizeof head, state);
    head[strcspn(head, ";")] = '\0';
    if (starts_with(head, "Mitigation"))
        return !mentions_any(head, UNSWITCHABLE, LENGTH_OF(UNSWITCHABLE));
    return starts_with(head, "Vulnerable: ") && !strstr(head, "no safe RET") &&
           mentions_any(head, DESPITE_THE_WORD, LENGTH_OF(DESPITE_THE_WORD));
}

static bool booted_with_off(const struct kernel_facts *kernel) {
    bool off = false;
    for (int i = 0; i < kernel->switch_count; i++)
        if (starts_with(kernel->switches[i], "mitigations="))
            off = strcmp(kernel->switches[i], "mitigations=off") == 0;
    return off;
}

enum mitigation_state machine_mitigation_state(const struct machine *machine) {
    const struct kernel_facts *kernel = &machine->kernel;
    bool asked_off = booted_with_off(kernel), x86 = strstr(machine->arch, "86") != NULL;
    bool told = false, off = false;
    for (int i = 0; i < kernel->vulnerability_count; i++) {
        const char *name = kernel->vulnerabilities[i].name;
        const char *state = kernel->vulnerabilities[i].state;
        bool on_the_path = line_has_word(ON_THE_PATH, name);
        // On arm64, KASLR keeps page-table isolation whatever the switch says.
        bool forced = asked_off && !x86 && strcmp(state, "Mitigation: PTI") == 0;
        if (on_the_path && is_running(state) && !forced)
            return MITIGATIONS_ON;
        told = told || on_the_path;
        // Without the switch, an Arm board may be vulnerable just for want of firmware.
        if (starts_with(state, "Vulnerable") || strstr(state, "but not BHB"))
            off = off || asked_off || (x86 && strcmp(name, "spectre_v2") == 0);
    }
    if (!told)
        return MITIGATIONS_UNKNOWN;
    return off ? MITIGATIONS_OFF : MITIGATIONS_NONE;
}

const char *machine_pairing_advice(const struct machine *machine) {
    if (*machine->environment.sandbox)
        return "A sandbox answers this process's syscalls, so there is no on/off pair to make.\n";
    switch (machine_mitigation_state(machine)) {
    case MITIGATIONS_ON:
        if (machine->environment.container == 1)
            return "Mitigations are on, and belong to this container's host. To learn their "
                   "price,\n"
                   "measure on the host: docs/mitigations.md has the steps.\n";
        return "Mitigations are on. To learn their price, boot this same kernel once with\n"
               "mitigations=off, run syscost again as this user, and reboot. Or, with no reboot,\n"
               "use guests.sh. docs/mitigations.md has the steps and the risk.\n";
    case MITIGATIONS_OFF:
        return "Mitigations are OFF. Reboot this same kernel with its defaults, to be protected\n"
               "again. A run of syscost there, by this user, pairs with this one.\n";
    case MITIGATIONS_NONE:
        return "This kernel reports no mitigation on the syscall path that could be switched\n"
               "off, so a reboot with mitigations=off is not worth your time.\n";
    default:
        return "This kernel does not report its mitigations, so a second run with\n"
               "mitigations=off could not be paired with this one.\n";
    }
}
