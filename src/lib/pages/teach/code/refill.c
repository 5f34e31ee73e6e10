#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { LINES = 384, WALKS = 1001 }; /* 24 KiB of cache lines */

static struct line {
  struct line *next;
  char rest[56];
} lines[LINES], *volatile last = lines;
static char buffer[256 * 1024];

static long now_ns(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1000000000L + t.tv_nsec;
}

/* Times one walk. Each step must wait for the one before. */
static long walk_ns(void) {
  long start = now_ns();
  struct line *line = last;
  for (int i = 0; i < LINES; i++) line = line->next;
  last = line;
  return now_ns() - start;
}

static int by_size(const void *a, const void *b) {
  return *(const long *)a - *(const long *)b;
}

int main(void) {
  lines[0].next = lines; /* One ring, in random order. */
  for (int i = 1; i < LINES; i++) {
    struct line *before = &lines[rand() % i];
    lines[i].next = before->next;
    before->next = &lines[i];
  }
  FILE *file = tmpfile();
  if (!file || write(fileno(file), buffer, sizeof buffer) < 0)
    err(1, "making a file");
  for (long size = 1; size <= (long)sizeof buffer; size *= 8) {
    long times[WALKS];
    for (int i = 0; i < WALKS; i++) {
      /* YOUR TURN: read `size` bytes of the file. */
      times[i] = walk_ns();
    }
    qsort(times, WALKS, sizeof *times, by_size);
    printf("%6ld bytes: %ld ns a walk\n", size, times[WALKS / 2]);
  }
}
