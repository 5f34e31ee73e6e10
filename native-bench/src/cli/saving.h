/* What the commands that write files have in common. */
#ifndef SYSCOST_SAVING_H
#define SYSCOST_SAVING_H

#include "report/destination.h"

#include <stdio.h>

/* Complains if no file can be made in the directory that --dir names. */
bool check_scratch_directory(const char *directory);

/* Says why, from errno, and returns the exit status. */
int cannot_write(const char *name);

/* Saves what `print` makes of `what`. Sets errno on failure. */
bool save(struct destination *destination, void (*print)(FILE *, const void *), const void *what);

#endif
