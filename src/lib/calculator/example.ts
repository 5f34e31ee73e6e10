/** Recorded as it was printed. Only its counts are used. */
export const EXAMPLE = `$ strace -c -e newfstatat,getdents64,fcntl,openat,close du -s /usr/share
% time     seconds  usecs/call     calls    errors syscall
------ ----------- ----------- --------- --------- ----------------
 67.59    0.801887          11     70111           newfstatat
 23.32    0.276711          36      7592           getdents64
  3.76    0.044663           3     11328           fcntl
  3.16    0.037514           4      7608           close
  2.16    0.025597           6      3843        13 openat
------ ----------- ----------- --------- --------- ----------------
100.00    1.186372          11    100482        13 total`;
