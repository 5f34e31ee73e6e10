#include "report/parts.h"

#include "machine/core_design.h"
#include "probes/catalog.h"
#include "report/json.h"

enum { PARTS = 4, TENTHS_BELOW = 100 };
static const char *const NAMES[PARTS] = {"way in", "dispatch and handler", "way out",
                                         "libc overhead"};
static const char *const BARE_CALLS[] = {"invalid_number", "close_bad_fd", "getpid_inline"};
static const double MAX_BOUNDARY_ERROR = 0.01;

struct cost {
    double value, error;
};

static struct cost cost_of(const struct run *run, const char *id) {
    const struct figure *figure = run_figure(run, id);
    if (!figure)
        return (struct cost){0};
    return design_counts_cycles(&run->machine)
               ? (struct cost){json_as_saved(figure->cycles), json_as_saved(figure->error_cycles)}
               : (struct cost){json_as_saved(figure->ns.median), json_as_saved(figure->ns.error)};
}

static bool find_parts(const struct run *run, double parts[PARTS]) {
    double whole = cost_of(run, HEADLINE_ID).value;
    struct cost way_in = cost_of(run, "way_in");
    struct cost inline_call = cost_of(run, "getppid_inline");
    double crossing = inline_call.value;
    for (size_t i = 0; i < LENGTH(BARE_CALLS); i++) {
        double bare = cost_of(run, BARE_CALLS[i]).value;
        crossing = bare > 0 && bare < crossing ? bare : crossing;
    }
    parts[0] = way_in.value;
    parts[1] = inline_call.value - crossing;
    parts[2] = crossing - way_in.value;
    parts[3] = whole - inline_call.value;
    for (int i = 0; i < PARTS; i++)
        if (parts[i] < 1)
            return false;
    return stats_larger(way_in.error, inline_call.error) <= MAX_BOUNDARY_ERROR * whole;
}

/* Those nearest the next whole number are rounded up, until the parts add up to the whole. */
static void round_keeping_sum(double parts[PARTS]) {
    double remainders[PARTS];
    double missing = 0.5;
    for (int i = 0; i < PARTS; i++) {
        remainders[i] = parts[i] - (double)(long long)parts[i];
        parts[i] -= remainders[i];
        missing += remainders[i];
    }
    for (int left = (int)missing; left > 0; left--) {
        int nearest = 0;
        for (int i = 1; i < PARTS; i++)
            nearest = remainders[i] > remainders[nearest] ? i : nearest;
        parts[nearest]++;
        remainders[nearest] = -1;
    }
}

void parts_print(FILE *out, const struct run *run, int label_width) {
    double parts[PARTS];
    if (!find_parts(run, parts))
        return;
    bool in_tenths = cost_of(run, HEADLINE_ID).value < TENTHS_BELOW;
    double steps = in_tenths ? 10 : 1;
    for (int i = 0; i < PARTS; i++)
        parts[i] *= steps;
    round_keeping_sum(parts);
    for (int i = 0; i < PARTS; i++)
        fprintf(out, "  %-*s %9.*f %s\n", label_width, NAMES[i], in_tenths, parts[i] / steps,
                design_counts_cycles(&run->machine) ? "cycles" : "ns");
    fputc('\n', out);
}
