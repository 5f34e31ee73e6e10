#include "run/disturbance.h"
#include "test.h"

#include <stdio.h>
#include <string.h>

static struct evidence evidence = {.pinned = true, .cpu_share = 0.99};
static struct machine machine = {.arch = "x86_64", .cpu = {.max_khz = 3500000, .smt = 1}};
static struct figure headline = {.cycles = 160, .spread_cycles = 2, .error_cycles = 1};
static struct figures figures;

static const char *causes_at(double ghz, double range) {
    static char text[256];
    figures.clock_ghz = ghz;
    figures.clock_range = range;
    unsigned found = disturbance_causes(&evidence, &machine, &figures, &headline);
    text[0] = '\0';
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (found & 1U << cause)
            snprintf(text + strlen(text), 32, "%s%s", text[0] ? " " : "", CAUSES[cause].id);
    return text;
}

static const char *causes(void) {
    return causes_at(3, 1.05);
}

TEST(a_quiet_run_is_undisturbed) {
    CHECK_TEXT(causes(), "");
}

TEST(lost_time_is_blamed_on_other_work_or_on_a_limit_or_on_a_tracer) {
    evidence.cpu_share = 0.5;
    CHECK_TEXT(causes(), "busy_core");
    machine.environment.cpu_limit_cores = 2;
    CHECK_TEXT(causes(), "busy_core");
    machine.environment.cpu_limit_cores = 0.5;
    CHECK_TEXT(causes(), "cpu_limit");
    evidence.traced = true;
    CHECK_TEXT(causes(), "traced");
}

TEST(a_sibling_that_is_busy_throughout_is_named_although_it_looks_steady) {
    evidence.sibling_busy_share = 0.98;
    CHECK_TEXT(causes(), "busy_sibling");
}

TEST(too_few_quiet_batches_mean_a_sibling_unless_there_can_be_none) {
    headline.noisy = true;
    CHECK_TEXT(causes(), "busy_sibling");
    machine.cpu.smt = 0;
    CHECK_TEXT(causes(), "");
    machine.environment.virtualized = 1;
    CHECK_TEXT(causes(), "busy_sibling");
}

TEST(a_core_at_half_its_known_width_is_shared_however_steady_it_looks) {
    headline.quiet_only = true;
    figures.quiet_width = 2.25;
    CHECK_TEXT(causes(), "");
    machine.cpu = (struct cpu_facts){.vendor_id = "GenuineIntel", .smt = 1};
    CHECK_TEXT(causes(), "");
    machine.cpu.flags = (struct name_list){1, {"invpcid"}};
    CHECK_TEXT(causes(), "busy_sibling");
    machine.cpu = (struct cpu_facts){.vendor_id = "AuthenticAMD", .family = 0x15, .smt = 1};
    CHECK_TEXT(causes(), "");
    machine.cpu.family = 0x19;
    CHECK_TEXT(causes(), "busy_sibling");
    figures.quiet_width = 3.9;
    CHECK_TEXT(causes(), "");
}

TEST(the_wider_the_core_the_higher_the_width_that_means_shared) {
    const struct {
        struct cpu_facts cpu;
        double shared, alone;
    } cores[] = {
        {{.vendor_id = "GenuineIntel", .family = 6, .model = 0x55}, 3.26, 3.92},
        {{.vendor_id = "GenuineIntel", .family = 6, .model = 0x8f}, 3.6, 4.5},
        {{.vendor_id = "AuthenticAMD", .family = 0x1a}, 4, 5},
    };
    headline.quiet_only = true;
    for (size_t i = 0; i < LENGTH(cores); i++) {
        machine.cpu = cores[i].cpu;
        machine.cpu.smt = 1;
        machine.cpu.flags = (struct name_list){1, {"invpcid"}};
        figures.quiet_width = cores[i].shared;
        CHECK_TEXT(causes(), "busy_sibling");
        figures.quiet_width = cores[i].alone;
        CHECK_TEXT(causes(), "");
    }
}

TEST(a_guest_on_a_core_built_with_one_thread_blames_no_hyperthread) {
    const struct cpu_facts single[] = {
        {.implementer = 0x41, .part = 0xd0c}, /* Neoverse N1 */
        {.implementer = 0x61},                /* Apple */
        {.vendor_id = "GenuineIntel", .family = 6, .model = 0xbe},
        {.vendor_id = "GenuineIntel", .family = 6, .model = 0x97, .core_type = "efficiency"},
    };
    headline.noisy = true;
    machine.environment.virtualized = 1;
    for (size_t i = 0; i < LENGTH(single); i++) {
        machine.cpu = single[i];
        CHECK_TEXT(causes(), "");
    }
    machine.cpu = (struct cpu_facts){.implementer = 0x43, .part = 0xaf}; /* ThunderX2 */
    CHECK_TEXT(causes(), "busy_sibling");
}

TEST(a_calibration_that_counts_no_cycles_says_nothing_of_the_top_speed) {
    snprintf(machine.arch, sizeof machine.arch, "ppc64le");
    CHECK_TEXT(causes_at(1.1, 1), "");
}

TEST(a_clock_that_wanders_or_is_stuck_low_is_named) {
    CHECK_TEXT(causes_at(3, 1.4), "unsteady_clock");
    CHECK_TEXT(causes_at(0.8, 1), "unsteady_clock");
    machine.cpu.max_khz = UNKNOWN;
    CHECK_TEXT(causes_at(0.8, 1), "");
}

TEST(a_wide_spread_or_error_disturbs_a_run) {
    headline.spread_cycles = 16;
    CHECK_TEXT(causes(), "wide_spread");
    headline = (struct figure){.cycles = 160, .spread_cycles = 2, .error_cycles = 9};
    CHECK_TEXT(causes(), "wide_spread");
}

TEST(several_causes_are_all_named) {
    evidence.pinned = false;
    evidence.clocksource_changed = true;
    CHECK_TEXT(causes(), "clocksource_changed unpinned");
}

TEST(every_cause_has_a_remedy_that_fits_a_terminal) {
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        CHECK(CAUSES[cause].remedy && strlen(CAUSES[cause].remedy) <= 76 &&
              strlen(CAUSES[cause].what) <= 76);
}
