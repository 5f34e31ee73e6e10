/* Text for a person: times in their usual units, and colour and progress where one is watching. */
#ifndef SYSCOST_TERMINAL_H
#define SYSCOST_TERMINAL_H

#include <stdio.h>

/* Escape sequences, or empty strings for a pipe, a dumb terminal or NO_COLOR. */
struct style {
    const char *bold, *faint, *warning, *plain;
};
struct style terminal_style(FILE *out);

/* A time to three digits, such as "833" and "µs". The two are apart so that columns can line up. */
struct time_text {
    char number[24];
    const char *unit;
};
struct time_text terminal_time(double ns);

/* Redraws one line of standard error if that is a terminal. */
void terminal_progress(double done, const char *doing);

/* Says on standard error what a run is waiting for: in place, or else a line for each new thing. */
void terminal_waiting(const char *awaited, int cpu, double left_s);

/* Safe to call from a signal handler. */
void terminal_erase_progress(void);

#endif
