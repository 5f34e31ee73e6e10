#include "report/result.h"

#include "machine/core_design.h"
#include "report/json.h"
#include "report/printing.h"
#include "report/sampled.h"
#include "run/entries.h"
#include "version.h"

#include <stddef.h>
#include <unistd.h>

#define QUOTE(text) #text
#define VERSION_OF(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

/* Not __VERSION__, which may name whoever built the compiler. */
#if defined(__clang__)
#define COMPILER "clang " VERSION_OF(__clang_major__, __clang_minor__, __clang_patchlevel__)
#else
#define COMPILER "gcc " VERSION_OF(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__)
#endif

#ifndef BUILD_FLAGS
#define BUILD_FLAGS ""
#endif

static void write_fact(struct json *json, const char *key, const char *text) {
    json_string(json, key, text[0] ? text : NULL);
}

static void write_libc(struct json *json) {
#if defined(__UCLIBC__)
    const char *libc = "uclibc";
#elif defined(__GLIBC__)
    char libc[40] = "";
    confstr(_CS_GNU_LIBC_VERSION, libc, sizeof libc);
#elif defined(__BIONIC__)
    const char *libc = "bionic";
#elif defined(__DEFINED_size_t)
    const char *libc = "musl"; /* it has no macro of its own, but its headers have this habit */
#else
    const char *libc = "";
#endif
    write_fact(json, "libc", libc);
}

/* Where the calibration is not known to count cycles, nothing that rests on it is given. */
static void write_cycles(struct json *json, const struct run *run, const char *key, double value) {
    if (design_counts_cycles(&run->machine))
        json_number(json, key, value);
}

static const char *mode_of(const struct run_request *request) {
    if (request->only)
        return "selected";
    return request->quick ? "quick" : "full";
}

static void write_run(struct json *json, const struct run *run) {
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&run->date));
    json_object(json, "run", JSON_BLOCK);
    json_string(json, "date", date);
    json_string(json, "mode", mode_of(&run->request));
    json_number(json, "duration_s", run->duration_s);
    json_bool(json, "pinned", run->evidence.pinned);
    json_bool(json, "guest", run->request.guest);
    json_bool(json, "emulated", run->request.emulated);
    if (run->request.under)
        json_string(json, "under", run->request.under);
    json_string(json, "compiler", COMPILER);
    write_fact(json, "cflags", BUILD_FLAGS);
    write_libc(json);
    write_fact(json, "file_system", run->record->notes.file_system);
    write_fact(json, "perl", run->record->notes.perl);
    write_fact(json, "python", run->record->notes.python);
    json_end(json);
}

static void write_quality(struct json *json, const struct run *run) {
    json_object(json, "quality", JSON_BLOCK);
    json_bool(json, "disturbed", run->causes != 0);
    json_array(json, "causes", JSON_LINE);
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (run->causes & 1U << cause)
            json_string(json, NULL, CAUSES[cause].id);
    json_end(json);
    json_array(json, "noisy", JSON_LINE);
    for (struct entry entry = {0}; entry_next(run, &entry);)
        if (entry.noisy)
            json_string(json, NULL, entry.probe->id);
    json_end(json);
    json_number(json, "kept_share", run->figures.kept_share);
    json_number(json, "ungated_ns", run->figures.plain_mean_ns);
    write_cycles(json, run, "clock_ghz", run->figures.clock_ghz);
    json_number(json, "quiet_adds_per_cycle", run->figures.quiet_width);
    json_number(json, "timer_cost_ns", run->surroundings.timer.cost_ns);
    json_number(json, "timer_step_ns", run->surroundings.timer.step_ns);
    if (run->request.patience_s != UNKNOWN) {
        json_number(json, "waited_s", run->waited_s);
        json_integer(json, "cores_tried", run->cores_tried);
    }
    write_fact(json, "clocksource_after", run->clocksource_after);
    if (run->record->notes.invalid_number_errno >= 0)
        json_integer(json, "invalid_number_errno", run->record->notes.invalid_number_errno);
    json_end(json);
}

static void write_provenance(struct json *json, const struct figure *figure) {
    json_integer(json, "layouts", (long long)figure->layouts);
    json_bool(json, "gated", figure->quiet_only);
}

