#include "probes/catalog.h"
#include "probes/wipe_code.h"
#include "report/wipes.h"
#include "system/clock.h"
#include "test.h"

#include <string.h>

static const struct {
    const char *claim, *verdict;
    double refill_cycles;
    bool noisy;
    double cycles[WIPE_STATES][MAX_WIPE_SIZES];
} CASES[] = {
#include "wipe_cases.h"
};

TEST(made_up_curves_of_each_kind_get_their_verdict) {
    for (size_t i = 0; i < LENGTH(CASES); i++) {
        struct wipe_curves curves = {CASES[i].noisy, 6, .size = {16, 32, 64, 128, 256, 512}};
        memcpy(curves.cycles, CASES[i].cycles, sizeof curves.cycles);
        struct wipe wipe = wipe_judge(&curves);
        test_check(__FILE__, __LINE__, CASES[i].claim,
                   !strcmp(WIPE_VERDICT_NAMES[wipe.verdict], CASES[i].verdict));
        CHECK_NEAR(wipe.refill_cycles, CASES[i].refill_cycles, 1e-9);
    }
}

TEST(every_wipe_probe_runs_at_every_size_or_says_why_not) {
    struct surroundings surroundings = {
        .timer = {.now_ns = monotonic_ns}, .memory_bytes = 1U << 30, .clock_in_vdso = true};
    for (const struct probe *probe = wipes.probes; probe < wipes.probes + wipes.count; probe++) {
        CHECK(probe->sweep->last / probe->sweep->first < 1U << MAX_WIPE_SIZES);
        for (uint32_t size = probe->sweep->first; size <= probe->sweep->last; size *= 2) {
            struct subject subject = {.probe = probe, .surroundings = &surroundings, .size = size};
            bool ran = (!probe->prepare || probe->prepare(&subject)) && probe->run(&subject, 20);
            CHECK_EQUAL(ran, HAS_WIPE_CODE);
            CHECK_TEXT(subject.reason, ran ? "" : "written for x86-64 and arm64 only");
        }
    }
}
