/* --against: takes a few figures from a saved profile, however it is laid out, and compares. */
#include "cli/options.h"
#include "profile/output/words.h"
#include "report/terminal.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20, MOST_COMPARED = 3, FEW_CALLS = 40 };
/* Two runs of one program differ by this share of its time, and of its calls. */
static const double TIME_NOISE = 0.15, COUNT_NOISE = 0.005;
static const char *saved;
static const char SPACE[] = " \t\r\n";

/* Past one JSON value, or NULL if it is cut off. */
static const char *skip_value(const char *at) {
    int depth = 0;
    for (bool quoted = false; *at; at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && depth == 0 && strchr(",:]}", *at))
            return at;
        else if (!quoted && strchr("[{]}", *at) && (depth += strchr("[{", *at) ? 1 : -1) == 0)
            return at + 1;
    }
    return NULL;
}

/* The next item of an array or object, given its bracket or the end of the item before. */
static const char *next_item(const char *at) {
    at = at ? at + strspn(at, SPACE) : "";
    return *at && strchr("[{,:", *at) ? at + 1 + strspn(at + 1, SPACE) : NULL;
}

/* The value of an object's member, or "". */
static const char *member(const char *object, const char *key) {
    size_t length = strlen(key);
    for (const char *at = object && *object == '{' ? next_item(object) : NULL; at && *at == '"';) {
        const char *value = next_item(skip_value(at));
        if (value && !strncmp(at + 1, key, length) && at[length + 1] == '"')
            return value;
        at = value ? next_item(skip_value(value)) : NULL;
    }
    return "";
}

static double amount(const char *object, const char *key) {
    double value = strtod(member(object, key), NULL);
    return value > 0 && value < 1e18 ? value : 0;
}

bool against_read(const char *path) {
    static char text[LARGEST_FILE];
    FILE *file = fopen(path, "r");
    if (!file)
        return complain("cannot read %s: %s; save a profile with -o FILE", path, strerror(errno));
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    saved = strchr(text, '{');
    if (amount(saved, "syscost_profile") > 1)
        return complain("%s is from a newer syscost; update this one", path);
    if (amount(saved, "syscost_profile") != 1 || !skip_value(saved) ||
        *member(saved, "calls") != '[')
        return complain("%s is not a whole profile; save one with syscost profile -o FILE", path);
    return true;
}

/* A file that has estimates but no ranges may be out by half as much again. */
static struct range saved_range(const char *object, double count) {
    const char *low = next_item(member(object, "count_range"));
    const char *high = low ? next_item(skip_value(low)) : NULL;
    if (high)
        return (struct range){least(count, most(0, strtod(low, NULL))),
                              *high == 'n' ? INFINITY
                                           : least(1e18, most(count, strtod(high, NULL)))};
    bool is_rough = *member(saved, "estimated") == 't' && !*member(saved, "count_range");
    return (struct range){is_rough ? count / 1.5 : count, is_rough ? count * 1.5 : count};
}

static void compare_counts(FILE *out, const char *label, struct range before, struct range after) {
    bool is_exact = before.high - before.low < 0.5 && after.high - after.low < 0.5;
    double fewer = before.low - after.high;
    double change = most(fewer, after.low - before.high);
    fprintf(out, "  %-12s %22s %22s  ", label, range_text(before).is, range_text(after).is);
    if (change <= COUNT_NOISE * before.low)
        fputs(is_exact ? "no change\n" : "cannot tell\n", out);
    else
        fprintf(out, "%s %s\n", range_text((struct range){change, is_exact ? change : INFINITY}).is,
                fewer > 0 ? "fewer" : "more");
}

static void compare_times(FILE *out, const char *label, double before, double after, double error,
                          double predicted) {
    double change = most(before - after, after - before);
    fprintf(out, "  %-12s %22s %22s  ", label, duration_text(before, 22).is,
            duration_text(after, 22).is);
    if (change <= error + 5e6 + TIME_NOISE * most(before, after))
        fputs("cannot tell", out);
    else
        fprintf(out, "%s %s", duration_text(change, 0).is, after < before ? "less" : "more");
    if (predicted > 0)
        fprintf(out, "; a saving of %s was predicted", duration_text(predicted, 0).is);
    fputc('\n', out);
}

void against_print(FILE *out, const struct profile *profile) {
    struct style style = terminal_style(out);
    double count = 0;
    double waiting_ns = 0;
    int compared = 0;
    fprintf(out, "\n%s  %-12s %22s %22s%s\n", style.faint, "", "before", "after", style.plain);
    for (const char *at = next_item(member(saved, "calls")); at && *at == '{';
         at = next_item(skip_value(at))) {
        char name[CALL_NAME_SIZE] = "other";
        int number = 0;
        sscanf(member(at, "name"), "\"%31[a-z0-9_]", name);
        while (number < OTHER_CALL && !call_is(number, name))
            number++;
        count += amount(at, "count");
        waiting_ns += amount(at, "waiting_ns");
        if (amount(at, "count") >= FEW_CALLS && compared++ < MOST_COMPARED)
            compare_counts(out, name, saved_range(at, amount(at, "count")),
                           profile_call(profile, number).count);
    }
    compare_counts(out, "all calls", saved_range(saved, count), profile->count);

    const char *first = next_item(member(saved, "findings"));
    double predicted = first ? amount(first, "saves_ns") : amount(saved, "batching_saves_ns");
    bool predicts_waiting = !strncmp(member(first, "saves"), "\"wall\"", 6);
    bool has_cpu = amount(saved, "cpu_ns") > 0 && !profile->counts_only;
    compare_times(out, has_cpu ? "CPU time" : "calls' time",
                  amount(saved, has_cpu ? "cpu_ns" : "calls_ns"),
                  has_cpu ? profile->usage.cpu_ns : profile->calls_ns,
                  most(amount(saved, "cpu_error_ns"), profile->cpu_error_ns),
                  predicts_waiting ? 0 : predicted);
    if (predicts_waiting)
        compare_times(out, "waiting",
                      amount(saved, "wall_ns") > 0 ? least(waiting_ns, amount(saved, "wall_ns"))
                                                   : waiting_ns,
                      profile->waiting_ns, 0, predicted);
}
