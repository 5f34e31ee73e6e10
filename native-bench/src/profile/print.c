/* A few lines to paste into a pull request. */
#include "profile/advice.h"
#include "report/terminal.h"

#include <string.h>

enum { MOST_LISTED = 6, FEW_CALLS = 100 };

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

static struct text share(double ns, double whole_ns) {
    struct text text = {""};
    double percent = least(100, 100 * ns / whole_ns);
    if (whole_ns > 0)
        snprintf(text.is, sizeof text.is, "%.*f%%", percent < 9.95, percent);
    return text;
}

/* The program's own text must not drive the terminal. */
static void print_origin(FILE *out, const char *label, const char *text, const char *after) {
    if (!*text)
        return;
    fprintf(out, "      %s ", label);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fputc(*at < ' ' || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0) ? '?' : *at, out);
    fprintf(out, "%s\n", after);
}

static void print_call(FILE *out, const struct profile *profile, const struct call *call) {
    char typical[64] = "";
    if (moves_bytes(call_kind(call->name)))
        snprintf(typical, sizeof typical, "%.20s B%s%s", grouped(call->typical_bytes).is,
                 call->descriptor ? ", " : "",
                 call->descriptor ? DESCRIPTOR_NAMES[call->descriptor] : "");
    fprintf(out, "  %-16s %11s %10s  %-19s %8s %6s\n", call->name, grouped(call->count).is,
            profile->source == SOURCE_PROC ? "?" : grouped(call->errors).is, typical,
            duration(call->ns / call->count).is, share(call->ns, profile->usage.cpu_ns).is);
    if (call->count < FEW_CALLS && call_kind(call->name) != KIND_SYNC)
        return;
    print_origin(out, "on  ", call->target, call->target_share < 0.8 ? ", and others" : "");
    print_origin(out, "from", call->frames, "");
}

static void print_calls(FILE *out, const struct profile *profile, struct style style) {
    fprintf(out, "%s  %-16s %11s %10s  %-19s %8s %6s%s\n", style.faint, "call", "count", "errors",
            "typically", "each", profile->source == SOURCE_TRACE ? "" : "of CPU", style.plain);
    for (int i = 0; i < profile->call_count && i < MOST_LISTED; i++)
        if (profile->calls[i].count >= 0.5 &&
            (!i || profile->calls[i].ns >= 0.02 * profile->calls_ns))
            print_call(out, profile, &profile->calls[i]);
    fputc('\n', out);
}

static void print_amount(FILE *out, const char *label, double ns, double whole_ns, const char *of) {
    fprintf(out, "  %-44s %8s", label, duration(ns).is);
    if (whole_ns > 0)
        fprintf(out, " %6s of %s time", share(ns, whole_ns).is, of);
    fputc('\n', out);
}

static void print_totals(FILE *out, const struct profile *profile) {
    const struct usage *usage = &profile->usage;
    char label[64];
    snprintf(label, sizeof label, "mode switches, at %.12s a call",
             duration(profile->bare_crossing_ns).is);
    print_amount(out, label, profile->crossing_ns, usage->cpu_ns, "CPU");
    print_amount(out, "the calls with their work", profile->calls_ns, usage->cpu_ns, "CPU");
    if (profile->filter_ns >= 0)
        print_amount(out, "a seccomp filter would add", profile->count * profile->filter_ns,
                     usage->cpu_ns, "CPU");
    for (const struct call *call = profile->calls; call < profile->calls + profile->call_count;
         call++) {
        snprintf(label, sizeof label, "waiting in %.31s", call->name);
        if (call->waiting_ns > most(10e6, 0.05 * usage->wall_ns))
            print_amount(out, label, call->waiting_ns, usage->wall_ns, "elapsed");
    }
}

static void print_wrapped(FILE *out, const char *label, const char *text) {
    enum { WIDTH = 73 };
    for (int length; *text; text += length + (text[length] == ' '), label = "") {
        length = (int)strnlen(text, WIDTH + 1);
        while (length > WIDTH || (text[length] && text[length] != ' '))
            length--;
        fprintf(out, "%-6s%.*s\n", label, length, text);
    }
}

