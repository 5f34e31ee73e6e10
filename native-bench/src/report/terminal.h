/* Colour and progress, only where a person is watching. */
#ifndef SYSCOST_TERMINAL_H
#define SYSCOST_TERMINAL_H

#include <stdio.h>

/* Escape sequences, or empty strings for a pipe, a dumb terminal or NO_COLOR. */
struct style {
    const char *bold, *faint, *warning, *plain;
};
struct style terminal_style(FILE *out);

/* Redraws one line of standard error if that is a terminal. */
void terminal_progress(double done, const char *doing);

/* Safe to call from a signal handler. */
void terminal_erase_progress(void);

#endif
