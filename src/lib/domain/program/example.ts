/** A Python logger that flushes every line, recorded as it was printed. */
export const EXAMPLE = `$ strace -c -f -e write,read,openat,newfstatat python3 -S logger.py > log
% time     seconds  usecs/call     calls    errors syscall
------ ----------- ----------- --------- --------- ----------------
 99.90    0.230876           2    100000           write
  0.06    0.000145           1        76        32 newfstatat
  0.03    0.000072           1        42        27 openat
  0.01    0.000020           1        19           read
------ ----------- ----------- --------- --------- ----------------
100.00    0.231113           2    100137        59 total`;

/** The middle one of three runs with no tracer. */
export const EXAMPLE_TIME = { cpuNs: 474e6, systemNs: 129e6 };

export const EXAMPLE_NOTE =
  'The example is a Python logger that flushes every line. Its times are from a Skylake virtual machine, not the chosen one.';
