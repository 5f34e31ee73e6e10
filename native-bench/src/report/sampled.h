/* What `--sample` found, for the result and for the terminal. Each is silent if it was not run. */
#ifndef SYSCOST_REPORT_SAMPLED_H
#define SYSCOST_REPORT_SAMPLED_H

#include "report/json.h"
#include "sampling/sampling.h"

void sampled_write(struct json *json, const struct sampled *sampled);
void sampled_print(FILE *out, const struct sampled *sampled);

#endif
