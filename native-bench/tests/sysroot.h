/* Made-up machines: a few files under proc/ and sys/ in the test's directory. */
#ifndef SYSCOST_TEST_SYSROOT_H
#define SYSCOST_TEST_SYSROOT_H

#include "machine/machine.h"

#define CPUS "sys/devices/system/cpu/"

void sysroot_put(const char *name, const char *text);
const struct machine *sysroot_read(int cpu);

#endif
