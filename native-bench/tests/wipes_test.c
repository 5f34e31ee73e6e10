#include "probes/catalog.h"
#include "probes/wipe_code.h"
#include "probes/wipes.h"
#include "system/clock.h"
#include "test.h"

TEST(every_wipe_probe_runs_at_every_size_or_says_why_not) {
    struct surroundings surroundings = {
        .timer = {.now_ns = monotonic_ns}, .memory_bytes = 1U << 30, .clock_in_vdso = true};
    for (const struct probe *probe = wipes.probes; probe < wipes.probes + wipes.count; probe++) {
        for (uint32_t size = probe->sweep->first; size <= probe->sweep->last; size *= 2) {
            struct subject subject = {.probe = probe, .surroundings = &surroundings, .size = size};
            bool ran = (!probe->prepare || probe->prepare(&subject)) && probe->run(&subject, 20);
            CHECK_EQUAL(ran, HAS_WIPE_CODE);
            CHECK_TEXT(subject.reason, ran ? "" : "written for x86-64 and arm64 only");
        }
    }
}
