/* The program's entry point. It takes the clock as an argument, so that tests can replace it. */
#ifndef SYSCOST_CLI_H
#define SYSCOST_CLI_H

int cli_main(int argc, char **argv, double (*now_ns)(void));

#endif
