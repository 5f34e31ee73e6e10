/* The file: counts, times and our own fixed words. Nothing in it comes from the program's text. */
#include "profile/advice.h"
#include "report/json.h"
#include "version.h"

enum { PROFILE_FORMAT = 1 };

static void write_count(struct json *json, const char *key, double count) {
    json_integer(json, key, (long long)(count + 0.5));
}

static void write_call(struct json *json, const struct call *call) {
    json_object(json, NULL, JSON_LINE);
    json_string(json, "name", call->name);
    write_count(json, "count", call->count);
    write_count(json, "errors", call->errors);
    if (moves_bytes(call_kind(call->name))) {
        write_count(json, "empty", call->empty);
        write_count(json, "typical_bytes", call->typical_bytes);
        json_string(json, "descriptor", DESCRIPTOR_NAMES[call->descriptor]);
    }
    json_number(json, "total_ns", call->ns);
    json_number(json, "waiting_ns", call->waiting_ns);
    json_number(json, "batching_saves_ns", call->saves_ns);
    json_end(json);
}

static void write_findings(struct json *json, const struct profile *profile) {
    struct finding findings[MOST_FINDINGS];
    const struct finding *end = findings + advise(profile, findings);
    json_string(json, "advice", findings[0].id);
    json_array(json, "findings", JSON_BLOCK);
    for (const struct finding *it = findings; it < end; it++) {
        json_object(json, NULL, JSON_LINE);
        json_string(json, "id", it->id);
        json_string(json, "finding", it->finding);
        json_string(json, "cure", it->cure);
        if (it->saves_ns > 0) {
            json_number(json, "saves_ns", it->saves_ns);
            json_string(json, "saves", it->saves_waiting ? "wall" : "cpu");
        }
        json_end(json);
    }
    json_end(json);
}

void profile_write(FILE *out, const struct profile *profile) {
    static const char *const SOURCES[] = {
        [SOURCE_TRACE] = "trace", [SOURCE_SAMPLES] = "samples", [SOURCE_PROC] = "proc"};
    struct json json = {.out = out};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "syscost_profile", PROFILE_FORMAT);
    json_string(&json, "syscost", SYSCOST_VERSION);
    json_string(&json, "source", SOURCES[profile->source]);
    json_bool(&json, "estimated", profile->estimated);
    if (profile->source != SOURCE_TRACE) {
        json_number(&json, "wall_ns", profile->usage.wall_ns);
        json_number(&json, "cpu_ns", profile->usage.cpu_ns);
        json_number(&json, "system_ns", profile->usage.system_ns);
        write_count(&json, "sleeps", profile->usage.sleeps);
    }
    json_number(&json, "crossing_ns", profile->crossing_ns);
    json_number(&json, "calls_ns", profile->calls_ns);
    json_number(&json, "batching_saves_ns", profile->saves_ns);
    if (profile->filter_ns >= 0)
        json_number(&json, "seccomp_adds_ns", profile->count * profile->filter_ns);
    json_number(&json, "null_call_ns", profile->null_call_ns);
    json_string(&json, "hook", profile->hook);
    write_findings(&json, profile);
    json_array(&json, "notes", JSON_BLOCK);
    for (int i = 0; i < CAVEAT_COUNT; i++)
        if (profile->caveats[i])
            json_string(&json, NULL, CAVEATS[i]);
    json_end(&json);
    json_array(&json, "calls", JSON_BLOCK);
    for (int i = 0; i < profile->call_count; i++)
        if (profile->calls[i].count >= 0.5 || profile->calls[i].waiting_ns > 0)
            write_call(&json, &profile->calls[i]);
    json_end(&json);
    json_end(&json);
}
