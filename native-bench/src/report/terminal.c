#include "report/terminal.h"

#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char ERASE_LINE[] = "\r\033[K";
static volatile sig_atomic_t progress_shown;

static bool is_capable_terminal(FILE *out) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(out)) && terminal && strcmp(terminal, "dumb") != 0;
}

struct style terminal_style(FILE *out) {
    const char *no_color = getenv("NO_COLOR");
    if (!is_capable_terminal(out) || (no_color && no_color[0]))
        return (struct style){"", "", "", ""};
    return (struct style){"\033[1m", "\033[2m", "\033[1;33m", "\033[0m"};
}

struct time_text terminal_time(double ns) {
    static const char *const UNITS[] = {"ns", "µs", "ms", "s"};
    int unit = 0;
    for (; ns >= 999.5 && unit < 3; unit++)
        ns /= 1000;
    struct time_text text = {.unit = UNITS[unit]};
    snprintf(text.number, sizeof text.number, "%.*f", ns > 0 ? (ns < 99.95) + (ns < 9.995) : 0, ns);
    return text;
}

void terminal_progress(double done, const char *doing) {
    static const char BAR[] = "========================";
    const int width = sizeof BAR - 1;
    if (!is_capable_terminal(stderr))
        return;
    progress_shown = 1;
    fprintf(stderr, "%s[%-*.*s] %3.0f%%  %s", ERASE_LINE, width, (int)(done * width), BAR,
            100 * done, doing);
}

void terminal_waiting(const char *awaited, int cpu, double left_s) {
    static const char *last_awaited;
    bool in_place = is_capable_terminal(stderr);
    if (!in_place && awaited == last_awaited)
        return;
    last_awaited = awaited;
    progress_shown = in_place;
    fprintf(stderr, "%sWaiting for %s: trying core %d, %.0f s left%s", in_place ? ERASE_LINE : "",
            awaited, cpu, left_s, in_place ? "" : "\n");
}

void terminal_erase_progress(void) {
    if (progress_shown && write(STDERR_FILENO, ERASE_LINE, sizeof ERASE_LINE - 1) > 0)
        progress_shown = 0;
}
