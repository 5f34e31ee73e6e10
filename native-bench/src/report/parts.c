#include "report/parts.h"

#include "machine/core_design.h"
#include "probes/catalog.h"
#include "report/json.h"

enum { PARTS = 4, TENTHS_BELOW = 100 };
static const char *const SPLIT[] = {"way in", "dispatch and handler", "way out", "libc overhead"};
static const char *const JOINED[] = {"way in and way out", "dispatch and handler", "libc overhead"};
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
               : (struct cost){json_as_saved(figure->ns.center), json_as_saved(figure->ns.error)};
}

/* Returns how many there are, as in the site's breakdown.ts; 0 where that merges any others. */
static int find_parts(const struct run *run, double parts[PARTS]) {
    double whole = cost_of(run, HEADLINE_ID).value;
    struct cost way_in = cost_of(run, "way_in");
    struct cost inline_call = cost_of(run, "getppid_inline");
    double crossing = inline_call.value;
    for (size_t i = 0; i < LENGTH(BARE_CALLS); i++) {
        double bare = cost_of(run, BARE_CALLS[i]).value;
        crossing = bare > 0 && bare < crossing ? bare : crossing;
    }
    double handler = inline_call.value - crossing;
    double way_out = crossing - way_in.value;
    double libc = whole - inline_call.value;
    if (handler < 1 || libc < 1 || inline_call.error > MAX_BOUNDARY_ERROR * whole)
        return 0;
    bool is_split =
        way_in.value >= 1 && way_out >= handler && way_in.error <= MAX_BOUNDARY_ERROR * whole;
    int count = 0;
    parts[count++] = is_split ? way_in.value : crossing;
    parts[count++] = handler;
    if (is_split)
        parts[count++] = way_out;
    parts[count++] = libc;
    return count;
}

/* Those nearest the next whole number are rounded up, until the parts add up to the whole. */
static void round_keeping_sum(double parts[PARTS], int count) {
    double remainders[PARTS] = {0};
    double missing = 0.5;
    for (int i = 0; i < count; i++) {
        remainders[i] = parts[i] - (double)(long long)parts[i];
        parts[i] -= remainders[i];
        missing += remainders[i];
    }
    for (int left = (int)missing; left > 0; left--) {
        int nearest = 0;
        for (int i = 1; i < count; i++)
            nearest = remainders[i] > remainders[nearest] ? i : nearest;
        parts[nearest]++;
        remainders[nearest] = -1;
    }
}

void parts_print(FILE *out, const struct run *run, int label_width) {
    double parts[PARTS];
    int count = find_parts(run, parts);
    if (count == 0)
        return;
    const char *const *names = count == PARTS ? SPLIT : JOINED;
    bool in_tenths = cost_of(run, HEADLINE_ID).value < TENTHS_BELOW;
    double steps = in_tenths ? 10 : 1;
    for (int i = 0; i < count; i++)
        parts[i] *= steps;
    round_keeping_sum(parts, count);
    for (int i = 0; i < count; i++)
        fprintf(out, "  %-*s %9.*f %s\n", label_width, names[i], in_tenths, parts[i] / steps,
                design_counts_cycles(&run->machine) ? "cycles" : "ns");
    fputc('\n', out);
}
