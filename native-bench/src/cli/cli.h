/* The whole program. Tests give it another clock. */
#ifndef SYSCOST_CLI_H
#define SYSCOST_CLI_H

int cli_main(int argc, char **argv, double (*now_ns)(void));

#endif
