#include "run/verdict.h"
#include "test.h"

#include <stdio.h>
#include <string.h>

static struct evidence evidence = {.pinned = true, .cpu_share = 0.99};
static struct machine machine = {.cpu = {.max_khz = 3500000, .smt = 1}};
static struct figure headline = {.ns = {160, 2, 1}};
static struct figures figures;

static const char *causes_at(double ghz, double range) {
    static char text[256];
    figures.clock_ghz = ghz;
    figures.clock_range = range;
    unsigned found = verdict_causes(&evidence, &machine, &figures, &headline);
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
    figures.gated = true;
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

TEST(a_clock_that_wanders_or_is_stuck_low_is_named) {
    CHECK_TEXT(causes_at(3, 1.4), "unsteady_clock");
    CHECK_TEXT(causes_at(0.8, 1), "unsteady_clock");
    machine.cpu.max_khz = UNKNOWN;
    CHECK_TEXT(causes_at(0.8, 1), "");
}

TEST(a_wide_spread_or_error_disturbs_a_run) {
    headline.ns.spread = 16;
    CHECK_TEXT(causes(), "wide_spread");
    headline.ns = (struct summary){160, 2, 9};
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