static void print_findings(FILE *out, const struct profile *profile, struct style style) {
    struct finding findings[MOST_FINDINGS];
    const struct finding *end = findings + advise(profile, findings);
    for (const struct finding *it = findings; it < end; it++) {
        fprintf(out, "\n%s%s%s\n", style.bold, it->finding, style.plain);
        print_wrapped(out, "Next:", it->cure);
        if (it->saves_ns > 0)
            print_amount(out, "    That would save about", it->saves_ns,
                         it->saves_waiting ? profile->usage.wall_ns : profile->usage.cpu_ns,
                         it->saves_waiting ? "elapsed" : "CPU");
        if (profile->hook && !strcmp(it->id, "hook"))
            print_wrapped(out, "Seen:", profile->hook);
    }
}

static void print_change(FILE *out, const char *label, struct text (*format)(double), double before,
                         double after, double predicted) {
    char saved[48];
    snprintf(saved, sizeof saved, "%s%s", after > before ? "-" : "",
             format(most(before - after, after - before)).is);
    fprintf(out, "  %-16s %11s %11s %11s", label, format(before).is, format(after).is, saved);
    fprintf(out, "%*s\n", predicted > 0 ? 12 : 0, predicted > 0 ? format(predicted).is : "");
}

static void print_comparison(FILE *out, const struct profile *now, const struct earlier *earlier,
                             struct style style) {
    const struct profile *then = &earlier->profile;
    fprintf(out, "\n%s  %-16s %11s %11s %11s %11s%s\n", style.faint, "", "before", "after", "saved",
            "predicted", style.plain);
    for (int i = 0; i < then->call_count && i < 3; i++) {
        double count = 0;
        for (int j = 0; j < now->call_count; j++)
            count += strcmp(now->calls[j].name, then->calls[i].name) ? 0 : now->calls[j].count;
        if (then->calls[i].count >= 0.02 * then->count)
            print_change(out, then->calls[i].name, grouped, then->calls[i].count, count, 0);
    }
    print_change(out, "all calls", grouped, then->count, now->count, 0);
    double predicted_cpu_ns = earlier->predicts_waiting ? 0 : earlier->predicted_ns;
    if (then->usage.cpu_ns <= 0 || now->usage.cpu_ns <= 0) {
        print_change(out, "the calls' time", duration, then->calls_ns, now->calls_ns,
                     predicted_cpu_ns);
        return;
    }
    print_change(out, "CPU time", duration, then->usage.cpu_ns, now->usage.cpu_ns,
                 predicted_cpu_ns);
    if (then->usage.wall_ns > 0)
        print_change(out, "elapsed time", duration, then->usage.wall_ns, now->usage.wall_ns,
                     earlier->predicted_ns - predicted_cpu_ns);
}

void profile_print(FILE *out, const struct profile *profile, const struct earlier *earlier) {
    struct style style = terminal_style(out);
    const struct usage *usage = &profile->usage;
    fprintf(out, "\n%s%s%s %s%s", style.bold, profile->estimated ? "An estimated " : "",
            grouped(profile->count).is,
            profile->source == SOURCE_PROC ? "reads and writes" : "system calls", style.plain);
    if (usage->cpu_ns > 0)
        fprintf(out, " in %s of CPU time (%s system), over %s", duration(usage->cpu_ns).is,
                share(usage->system_ns, usage->cpu_ns).is, duration(usage->wall_ns).is);
    fputs("\n\n", out);
    if (profile->count > 0)
        print_calls(out, profile, style);
    print_totals(out, profile);
    print_findings(out, profile, style);
    if (earlier)
        print_comparison(out, profile, earlier, style);
    int notes = 0;
    for (int i = 0; i < CAVEAT_COUNT; i++)
        if (profile->caveats[i]) {
            fputs(notes++ ? "" : "\n", out);
            print_wrapped(out, "Note:", CAVEATS[i]);
        }
    if (profile->lacks_libdw && profile->source != SOURCE_PROC)
        fputs(
            "\nTo see who calls, install libdw (libdw1 or elfutils-libs); a static build cannot.\n",
            out);
}
