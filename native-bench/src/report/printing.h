/* What `--runtimes` found, in the result and in the summary. */
#ifndef SYSCOST_REPORT_PRINTING_H
#define SYSCOST_REPORT_PRINTING_H

#include "report/json.h"
#include "runtimes/runtimes.h"

void runtimes_write(struct json *json, const struct runtime runtimes[LANGUAGE_COUNT]);
void runtimes_write_skipped(struct json *json, const struct runtime runtimes[LANGUAGE_COUNT]);
void runtimes_print(FILE *out, const struct runtime runtimes[LANGUAGE_COUNT]);

#endif
