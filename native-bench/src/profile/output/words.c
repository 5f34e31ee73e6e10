#include "profile/output/words.h"

#include "report/terminal.h"

#include <math.h>

const char *const CAVEATS[CAVEAT_COUNT] = {
    [CAVEAT_FAILED] = "The command failed, so this may not be the work that you meant.",
    [CAVEAT_LEFT_RUNNING] = "It left processes running, which go on. Watch a daemon with -p PID.",
    [CAVEAT_ENDED] = "The process ended while it was watched.",
    [CAVEAT_SHORT] = "Tracing cost more than the program's own work, so its times are rough.",
    [CAVEAT_TIMING] =
        "How often it polls or waits for a lock depends on timing, which tracing changes.",
    [CAVEAT_NO_CLOCK] =
        "This kernel shows no thread's CPU time, so calls are priced as null calls.",
    [CAVEAT_PRIVILEGED] =
        "Not seen: a setuid program, or one that hides its memory. It ran untraced.",
    [CAVEAT_DEBUGGER] = "It uses ptrace itself, so it was left alone from then on.",
    [CAVEAT_FOREIGN] = "Not seen: a 32-bit program. It ran untraced.",
    [CAVEAT_FRAGILE] = "A process made a call that tracing could cut short, so it was left alone "
                       "from then on.",
    [CAVEAT_LATE] =
        "A thread was in a timed wait that could not be interrupted, so its first calls "
        "after that were missed.",
    [CAVEAT_REFUSED] =
        "Tracing is refused here, so only reads and writes were counted (not send or "
        "recv), and they are priced as null calls. Tracing needs Linux 5.3, and may "
        "need root or --cap-add SYS_PTRACE.",
};

/* printf pads by bytes, and the micro sign takes two, so the padding is done here. */
struct text duration_text(double ns, int width) {
    struct time_text time = terminal_time(ns);
    struct text text;
    int number_width = width - 1 - (time.unit[1] ? 2 : 1);
    snprintf(text.is, sizeof text.is, "%*s %s", width ? number_width : 0, time.number, time.unit);
    return text;
}

struct text count_text(double count) {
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

struct text share_text(double part, double whole) {
    struct text text = {""};
    double percent = least(100, 100 * part / whole);
    if (whole > 0)
        snprintf(text.is, sizeof text.is, "%.*f%%", percent < 0.95, percent);
    return text;
}

static double rounded(double count, bool upwards) {
    long long step = 1;
    while (count >= 1000.0 * (double)step)
        step *= 10;
    long long steps = ((long long)count + (upwards ? step - 1 : 0)) / step;
    return (double)(steps * step);
}

struct text range_text(struct range range) {
    struct text text;
    if (range.high - range.low < 0.5)
        return count_text(range.low);
    double middle = 1.0005 * (range.low + range.high) / 2;
    if (range.high < 1.001 * range.low)
        snprintf(text.is, sizeof text.is, "about %.20s", count_text(rounded(middle, false)).is);
    else if (isinf(range.high))
        snprintf(text.is, sizeof text.is, "at least %.20s",
                 count_text(rounded(range.low, false)).is);
    else
        snprintf(text.is, sizeof text.is, "%.20s to %.20s",
                 count_text(rounded(range.low, false)).is,
                 count_text(rounded(range.high, true)).is);
    return text;
}
