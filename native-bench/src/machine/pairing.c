// Whether a reboot with mitigations=off would tell this machine's owner anything.
// The site reads the same strings, in src/lib/domain/machine/mitigations-state.ts, and both are held to
// tests/mitigation_cases.txt.
#include <string.h>
#include <strings.h>

#include "machine/machine.h"
#include "machine/tree.h"

// The files that mitigations=off changes: those whose mitigation runs during a syscall, and others.
static const char ON_THE_PATH[] =
    "meltdown spectre_v2 retbleed spec_rstack_overflow mds tsa "
    "tsx_async_abort reg_file_data_sampling indirect_target_selection";
static const char OFF_THE_PATH[] = "spectre_v1 spec_store_bypass mmio_stale_data vmscape";

// On x86 these say a bare "Vulnerable" only by choice, never for want of microcode.
static const char DELIBERATE_ON_X86[] = "meltdown spectre_v1 spectre_v2 mds";

static bool starts_with_any(const char *text, const char *phrases) {
    for (size_t length; (length = strcspn(phrases, "|")); phrases += length + 1)
        if (strncasecmp(text, phrases, length) == 0)
            return true;
    return false;
}

// The first word misleads both ways: some mitigations are in the hardware or only for guests,
// and some machines called vulnerable run theirs all the same.
static bool is_running(const struct machine *machine, const struct vulnerability *file) {
    const char *method = file->state + strcspn(file->state, ":;,");
    method += strspn(method, ":;, ");
    // Without the microcode for TSA, only a guest tries.
    if (strcmp(file->name, "tsa") == 0 && strstr(method, "attempted"))
        return machine->environment.virtualized != 0;
    if (starts_with(file->state, "Vulnerable: "))
        return starts_with_any(method, "Clear CPU buffers attempted|Safe RET|Minimal|Retpoline|"
                                       "LFENCE|eIBRS|Unprivileged eBPF|untrained|");
    if (starts_with(method, "CSV2"))
        return starts_with(method, "CSV2, BHB") && machine_history_loop(&machine->cpu).rounds != 0;
    return starts_with(file->state, "Mitigation") &&
           !starts_with_any(method, "TSX disabled|SMT disabled|microcode|Vulnerable|etokens|"
                                    "Reduced Speculation|IBPB on VMEXIT|Clear CPU buffers: VM|"
                                    "Indirect branch serialisation|Indirect branch cache disabled|"
                                    "__user pointer sanitization|Load fences|");
}

// The last value of mitigations=, or "".
static const char *global_switch(const struct kernel_facts *kernel) {
    const char *value = "";
    for (int i = 0; i < kernel->switch_count; i++)
        if (starts_with(kernel->switches[i], "mitigations="))
            value = strchr(kernel->switches[i], '=') + 1;
    return value;
}

enum mitigation_state machine_mitigation_state(const struct machine *machine) {
    const struct kernel_facts *kernel = &machine->kernel;
    bool asked_off = starts_with(global_switch(kernel), "off");
    bool x86 = strstr(machine->arch, "86") != NULL;
    bool told = false, any_running = false, unprotected = false, deliberate = false;
    for (int i = 0; i < kernel->vulnerability_count; i++) {
        const struct vulnerability *file = &kernel->vulnerabilities[i];
        bool on_the_path = line_has_word(ON_THE_PATH, file->name);
        if (!on_the_path && !line_has_word(OFF_THE_PATH, file->name))
            continue;
        // On arm64, KASLR keeps page-table isolation whatever the switch says.
        bool forced = asked_off && !x86 && strcmp(file->state, "Mitigation: PTI") == 0;
        bool running = is_running(machine, file) && !forced;
        bool open = (!running && starts_with(file->state, "Vulnerable")) ||
                    strstr(file->state, "but not BHB");
        if (running && on_the_path)
            return MITIGATIONS_ON;
        told |= starts_with_any(file->state, "Not affected|Mitigation|Vulnerable|");
        any_running |= running;
        unprotected |= open;
        deliberate |= open && x86 && line_has_word(DELIBERATE_ON_X86, file->name);
    }
    bool bare = unprotected && !any_running;
    if (bare && (asked_off || deliberate))
        return MITIGATIONS_OFF;
    // An Arm board without the firmware looks just like one switched off.
    return !told || (bare && kernel->switch_count == UNKNOWN) ? MITIGATIONS_UNKNOWN
                                                              : MITIGATIONS_NONE;
}

#define ONE_BOOT_WITH(switches)                                                                    \
    "Mitigations are on. To learn their price, boot this same kernel once with\n" switches         \
    ", run syscost again as this user, and reboot. Keep SMT,\n"                                    \
    "the governor and the clock source as they are. The site's \"Measure your own\n"               \
    "mitigations\" has the steps, the risk, and a way that needs no reboot.\n"

const char *machine_pairing_advice(const struct machine *machine) {
    if (*machine->environment.sandbox)
        return "A sandbox answers this process's syscalls, so there is no on/off pair to make.\n";
    switch (machine_mitigation_state(machine)) {
    case MITIGATIONS_ON:
        if (machine->environment.container == 1)
            return "Mitigations are on, and belong to this container's host. To learn their "
                   "price,\n"
                   "measure on the host: the site's \"Measure your own mitigations\" has the "
                   "steps.\n";
        // Runs pair only if their SMT states agree, and "off" would bring the siblings back.
        if (strstr(global_switch(&machine->kernel), "nosmt"))
            return ONE_BOOT_WITH("mitigations=off nosmt");
        return ONE_BOOT_WITH("mitigations=off");
    case MITIGATIONS_OFF:
        return "Mitigations are OFF. Reboot this same kernel with its defaults, to be protected\n"
               "again. A run of syscost there pairs with this one, if the user, SMT state,\n"
               "governor and clock source are the same.\n";
    case MITIGATIONS_NONE:
        return "This kernel reports no mitigation on the syscall path that could be switched\n"
               "off, so a reboot with mitigations=off is not worth your time.\n";
    default:
        return "This kernel does not report its mitigations, so a second run with\n"
               "mitigations=off could not be paired with this one.\n";
    }
}
