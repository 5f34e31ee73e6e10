/* The file: counts, times and our own fixed words. Nothing in it comes from the program's text. */
#include "profile/output/words.h"
#include "report/json.h"
#include "version.h"

#include <math.h>
#include <stdlib.h>

enum { PROFILE_FORMAT = 1 };

static void write_count(struct json *json, const char *key, double count) {
    json_integer(json, key, (long long)(count + 0.5));
}

static void write_range(struct json *json, struct range range) {
    json_array(json, "count_range", JSON_LINE);
    write_count(json, NULL, range.low);
    if (isinf(range.high))
        json_null(json, NULL);
    else
        write_count(json, NULL, range.high);
    json_end(json);
}

static void write_call(struct json *json, const struct row *call) {
    json_object(json, NULL, JSON_LINE);
    json_string(json, "name", call_type(call->number)->name);
    write_count(json, "count", call->sums[CALLS]);
    if (call->count.high - call->count.low >= 0.5)
        write_range(json, call->count);
    write_count(json, "errors", call->sums[ERRORS]);
    if (moves_bytes(call->number)) {
        write_count(json, "empty", call->sums[EMPTY]);
        write_count(json, "typical_bytes", typical_bytes(call));
        json_string(json, "descriptor", DESCRIPTOR_NAMES[call->descriptor]);
    }
    json_number(json, "total_ns", call->ns);
    json_number(json, "waiting_ns", call->sums[WAITING_NS]);
    json_number(json, "batching_saves_ns", call->batching_saves_ns);
    json_end(json);
}

static void write_calls(struct json *json, const struct profile *profile) {
    static struct row calls[OTHER_CALL + 1];
    for (int number = 0; number <= OTHER_CALL; number++)
        calls[number] = profile_call(profile, number);
    qsort(calls, OTHER_CALL + 1, sizeof calls[0], most_expensive_first);
    json_array(json, "calls", JSON_BLOCK);
    for (int i = 0; i <= OTHER_CALL; i++)
        if (calls[i].sums[CALLS] >= 0.5)
            write_call(json, &calls[i]);
    json_end(json);
}

static void write_finding(struct json *json, const struct finding *it) {
    json_object(json, NULL, JSON_LINE);
    json_string(json, "id", it->id);
    json_string(json, "finding", it->finding);
    if (it->row)
        json_string(json, "call", call_type(it->row->number)->name);
    if (it->row && it->row->descriptor)
        json_string(json, "descriptor", DESCRIPTOR_NAMES[it->row->descriptor]);
    json_string(json, "cure", it->cure);
    if (it->saves_ns > 0) {
        json_number(json, "saves_ns", it->saves_ns);
        json_string(json, "saves", it->saves_waiting ? "wall" : "cpu");
    }
    json_end(json);
}

void profile_write(FILE *out, const struct profile *profile) {
    struct json json = {.out = out};
    bool is_estimated = profile->count.high > profile->traced;
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "syscost_profile", PROFILE_FORMAT);
    json_string(&json, "syscost", SYSCOST_VERSION);
    json_string(&json, "source",
                profile->caveats[CAVEAT_REFUSED] ? "proc"
                : profile->counts_only           ? "trace"
                                                 : "samples");
    json_bool(&json, "estimated", is_estimated);
    if (is_estimated)
        write_range(&json, profile->count);
    write_count(&json, "traced_calls", profile->traced);
    if (!profile->counts_only) {
        json_number(&json, "traced_share", profile->traced_share);
        json_number(&json, "traced_wall_ns", profile->traced_wall_ns);
        json_number(&json, "wall_ns", profile->usage.wall_ns);
        json_number(&json, "cpu_ns", profile->usage.cpu_ns);
        json_number(&json, "cpu_error_ns", profile->cpu_error_ns);
        json_number(&json, "system_ns", profile->usage.system_ns);
        write_count(&json, "sleeps", profile->usage.sleeps);
    }
    json_number(&json, "crossing_ns", profile->crossing_ns);
    json_number(&json, "calls_ns", profile->calls_ns);
    json_number(&json, "batching_saves_ns", profile->batching_saves_ns);
    if (profile->null_call.filter_ns >= 0)
        json_number(&json, "seccomp_adds_ns", profile->calls * profile->null_call.filter_ns);
    json_number(&json, "null_call_ns", profile->null_call.ns);
    json_string(&json, "hook", profile->hook);
    json_string(&json, "advice", profile->findings[0].id);
    json_array(&json, "findings", JSON_BLOCK);
    for (int i = 0; i < profile->finding_count; i++)
        write_finding(&json, &profile->findings[i]);
    json_end(&json);
    json_array(&json, "notes", JSON_BLOCK);
    for (int i = 0; i < CAVEAT_COUNT; i++)
        if (profile->caveats[i])
            json_string(&json, NULL, CAVEATS[i]);
    json_end(&json);
    write_calls(&json, profile);
    json_end(&json);
}
