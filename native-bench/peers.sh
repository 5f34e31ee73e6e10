#!/bin/bash
# Sets our prices beside those of lmbench, perf bench and dd, and prints a Markdown table. Run it on
# an idle machine, for a minute. lmbench's licence forbids publishing a part of its results.
# Its socket tests are left out: they switch between two processes, and ours stay in one.
set -eu
export LC_ALL=C ENOUGH=1000 TIMING_O=0 LOOP_O=0 # lmbench's batch in µs, and its overheads

syscost=$(realpath "${1:?Usage: peers.sh SYSCOST}")
for tool in lat_{syscall,pipe,sig,proc} perf taskset; do
  command -v "$tool" >/dev/null || { echo "peers.sh: $tool is not on PATH" >&2 && exit 1; }
done
taskset -cp $(($(nproc) - 1)) $$ >/dev/null # or the peers' processes would not share a core

ln -s /bin/true /tmp/hello # the only program that lat_proc will start
work=$(mktemp -d)
trap 'rm -r "$work" /tmp/hello' EXIT
trap 'exit 130' INT TERM
cd "$work"

# Each prints the ns of one operation.
ours() { tr -d ' \n' <run.json | sed -E "s/.*\"$1\":\{\"ns\":([0-9.e+]+).*/\1/"; }
lmbench() { "$@" 2>&1 | awk '/microseconds/ { print 1000 * $(NF - 1) }'; }
bench() { perf bench "$@" | awk '$2 == "usecs/op" { print 1000 * $1 }'; }
synced() {
  dd if=/dev/zero of=log bs=64 count=200 oflag=sync 2>&1 | awk '/copied/ { print $(NF - 3) * 5e6 }'
}

# row OPERATION OURS PEER THEIRS, where both figures may be sums
row() { awk -v row="$1 | $3" "BEGIN { print row \" |\", $2, $4 }" >>rounds; }

for _ in 1 2 3; do
  "$syscost" --only work,scale,tasks,threads,disk --dir . -o - >run.json 2>/dev/null
  row 'null call' "$(ours getppid_libc)" 'lat_syscall null' "$(lmbench lat_syscall null)"
  row 'null call' "$(ours getppid_libc)" 'perf bench syscall basic' "$(bench syscall basic -l 500000)"
  row read "$(ours read_1b)" 'lat_syscall read' "$(lmbench lat_syscall read)"
  row write "$(ours write_1b)" 'lat_syscall write' "$(lmbench lat_syscall write)"
  row stat "$(ours stat)" 'lat_syscall stat' "$(lmbench lat_syscall stat /dev/null)"
  row 'open and close' "$(ours open_close)" 'lat_syscall open' "$(lmbench lat_syscall open /dev/null)"
  row 'two context switches' "2 * $(ours context_switch)" lat_pipe "$(lmbench lat_pipe -N 1)"
  row 'two context switches' "2 * $(ours context_switch)" 'perf bench sched pipe' "$(bench sched pipe -l 50000)"
  row 'a signal, less one null call' "$(ours signal) - $(ours getppid_libc)" 'lat_sig catch' "$(lmbench lat_sig catch)"
  row 'a thread' "$(ours thread_start)" 'perf bench breakpoint thread -b 0' "$(bench -r 5000 breakpoint thread -b 0 -t 1 -p 1)"
  row 'fork and exec' "$(ours fork_exec)" 'lat_proc exec' "$(lmbench lat_proc exec)"
  row fsync "$(ours fsync)" 'dd oflag=sync' "$(synced)"
done

echo '| operation | peer | syscost, ns | peer, ns | difference |'
echo '| --- | --- | --: | --: | --: |'
awk -F '|' '
  function median(list, of) {
    split(list, of, " ")
    return (of[1] - of[2]) * (of[1] - of[3]) <= 0 ? of[1] : (of[2] - of[1]) * (of[2] - of[3]) <= 0 ? of[2] : of[3]
  }
  { row = $1 "|" $2; split($3, ns, " "); if (!(row in ours)) rows[++count] = row
    ours[row] = ours[row] " " ns[1]; theirs[row] = theirs[row] " " ns[2] }
  END { for (i = 1; i <= count; i++) {
    a = median(ours[rows[i]]); b = median(theirs[rows[i]])
    printf "| %s| %.0f | %.0f | %+.0f%% |\n", rows[i], a, b, 100 * (a / b - 1) } }' rounds
