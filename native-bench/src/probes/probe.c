#include "probes/probe.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool declined(struct subject *subject, const char *reason) {
    snprintf(subject->reason, sizeof subject->reason, "%s", reason);
    return false;
}

bool refused(struct subject *subject, const char *call) {
    snprintf(subject->reason, sizeof subject->reason, "%s: %s", call, strerror(errno));
    return false;
}

bool came_out_wrong(struct subject *subject, const char *call, long result) {
    if (result == -1)
        return refused(subject, call);
    snprintf(subject->reason, sizeof subject->reason, "%s unexpectedly returned %ld", call, result);
    return false;
}
