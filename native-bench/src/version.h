#ifndef SYSCOST_VERSION_H
#define SYSCOST_VERSION_H

#define SYSCOST_VERSION "3.0.0"

/* The layout of a result file. New probes and new optional fields do not change it. */
enum { RESULT_FORMAT = 1 };

/* Raise it whenever a change could move a figure: runs pair only within one method. */
enum { MEASURING_METHOD = 2 };

#endif