static void write_timing(struct json *json, const struct run *run, const struct entry *entry) {
    json_object(json, entry->probe->id, JSON_LINE);
    json_number(json, "ns", entry->figures->ns.center);
    write_cycles(json, run, "cycles", entry->figures->cycles);
    json_number(json, "spread_ns", entry->figures->ns.spread);
    json_number(json, "error_ns", entry->figures->ns.error);
    write_cycles(json, run, "error_cycles", entry->figures->error_cycles);
    json_integer(json, "batches", (long long)entry->figures->batches);
    write_provenance(json, entry->figures);
    json_end(json);
}

static void write_column(struct json *json, const char *key, const struct entry *entry,
                         size_t field) {
    json_array(json, key, JSON_LINE);
    for (int i = 0; i < entry->measured; i++)
        json_number(json, NULL, *(const double *)((const char *)&entry->figures[i] + field));
    json_end(json);
}

static void write_sweep(struct json *json, const struct run *run, const struct entry *entry) {
    json_object(json, entry->probe->id, JSON_BLOCK);
    json_string(json, "unit", entry->probe->sweep->unit);
    json_array(json, "size", JSON_LINE);
    for (int i = 0; i < entry->measured; i++)
        json_integer(json, NULL, entry->series[i].subject.size);
    json_end(json);
    write_column(json, "ns", entry, offsetof(struct figure, ns.center));
    if (design_counts_cycles(&run->machine))
        write_column(json, "cycles", entry, offsetof(struct figure, cycles));
    write_column(json, "spread_ns", entry, offsetof(struct figure, ns.spread));
    if (entry->figures->helper_cpu_ns > 0)
        write_column(json, "cpu_ns", entry, offsetof(struct figure, helper_cpu_ns));
    json_array(json, "gated", JSON_LINE);
    for (int i = 0; i < entry->measured; i++)
        json_bool(json, NULL, entry->figures[i].quiet_only);
    json_end(json);
    json_end(json);
}

static void write_toggle(struct json *json, const struct run *run, const struct entry *entry) {
    json_object(json, entry->probe->id, JSON_LINE);
    json_number(json, "added_ns", entry->figures->ns.center);
    json_number(json, "error_ns", entry->figures->ns.error);
    write_cycles(json, run, "added_cycles", entry->figures->cycles);
    write_cycles(json, run, "error_cycles", entry->figures->error_cycles);
    write_provenance(json, entry->figures);
    json_end(json);
}

static void write_skip(struct json *json, const struct run *run, const struct entry *entry) {
    (void)run;
    json_string(json, entry->probe->id, entry->reason);
}

static void write_entries(struct json *json, const char *key, const struct run *run,
                          enum entry_kind kind,
                          void (*write)(struct json *, const struct run *, const struct entry *)) {
    json_object(json, key, JSON_BLOCK);
    for (struct entry entry = {0}; entry_next(run, &entry);)
        if (entry.kind == kind)
            write(json, run, &entry);
    if (kind == ENTRY_SKIPPED)
        runtimes_write_skipped(json, run->runtimes);
    if (kind == ENTRY_SKIPPED && run->sampled.reason[0])
        json_string(json, SAMPLING_ID, run->sampled.reason);
    json_end(json);
}

void result_write(FILE *out, const struct run *run) {
    struct json json = {.out = out};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "format", RESULT_FORMAT);
    json_integer(&json, "method", MEASURING_METHOD);
    json_string(&json, "syscost", SYSCOST_VERSION);
    if (run->request.label)
        json_string(&json, "label", run->request.label);
    write_run(&json, run);
    machine_write_json(&json, &run->machine);
    write_quality(&json, run);
    write_entries(&json, "probes", run, ENTRY_TIMING, write_timing);
    write_entries(&json, "sweeps", run, ENTRY_SWEEP, write_sweep);
    write_entries(&json, "toggles", run, ENTRY_TOGGLE, write_toggle);
    if (run->request.runtimes)
        runtimes_write(&json, run->runtimes);
    sampled_write(&json, &run->sampled);
    write_entries(&json, "skipped", run, ENTRY_SKIPPED, write_skip);
    json_end(&json);
}

void result_write_machine(FILE *out, const struct machine *machine) {
    struct json json = {.out = out};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "format", RESULT_FORMAT);
    machine_write_json(&json, machine);
    json_end(&json);
}
