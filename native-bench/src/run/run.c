#include "run/run.h"

#include "probes/catalog.h"
#include "run/attempt.h"
#include "run/schedule.h"
#include "run/selection.h"
#include "system/clock.h"
#include "system/cpus.h"
#include "system/self.h"

#include <string.h>

enum { QUICK_SAMPLES = 200000, FULL_SAMPLES = 1500000, WAITING_SAMPLES = 400000 };
enum { SAMPLES_SHARE_OF_MEMORY = 4 };

static const double SANDBOX_START_NS = 2e9;

/* Waits for the clock to settle. Under gVisor it is a slow system call for the first second. */
static struct timer settled_timer(const struct run *run) {
    double (*now_ns)(void) = run->request.now_ns;
    double end_ns = now_ns() + (run->machine.environment.sandbox[0] ? SANDBOX_START_NS : 0);
    while (now_ns() < end_ns) {
        struct timer timer = timer_calibrate(now_ns);
        if (timer_is_fine(&timer))
            break;
    }
    return timer_calibrate(now_ns);
}

static void settle_on_a_core(struct run *run) {
    int cpu = run->request.cpu == UNKNOWN ? machine_choose_cpu() : run->request.cpu;
    int spare_cpu = cpu_find_spare(cpu);
    if (run->request.cpu == UNKNOWN)
        run->other_core_count = cpu_list_allowed(cpu + 1, run->other_cores, MAX_CORES_TO_TRY);
    machine_read(&run->machine, NULL, cpu);
    run->evidence.pinned = cpu_pin(cpu);
    run->surroundings = (struct surroundings){
        .machine = &run->machine,
        .timer = settled_timer(run),
        .directory = run->request.directory,
        .memory_bytes = self_memory_bytes(),
        .spare_cpu = spare_cpu,
        .clock_in_vdso = clock_find_path() == CLOCK_IN_VDSO,
    };
}

static bool is_emulated(const struct environment_facts *environment) {
    return !strcmp(environment->hypervisor, "tcg") || !strcmp(environment->sandbox, "emulator");
}

/* Probes that run between the null call's batches move it by a few percent, through the predictors.
 * So the same probes share its stage in a full run as in a quick one. */
static enum stage stage_of(const struct group *group, const struct probe *probe) {
    return group->stage == STAGE_CROSSING && !(probe->flags & QUICK) ? STAGE_WORK : group->stage;
}

static bool create_record(struct run *run) {
    uint64_t samples = run->request.quick ? QUICK_SAMPLES : FULL_SAMPLES;
    samples += run->request.patience_s > 0 ? WAITING_SAMPLES : 0;
    uint64_t room =
        run->surroundings.memory_bytes / SAMPLES_SHARE_OF_MEMORY / sizeof(struct sample);
    run->record = record_create((size_t)(samples < room ? samples : room));
    if (!run->record)
        return false;
    run->surroundings.notes = &run->record->notes;
    for (const struct group *const *group = CATALOG; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const struct probe *probe = &(*group)->probes[i];
            if (selection_includes(run->request.only, run->request.quick, *group, probe))
                record_add_probe(run->record, probe, stage_of(*group, probe), &run->surroundings);
        }
    }
    return true;
}

const struct figure *run_figure(const struct run *run, const char *id) {
    int series = record_find(run->record, id);
    const struct figure *figure = series == NO_SERIES ? NULL : &run->figures.of_series[series];
    return figure && figure->batches > 0 ? figure : NULL;
}

const char *run_measure(struct run *run, struct run_request request) {
    *run = (struct run){.request = request, .date = time(NULL), .cores_tried = 1};
    if (clock_ns(CLOCK_MONOTONIC) < 0)
        return "the clock cannot be read here; allow clock_gettime";
    double started_ns = request.now_ns();
    settle_on_a_core(run);
    run->request.emulated |= is_emulated(&run->machine.environment);
    if (!create_record(run))
        return "there is not enough memory to start; allow it 16 MB or more";
    struct harness harness = harness_create(run->record, &run->surroundings);
    struct attempt attempt = attempt_begin(run);
    schedule_run(&harness, request.quick, started_ns, request.progress);
    const char *failure = attempt_judge(run, attempt);
    if (!failure && request.patience_s > 0)
        failure = attempt_until_quiet(run, &harness);
    run->duration_s = (request.now_ns() - started_ns) / 1e9;
    return failure;
}
