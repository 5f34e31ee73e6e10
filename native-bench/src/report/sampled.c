#include "report/sampled.h"

#include <string.h>

enum { FUNCTIONS_PRINTED = 3 };

/* Parts of function names that give a hook away. The site has the same: analysis/sampled.ts. */
static const struct {
    const char *name;
    const char *marks[3];
} HOOKS[] = {
    /* Not audit_context, which runs even with audit off. */
    {"audit", {"__audit_", "audit_filter"}},
    {"seccomp", {"seccomp", "secure_computing"}},
    {"BPF", {"bpf"}},
    {"tracing", {"ftrace", "trace_event", "perf_syscall"}},
    {"a module", {"[module]"}},
};

/* Where interrupts come back on after the way in, as in analysis/sampled.ts. */
static const char *const ENABLES_INTERRUPTS[] = {"do_syscall_64",   "syscall_enter_from_user_mode",
                                                 "el0_svc",         "el0_svc_common",
                                                 "el0_svc_handler", "do_el0_svc"};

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

static size_t hook_of(const char *function) {
    for (size_t hook = 0; hook < LENGTH(HOOKS); hook++)
        for (size_t i = 0; i < LENGTH(HOOKS[hook].marks) && HOOKS[hook].marks[i]; i++)
            if (strstr(function, HOOKS[hook].marks[i]))
                return hook;
    return LENGTH(HOOKS);
}

/* An interrupt may run any code, so a stray sample or two prove no hook. */
static void print_hooks(FILE *out, const struct sampled *sampled) {
    enum { FEWEST_HOOK_SAMPLES = 10 };
    uint32_t samples[LENGTH(HOOKS) + 1] = {0};
    for (size_t i = 0; i < sampled->kernel.count; i++)
        samples[hook_of(sampled->kernel.of[i].name)] += sampled->kernel.of[i].samples;
    for (size_t hook = 0; hook < LENGTH(HOOKS); hook++)
        if (samples[hook] >= FEWEST_HOOK_SAMPLES)
            fprintf(out, "  Hooked into the call: %s, with %.1f%% of the samples.\n",
                    HOOKS[hook].name, 100 * share_of(sampled, samples[hook]));
}

static void print_share(FILE *out, const struct sampled *sampled, uint32_t samples,
                        const char *where) {
    fprintf(out, "  %5.1f%%  %s\n", 100 * share_of(sampled, samples), where);
}

/* The clock cannot interrupt the way in, so all its samples land on one later instruction. */
static const struct function_count *end_of_way_in(const struct sampled *sampled) {
    const struct function_count *end = NULL;
    for (size_t i = 0; i < sampled->kernel.count && sampled->event != EVENT_CYCLES; i++) {
        const struct function_count *function = &sampled->kernel.of[i];
        for (size_t known = 0; known < LENGTH(ENABLES_INTERRUPTS); known++)
            if (!strcmp(function->name, ENABLES_INTERRUPTS[known]) &&
                (!end || function->on_one_instruction > end->on_one_instruction))
                end = function;
    }
    return end;
}

void sampled_print(FILE *out, const struct sampled *sampled) {
    if (sampled->reason[0])
        fprintf(out, "\nNot sampled: %s\n", sampled->reason);
    if (!sampled->samples)
        return;
    fprintf(out, "\nWhere %u samples of %s fell:\n", (unsigned)sampled->samples,
            sampled->event == EVENT_CYCLES ? "the cycle counter" : "the CPU clock");
    uint32_t rest = sampled->samples - sampled->after_syscall - sampled->other_user;
    const struct function_count *way_in = end_of_way_in(sampled);
    if (way_in) {
        print_share(out, sampled, way_in->on_one_instruction,
                    "the first interruptible instruction, where those due on the way in are taken");
        rest -= way_in->on_one_instruction;
    }
    print_share(out, sampled, sampled->after_syscall,
                "the instruction after the call, where those due on the way out are taken");
    for (size_t i = 0; i < sampled->kernel.count && i < FUNCTIONS_PRINTED; i++) {
        const struct function_count *function = &sampled->kernel.of[i];
        if (function == way_in)
            continue;
        print_share(out, sampled, function->samples, function->name);
        rest -= function->samples;
    }
    print_share(out, sampled, rest, "the rest of the kernel");
    print_share(out, sampled, sampled->other_user, "the rest of user code");
    print_hooks(out, sampled);
}
