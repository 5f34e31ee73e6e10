/* A temporary directory for other people's programs, which need named files and start children. */
#ifndef SYSCOST_WORKSPACE_H
#define SYSCOST_WORKSPACE_H

/*
 * Runs `work` in a child, for at most `seconds`, with TMPDIR a new directory in `parent`. When it
 * ends, or this process does, all that it started is killed and the directory removed.
 * Returns 0, ETIMEDOUT, or why it could not start.
 */
int workspace_run(const char *parent, double seconds, void (*work)(void *), void *argument);

#endif
