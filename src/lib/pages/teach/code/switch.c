#define _GNU_SOURCE
#include <err.h>
#include <sched.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { TRIPS = 50000 };

static double now_ns(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

/* Sends a byte and waits for one, many times over. */
static double trip_ns(int out, int in) {
  char byte = 0;
  double start = now_ns();
  for (int i = 0; i < TRIPS; i++)
    if (write(out, &byte, 1) != 1 || read(in, &byte, 1) != 1)
      err(1, "trip");
  return (now_ns() - start) / TRIPS;
}

int main(void) {
  cpu_set_t one; /* On one core, the two must take turns. */
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  int there[2], back[2];
  if (sched_setaffinity(0, sizeof one, &one) ||
      pipe(there) || pipe(back))
    err(1, "setting up");
  pid_t child = fork();
  if (child < 0) err(1, "fork");
  if (child == 0) { /* Echoes until the parent goes. */
    char byte;
    close(there[1]);
    while (read(there[0], &byte, 1) == 1 &&
           write(back[1], &byte, 1) == 1) {}
    return 0;
  }
  double trip = trip_ns(there[1], back[0]);
  printf("%.0f ns a round trip\n", trip);
  /* YOUR TURN: how much of that is one switch? */
}
