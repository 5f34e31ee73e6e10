#include "made_up_calls.h"

#include "test.h"

#include <string.h>

struct recording recording;
struct usage kernel;
static struct profile profile;

static int number_of(const char *name) {
    int number = 0;
    if (!CAN_PROFILE)
        test_skip("no names for this architecture");
    while (number < OTHER_CALL && strcmp(call_type(number)->name, name) != 0)
        number++;
    return number;
}

void made_up(const char *name, struct call call) {
    call.number = number_of(name);
    call.process = call.process ? call.process : 1;
    call.thread = call.thread ? call.thread : call.process;
    call.slept = call.waiting_ns > 0;
    double system_ns = call.work_ns + 2 * STOP_NS;
    kernel.system_ns += system_ns;
    kernel.cpu_ns += system_ns + call.before_ns;
    call.ended_at = kernel.wall_ns += system_ns + call.before_ns + call.waiting_ns;
    for (int kind = KIND_READ; kind <= KIND_WRITE; kind++)
        if (call_type(call.number)->in_proc_io[kind]) {
            kernel.transfers[kind]++;
            kernel.bytes[kind] += most(0, (double)call.result);
        }
    recording.stops_ns += 2 * STOP_NS;
    recording.stretch_count += !recording.stretch_count;
    tally_call(&recording, &call);
    recording.stretches[recording.stretch_count - 1].ended = kernel;
    recording.stretches[recording.stretch_count - 1].last_period = recording.period;
}

void run_free(struct usage gap, bool is_traced_again) {
    recording.stretches[recording.stretch_count - 1].spent = true;
    gap.wall_ns = most(gap.wall_ns, gap.cpu_ns);
    usage_add(&kernel, &gap, 1);
    if (is_traced_again)
        recording.stretches[recording.stretch_count++] =
            (struct stretch){++recording.period, .began = kernel};
}

const struct profile *added_up(void) {
    recording.total = kernel;
    profile_add_up(&profile, &recording, (struct null_call){NULL_NS, NULL_NS / 2.0, -1});
    profile_advise(&profile);
    return &profile;
}

struct row calls_named(const char *name) {
    return profile_call(&profile, number_of(name));
}
