/* Files that have no name, and so vanish however the program ends. */
#ifndef SYSCOST_SCRATCH_H
#define SYSCOST_SCRATCH_H

/* In `directory`; if that is NULL, in the first usual place that allows it, or else in memory.
 * Returns -1 and sets errno on failure. */
int scratch_open(const char *directory);

/* The type of the file's file system, or "" if it is not a well-known one. */
const char *scratch_file_system(int fd);

#endif
