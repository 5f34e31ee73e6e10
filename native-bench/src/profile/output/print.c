/* The summary: a few lines to paste into a pull request. */
#include "profile/output/words.h"
#include "report/terminal.h"

#include <string.h>

enum { MOST_LISTED = 6, FEW_CALLS = 100, WIDTH = 73 };

/* The program's own text must not drive the terminal. */
static void print_origin(FILE *out, const char *label, const char *text, const char *after) {
    if (!*text)
        return;
    fprintf(out, "      %s ", label);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fputc(*at < ' ' || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0) ? '?' : *at, out);
    fprintf(out, "%s\n", after);
}

static void print_place(FILE *out, const struct row *row) {
    print_origin(out, "on  ", row->target, row->has_one_target ? "" : ", and others");
    for (int i = 0; i < MOST_SITES; i++)
        print_origin(out, i ? "and " : "from", row->sites[i], "");
}

static void print_wrapped(FILE *out, const char *label, const char *text) {
    for (int length; *text; text += length + (text[length] == ' '), label = "") {
        length = (int)strnlen(text, WIDTH + 1);
        while (length > WIDTH || (text[length] && text[length] != ' '))
            length--;
        fprintf(out, "%-6s%.*s\n", label, length, text);
    }
}

static void print_heading(FILE *out, const struct profile *profile, struct style style) {
    const struct usage *usage = &profile->usage;
    struct text count = range_text(profile->count);
    count.is[0] = (char)(count.is[0] == 'a' ? 'A' : count.is[0]);
    fprintf(out, "\n%s%s system calls%s", style.bold, count.is, style.plain);
    if (!profile->counts_only)
        fprintf(out, " in %s of CPU time (%s system)", duration_text(usage->cpu_ns, 0).is,
                share_text(most(usage->system_ns, profile->calls_ns), most(1, usage->cpu_ns)).is);
    if (profile->count.high == profile->traced)
        fprintf(out, "\nEvery call was traced, over %s.\n", duration_text(usage->wall_ns, 0).is);
    else if (profile->caveats[CAVEAT_REFUSED] || profile->counts_only || profile->traced_share == 1)
        fprintf(out, ", over %s\n", duration_text(usage->wall_ns, 0).is);
    else
        fprintf(out, "\n%s were traced, in %s of its CPU time. That slowed it for %s of %s.\n",
                count_text(profile->traced).is, share_text(profile->traced_share, 1).is,
                duration_text(profile->traced_wall_ns, 0).is, duration_text(usage->wall_ns, 0).is);
}

static void print_finding(FILE *out, const struct profile *profile, const struct finding *it,
                          struct style style) {
    fprintf(out, "\n%s%s%s\n", style.bold, it->finding, style.plain);
    if (it->row) {
        fprintf(out, "      call %s, %s times\n", call_type(it->row->number)->name,
                range_text(it->row->count).is);
        print_place(out, it->row);
    }
    print_wrapped(out, "Next:", it->cure);
    if (it->saves_ns <= 0)
        return;
    fprintf(out, "      That would save about %s", duration_text(it->saves_ns, 0).is);
    if (it->saves_waiting || profile->counts_only)
        fputs(it->saves_waiting ? " of elapsed time.\n" : ".\n", out);
    else
        fprintf(out, ", %s of its CPU time.\n", share_text(it->saves_ns, profile->usage.cpu_ns).is);
}

static void print_row(FILE *out, const struct profile *profile, const struct row *row) {
    char typical[64] = "";
    const char *kind = row->descriptor ? DESCRIPTOR_NAMES[row->descriptor] : "untraced";
    if (moves_bytes(row->number) && (row->descriptor || row->sums[BYTES] > 0))
        snprintf(typical, sizeof typical, "%.20s B, %s", count_text(typical_bytes(row)).is, kind);
    fprintf(out, "  %-15s %22s %6s  %-18s %s %6s\n", call_type(row->number)->name,
            range_text(row->count).is,
            row->sums[ERRORS] > 0 ? share_text(row->sums[ERRORS], row->sums[CALLS]).is : "",
            typical, duration_text(row->ns / row->sums[CALLS], 7).is,
            share_text(row->ns, profile->counts_only ? 0 : profile->usage.cpu_ns).is);
    bool is_placed = row->sums[CALLS] < FEW_CALLS || row >= profile->rows + MOST_LISTED;
    for (int i = 0; i < profile->finding_count; i++)
        is_placed |= profile->findings[i].row == row;
    if (!is_placed)
        print_place(out, row);
}

static void print_rows(FILE *out, const struct profile *profile, bool lists_all,
                       struct style style) {
    fprintf(out, "\n%s  %-15s %22s %6s  %-18s %7s %6s%s\n", style.faint, "call", "count", "failed",
            "typically", "each", profile->counts_only ? "" : "of CPU", style.plain);
    for (int i = 0; i < profile->row_count; i++)
        if (profile->rows[i].sums[CALLS] > 0 &&
            (lists_all || !i ||
             (i < MOST_LISTED && profile->rows[i].ns >= 0.02 * profile->calls_ns)))
            print_row(out, profile, &profile->rows[i]);
}

static void print_amount(FILE *out, const char *label, double ns, double cpu_ns) {
    fprintf(out, "  %-65s %s %6s\n", label, duration_text(ns, 7).is, share_text(ns, cpu_ns).is);
}

static void print_totals(FILE *out, const struct profile *profile, bool lists_all) {
    double cpu_ns = profile->counts_only ? 0 : profile->usage.cpu_ns;
    char label[80];
    fputc('\n', out);
    print_amount(out, "all the calls, with their work", profile->calls_ns, cpu_ns);
    snprintf(label, sizeof label, "kernel entry and exit alone, at %.12s a call",
             duration_text(profile->null_call.bare_crossing_ns, 0).is);
    print_amount(out, label, profile->crossing_ns, cpu_ns);
    if (lists_all && profile->null_call.filter_ns >= 0)
        print_amount(out, "what a seccomp filter would add",
                     profile->calls * profile->null_call.filter_ns, cpu_ns);
    for (int number = 0; number <= OTHER_CALL; number++) {
        double waiting_ns = profile_call(profile, number).sums[WAITING_NS];
        snprintf(label, sizeof label, "waiting in %.31s", call_type(number)->name);
        if (waiting_ns > most(10e6, 0.1 * profile->usage.wall_ns))
            print_amount(out, label, least(waiting_ns, profile->usage.wall_ns), 0);
    }
}

void profile_print(FILE *out, const struct profile *profile, bool lists_all) {
    struct style style = terminal_style(out);
    print_heading(out, profile, style);
    for (int i = 0; i < profile->finding_count; i++)
        print_finding(out, profile, &profile->findings[i], style);
    if (profile->calls > 0) {
        print_rows(out, profile, lists_all, style);
        print_totals(out, profile, lists_all);
    }
    int notes = 0;
    for (int i = 0; i < CAVEAT_COUNT; i++)
        if (profile->caveats[i]) {
            fputs(notes++ ? "" : "\n", out);
            print_wrapped(out, "Note:", CAVEATS[i]);
        }
    if (profile->hook && profile->findings[0].row &&
        (lists_all || !strstr(profile->hook, "seccomp")))
        fprintf(out, "\nSeen beside it: %s, which may make every call slower.\n", profile->hook);
    if (profile->lacks_libdw && profile->findings[0].row && profile->traced > 0)
        fputs(
            "\nTo see who calls, install libdw (libdw1 or elfutils-libs); a static build cannot.\n",
            out);
}
