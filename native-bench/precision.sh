#!/bin/sh
# Measures syscost against its targets, in turn with its peers, and prints a Markdown table.
# Run it on an otherwise idle machine; a round takes about 4 s. Every other round runs TUNED.
set -eu
export LC_ALL=C

syscost=${1:?Usage: precision.sh SYSCOST [ROUNDS [TUNED]]}
rounds=${2:-12}
[ "$rounds" -ge 2 ] 2>/dev/null || { echo 'precision.sh: ROUNDS is a number, 2 or more' >&2 && exit 2; }
tuned=${3:-$syscost}
# A host that keeps runs waiting gets fewer rounds, and the table says how many.
last_start=$(($(date +%s) + 5 * rounds))
have() { command -v "$1" >/dev/null; }
for tool in perf taskset; do
  have $tool || { echo "precision.sh: $tool is missing: install it" >&2 && exit 1; }
done

work=$(mktemp -d) busy=''
trap '[ -z "$busy" ] || kill "$busy"; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

allowed=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status)
core=${allowed##*[-,]} other=${allowed%%[-,]*}

# The first value of a key after a given line of the last result.
field() { sed -n "/\"$1\": /,\$ s/.*\"$2\": \([^,} ]*\).*/\1/p" "$work/run.json" | head -n 1; }

# Runs a build with these options, and appends a row to a table: disturbed, ns, cycles, the mean of
# every batch, seconds.
quick_run() {
  table=$1 build=$2
  shift 2
  "$build" run --quick "$@" -o "$work/run.json" >"$work/printed" 2>&1 || [ $? = 3 ]
  echo "$(field quality disturbed) $(field getppid_libc ns) $(field getppid_libc cycles)" \
    "$(field quality ungated_ns) $(field run duration_s)" >>"$work/$table"
}

# The last result, as precision.awk reads it.
note_figures() {
  bare=$(for probe in invalid_number close_bad_fd getppid_inline; do field $probe cycles; done | least)
  echo "$(field getppid_libc cycles) $(field getppid_libc ns) $(field getppid_inline cycles) $bare" \
    "$(field way_in cycles) $(sed -n 's/.*will be within \(.*\) cycles.*/\1/p' "$work/printed")" \
    "$(field seccomp_arguments added_ns) $(field seccomp_arguments error_ns)" >>"$work/figures"
}

# A plain run, then the peers on its core. A quiet run would have been the same with patience, so only
# one that is disturbed, or has a noisy toggle, is repeated, with what is left of 30 s.
one_round() {
  quick_run quiet "$1"
  run_peers "$(field cpu index)"
  if [ "$(field quality disturbed)" = true ] || grep -q 'added_ns.*"gated": false' "$work/run.json"; then
    quick_run patient "$1" --until-quiet 27
  else
    tail -n 1 "$work/quiet" >>"$work/patient"
  fi
  [ "$(field quality disturbed)" = true ] || note_figures
}

run_peers() {
  taskset -c "$1" perf bench syscall basic -l 1000000 |
    awk '/usecs\/op/ { print $1 * 1000 }' >>"$work/perf"
  if have lat_syscall; then
    # Without ENOUGH, the microseconds to time for, it first calibrates for up to a minute.
    ENOUGH=100000 taskset -c "$1" lat_syscall null 2>&1 |
      awk '/Simple/ { print $3 * 1000 }' >>"$work/lmbench"
  fi
}

beside_busy_loop() {
  taskset -c "$2" sh -c 'while :; do :; done' &
  busy=$!
  for _ in 1 2 3; do quick_run "$1" "$syscost" --cpu "$core"; done
  kill "$busy"
  busy=''
}

# The scratch files have no names, so they are found among the open descriptors.
descendants() { echo "$1" && for child in $(xargs </proc/"$1"/task/"$1"/children); do descendants "$child"; done; }
scratch_bytes() {
  for process in $(descendants "$1"); do
    find /proc/"$process"/fd -lname '*(deleted)' ! -lname '*syscost-shared*' -exec stat -Lc '%i %b %B' {} +
  done | sort -u | awk '{ sum += $2 * $3 } END { print sum + 0 }'
}

full_run() {
  if [ -x /usr/bin/time ]; then set -- /usr/bin/time -f %M -o "$work/memory"; fi
  "$@" "$syscost" run --cpu "$core" -o "$work/run.json" >/dev/null 2>&1 &
  busy=$!
  while kill -0 "$busy" 2>/dev/null; do
    scratch_bytes "$busy" >>"$work/disk" 2>/dev/null
    sleep 0.2
  done
  busy=''
}

# Each reads one number a line.
median() { sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'; }
least() { sort -g | head -n 1; }
most() { sort -g | tail -n 1; }
variation() {
  awk '{ n++; s += $1; q += $1 * $1 }
    END { m = s / n; if (n > 1) printf "%.2f%%", 100 * sqrt((q - n * m * m) / (n - 1)) / m }'
}

usable() { awk -v column="$2" '$1 == "false" { print $column }' "$work/$1"; }
against() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.1f against %.1f ns: %+.1f%%", a, b, 100 * (a / b - 1) }'; }
row() { printf '| %s | %s | %s |\n' "$@"; }

peer_rows() {
  [ -s "$work/$2" ] || return 0
  row "headline against the best run of $1" 'within 5%' "$(against "$quiet_ns" "$(least <"$work/$2")")"
  row "headline against its median run" '' "$(against "$quiet_ns" "$(median <"$work/$2")")"
  row "mean of every batch, kept or not, against its median run" '' \
    "$(against "$(usable quiet 4 | median)" "$(median <"$work/$2")")"
  row "variation in ns, all rounds: syscost, $1" "at most the peer's" \
    "$(cut -d' ' -f2 "$work/quiet" | variation), $(variation <"$work/$2")"
  row "the same, rounds that syscost called usable" "at most the peer's" \
    "$(usable quiet 2 | variation), $(paste -d' ' "$work/quiet" "$work/$2" | awk '$1 == "false" { print $6 }' | variation)"
}

busy_row() {
  row "busy loop on $1, 3 runs" 'within 5%, or marked disturbed' "$(awk -v quiet="$quiet_ns" '
    $1 == "true" { disturbed++; next }
    { off = 100 * ($2 / quiet - 1); if (off * off > worst * worst) worst = off }
    END { printf "%d marked disturbed", disturbed
          if (disturbed < NR) printf "; the others at worst %+.1f%%", worst }' "$work/$2")"
}

for round in $(seq "$rounds"); do
  echo "Round $round of $rounds" >&2
  if [ $((round % 2)) = 1 ]; then one_round "$syscost"; else one_round "$tuned"; fi
  [ "$(date +%s)" -lt $last_start ] || break
done
rounds=$(wc -l <"$work/quiet")
if [ "$(usable quiet 2 | wc -l)" -lt 2 ]; then
  echo 'precision.sh: nearly every run was disturbed; syscost --quick says why' >&2
  exit 1
fi
echo 'Beside a busy loop, then in full' >&2
beside_busy_loop same "$core"
[ "$other" = "$core" ] || beside_busy_loop other "$other"
full_run

quiet_ns=$(usable quiet 2 | median)
row '' target measured
row --- --- ---
row 'usable quick runs' '9 in 10' "$(usable quiet 2 | wc -l) of $rounds"
row 'usable with --until-quiet 30' all "$(usable patient 2 | wc -l) of $rounds"
row "headline's variation (CV) in cycles, those runs" 'at most 0.2%' "$(usable patient 3 | variation)"
drift() { sed -n "s/.*$1_DRIFT = \([0-9.]*\).*/\1/p" "$(dirname "$0")/src/run/interval.h"; }
awk -v large="$(drift LARGE)" -v clock="$(drift CLOCK)" -f "$(dirname "$0")/precision.awk" "$work/figures"
peer_rows 'perf bench' perf
peer_rows lat_syscall lmbench
busy_row 'the same core' same
[ "$other" = "$core" ] || busy_row 'another core' other
row 'longest quick run' '3 s' "$(cut -d' ' -f5 "$work/quiet" | most) s"
row 'full run' '30 s' "$(field run duration_s) s"
[ ! -s "$work/memory" ] || row 'its largest process' '256 MB' "$(($(cat "$work/memory") * 1024 / 1000000)) MB"
row 'its scratch files' '256 MB' "$(($(most <"$work/disk") / 1000000)) MB"
