/* The commands. Each returns the program's exit status. */
#ifndef SYSCOST_COMMANDS_H
#define SYSCOST_COMMANDS_H

#include "cli/options.h"

int command_run(const struct options *options);
int command_profile(const struct options *options);
int command_list(void);
int command_machine(const struct options *options);
int command_check(void);

/* Complains if this process may not use the core that --cpu names. */
bool check_chosen_cpu(int cpu);

#endif
