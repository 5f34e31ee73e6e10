#include <err.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { LINES = 200000 };

static void put(int fd, const char *text, int size) {
  if (write(fd, text, size) != size) err(1, "write");
}

int main(void) {
  FILE *log = tmpfile();
  if (!log) err(1, "tmpfile");
  static char buffer[65536];
  int fd = fileno(log), used = 0;
  for (int i = 0; i < LINES; i++) {
    used += sprintf(buffer + used, "request %06d served\n", i);
    /* YOUR TURN: write only when the buffer is nearly full. */
    put(fd, buffer, used);
    used = 0;
  }
  printf("%ld bytes in %.1f ms of CPU time\n",
         (long)lseek(fd, 0, SEEK_CUR),
         clock() * 1e3 / CLOCKS_PER_SEC);
}
