/* A few lines to paste into a pull request. */
#include "profile/advice.h"
#include "profile/caveats.h"
#include "report/terminal.h"

#include <string.h>

enum { MOST_LISTED = 6 };

struct text {
    char is[40];
};

static struct text duration(double ns) {
    static const char *const UNITS[] = {"ns", "us", "ms", "s"};
    struct text text;
    int unit = 0;
    for (; ns >= 999.5 && unit < 3; unit++)
        ns /= 1000;
    snprintf(text.is, sizeof text.is, "%.*f %s", ns > 0 ? (ns < 99.95) + (ns < 9.995) : 0, ns,
             UNITS[unit]);
    return text;
}

static struct text grouped(double count) {
    char digits[24];
    struct text text = {""};
    int length = snprintf(digits, sizeof digits, "%lld", (long long)(count + 0.5));
    for (int i = 0, end = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            text.is[end++] = ',';
        text.is[end++] = digits[i];
    }
    return text;
}

static struct text share(const struct profile *profile, double ns) {
    struct text text;
    double percent = profile->usage.cpu_ns > 0 ? 100 * ns / profile->usage.cpu_ns : 0;
    snprintf(text.is, sizeof text.is, "%.*f%%", percent < 9.95, percent);
    return text;
}

static void print_calls(FILE *out, const struct profile *profile, struct style style) {
    fprintf(out, "%s  %-18s %11s %10s  %-22s %8s %6s%s\n", style.faint, "call", "count", "errors",
            "typically", "each", "of CPU", style.plain);
    for (int i = 0; i < profile->call_count && i < MOST_LISTED; i++) {
        const struct call *call = &profile->calls[i];
        char typical[64] = "";
        if (i > 0 && call->ns < 0.02 * profile->calls_ns)
            break;
        if (moves_bytes(call_kind(call->name)))
            snprintf(typical, sizeof typical, "%.20s B%s%s", grouped(call->typical_bytes).is,
                     call->descriptor ? ", " : "",
                     call->descriptor ? DESCRIPTOR_NAMES[call->descriptor] : "");
        fprintf(out, "  %-18s %11s %10s  %-22s %8s %6s\n", call->name, grouped(call->count).is,
                profile->source == SOURCE_PROC ? "?" : grouped(call->errors).is, typical,
                duration(call->ns / call->count).is, share(profile, call->ns).is);
    }
    fputc('\n', out);
}

static void print_amount(FILE *out, const struct profile *profile, const char *label, double ns) {
    fprintf(out, "  %-44s %8s %6s of CPU time\n", label, duration(ns).is, share(profile, ns).is);
}

static void print_indented(FILE *out, const char *label, const char *text) {
    for (const char *end; *text; text = end + (*end != '\0'), label = "") {
        end = strchrnul(text, '\n');
        fprintf(out, "%-6s%.*s\n", label, (int)(end - text), text);
    }
}

static void print_advice(FILE *out, const struct advice *advice, struct style style) {
    fprintf(out, "\n%s%s%s\n", style.bold, advice->finding, style.plain);
    print_indented(out, "Next:", advice->step);
}

void profile_print(FILE *out, const struct profile *profile) {
    struct style style = terminal_style(out);
    const struct usage *usage = &profile->usage;
    fprintf(out, "\n%s%s %s in %s of CPU time%s (%s system), over %s\n\n", style.bold,
            grouped(profile->count).is,
            profile->source == SOURCE_PROC ? "reads and writes" : "system calls",
            duration(usage->cpu_ns).is, style.plain, share(profile, usage->system_ns).is,
            duration(usage->wall_ns).is);
    if (profile->call_count)
        print_calls(out, profile, style);
    char label[64];
    snprintf(label, sizeof label, "crossing, at %.12s a call",
             duration(profile->bare_crossing_ns).is);
    print_amount(out, profile, label, profile->crossing_ns);
    print_amount(out, profile, "the calls with their work, at least", profile->calls_ns);
    print_amount(out, profile, "batching 64 reads or writes would save", profile->saves_ns);
    if (profile->filter_ns >= 0)
        print_amount(out, profile, "a seccomp filter would add",
                     profile->count * profile->filter_ns);

    print_advice(out, advise(profile), style);
    if (suspects_hook(profile)) {
        print_advice(out, &HOOK_ADVICE, style);
        if (profile->hook)
            fprintf(out, "Seen: %s\n", profile->hook);
    }
    const char *gap = "\n";
    for (int i = 0; i < CAVEAT_COUNT; i++)
        if (profile->caveats[i]) {
            fputs(gap, out);
            print_indented(out, "Note:", CAVEATS[i]);
            gap = "";
        }
}
