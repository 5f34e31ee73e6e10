#include "report/sampled.h"

static double share_of(const struct sampled *sampled, uint32_t samples) {
    return (double)samples / sampled->samples;
}

void sampled_write(struct json *json, const struct sampled *sampled) {
    if (!sampled->samples)
        return;
    json_object(json, "sampled", JSON_BLOCK);
    json_string(json, "event", sampled->event == EVENT_CYCLES ? "cycles" : "cpu-clock");
    json_integer(json, "samples", sampled->samples);
    json_number(json, "after_syscall_share", share_of(sampled, sampled->after_syscall));
    json_number(json, "other_user_share", share_of(sampled, sampled->other_user));
    json_object(json, "kernel", JSON_BLOCK);
    for (size_t i = 0; i < sampled->kernel.count; i++) {
        const struct function_count *function = &sampled->kernel.of[i];
        json_object(json, function->name, JSON_LINE);
        json_number(json, "share", share_of(sampled, function->samples));
        json_number(json, "peak_share", share_of(sampled, function->on_one_instruction));
        json_end(json);
    }
    json_end(json);
    json_end(json);
}

void sampled_print(FILE *out, const struct sampled *sampled) {
    if (sampled->reason[0])
        fprintf(out, "\nNot sampled: %s\n", sampled->reason);
    else if (sampled->samples)
        fprintf(out, "\nTook %u samples, %.0f%% of them in %zu kernel functions.\n",
                (unsigned)sampled->samples,
                100 * (1 - share_of(sampled, sampled->after_syscall + sampled->other_user)),
                sampled->kernel.count);
}
