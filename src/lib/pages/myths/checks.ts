const VULNERABILITIES = '/sys/devices/system/cpu/vulnerabilities';

/** Replaced in the browser: a built page does not know where it will be served from. */
export const SITE = 'https://this-site.example/';

/** The command with which a reader can check each myth, by the myth's anchor. */
export const CHECKS = {
  'glibc-caches-getpid': `strace -c -e getpid perl -e '$pid = $$ for 1..1000'`,
  'python-caches-getpid': `strace -c -e getpid python3 -c 'import os; [os.getpid() for _ in range(1000)]'`,
  'getpid-in-vdso': `python3 -c "import ctypes; vdso = ctypes.CDLL('linux-vdso.so.1'); print([hasattr(vdso, '__vdso_' + name) for name in ('clock_gettime', 'getpid')])"`,
  'clock-never-enters': `strace -e clock_gettime python3 -c 'import time; time.monotonic(); time.process_time()'`,
  'getrandom-always-enters': `python3 -c "import ctypes; print(hasattr(ctypes.CDLL('linux-vdso.so.1'), '__vdso_getrandom'))"`,
  'vdso-fixed-address': 'for run in 1 2 3; do grep vdso /proc/self/maps; done',
  'glibc-broke-vdso': `gdb -batch -ex 'disassemble clock_gettime' "$(cc -print-file-name=libc.so.6)" | grep call`,
  'perl-time': `strace -c -e time,gettimeofday,clock_gettime perl -e '$now = time for 1..1000'`,
  'everyone-pays-kpti': `cat ${VULNERABILITIES}/meltdown`,
  'kpti-flushes-tlb': 'grep -m1 -ow -e pti -e pcid /proc/cpuinfo',
  'arm64-immune': `sudo dmesg | grep -i 'page table.* isolation'`,
  'retpolines-scrub': `cat ${VULNERABILITIES}/spectre_v2`,
  'off-is-2017': `grep -h . ${VULNERABILITIES}/spectre_v1 ${VULNERABILITIES}/l1tf`,
  'syscall-switches-stacks': `curl -fsSL https://raw.githubusercontent.com/torvalds/linux/v6.12/arch/x86/entry/entry_64.S | grep -A8 'START(entry_SYSCALL_64)'`,
  'table-dispatch': 'grep -w x64_sys_call /proc/kallsyms',
  'seccomp-per-rule': `curl -fsSL '${SITE}filter.c' | cc -O2 -x c - -o filter && ./filter`,
  'gvisor-is-seccomp': 'uname -r; runsc --rootless --network=none do uname -r',
  'two-pages':
    'for size in 8K 256K; do dd if=/dev/zero of=/dev/null bs=$size count=4G iflag=count_bytes; done',
  'mmap-walks-pages': `for flag in 0 MAP_POPULATE; do python3 -c "from mmap import *; m = mmap(-1, 2**28, MAP_PRIVATE | $flag); print(open('/proc/self/statm').read().split()[1])"; done`,
  'full-ring': `python3 -c "import ctypes; p = (ctypes.c_uint * 30)(); fd = ctypes.CDLL(None).syscall(425, 1, p); print(bool(p[5] & 2) if fd >= 0 else 'no io_uring here')"`,
  'sqe-timeout': `grep -o 'IORING_SETUP_SQ\\w*' /usr/include/linux/io_uring.h | sort -u`,
  netpolltail: 'GOEXPERIMENT=netpolltail go version',
  'three-nanoseconds': 'perf bench syscall basic',
  'bad-arithmetic': `python3 -c 'print(1100 / 12, 5000 * 30e-9, 1.4e6 * 1.1e-6)'`
};
