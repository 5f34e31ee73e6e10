/* Times getppid under seccomp filters of several lengths: cc -O2 filter.c -o filter && ./filter */
#include <err.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RULES = 1000, BATCHES = 100, CALLS = 2000 };

/* Each rule refuses one value of the field. Our call matches none, so it meets them all. */
static void install(int rules, unsigned field) {
  static struct sock_filter code[2 * MOST_RULES + 2];
  struct sock_filter *next = code;
  *next++ = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, field);
  for (int rule = 0; rule < rules; rule++) {
    *next++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 9000 + rule, 0, 1);
    *next++ = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | 1);
  }
  *next++ = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
  struct sock_fprog filter = {next - code, code};
  /* Without this flag, kernels before 5.16 also turn on mitigations for a filtered thread. */
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter))
    err(1, "installing a filter");
}

/* The fastest batch is the one that was disturbed least. */
static double call_ns(void) {
  double best = 1e18;
  for (int batch = 0; batch < BATCHES; batch++) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int call = 0; call < CALLS; call++) syscall(SYS_getppid, 0);
    clock_gettime(CLOCK_MONOTONIC, &end);
    double ns = (end.tv_sec - start.tv_sec) * 1e9 + end.tv_nsec - start.tv_nsec;
    if (ns < best) best = ns;
  }
  return best / CALLS;
}

/* A filter cannot be removed, so each is timed in a process of its own. */
static void print_under(int rules, unsigned field) {
  fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    install(rules, field);
    printf("%13.0f ns", call_ns());
    exit(0);
  }
  int status;
  if (child < 0 || wait(&status) < 0) err(1, "starting a process");
  if (status) exit(1);
}

int main(void) {
  printf("no filter: %.0f ns\nrules   on the number  on an argument\n", call_ns());
  for (int rules = 1; rules <= MOST_RULES; rules *= 10) {
    printf("%5d", rules);
    print_under(rules, offsetof(struct seccomp_data, nr));
    print_under(rules, offsetof(struct seccomp_data, args));
    puts("");
  }
}
