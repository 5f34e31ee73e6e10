#!/bin/bash
# Holds `syscost profile` to its targets, and prints a Markdown table, with any miss in bold. Run it
# on an otherwise idle machine. Each part takes under two minutes.
#
#   savings.sh SYSCOST tools|languages   the predicted saving against the real one
#   savings.sh SYSCOST speed             the slowdown, beside strace -c
#   savings.sh SYSCOST counts            the counts against --count, and who is named
#
# A third argument keeps only the programs whose names hold it.
# shellcheck disable=SC2016 # the commands are expanded by the shell that runs them
set -eu
export LC_ALL=C

syscost=$(realpath "${1:?Usage: savings.sh SYSCOST tools|languages|speed|counts [PART OF A NAME]}")
part=${2:-languages} only=${3:-}
sources=$(realpath "$(dirname "$0")/savings")
rounds=3
needs() {
  for tool; do
    command -v "$tool" >/dev/null || { echo "savings.sh: $tool is missing: install it" >&2 && exit 1; }
  done
}

work=$(mktemp -d) load='' server=''
trap 'kill $load $server 2>/dev/null || true; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

field() { sed -n "s/^  \"$1\": \"\?\([^\",]*\).*/\1/p" profile.json; }
count_of() { sed -n "s/.*\"name\": \"$1\", \"count\": \([0-9]*\).*/\1/p" profile.json | grep . || echo 0; }
median() { sort -g "$1" | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'; }
row() { printf '| %s ' "$@" && echo '|'; }
heading() { row "$@" && row "${@/*/---}"; }
calculate() { awk "BEGIN { printf \"$1\", ($2) }"; }

# FORMAT VALUE LOWEST HIGHEST
judged() { awk "BEGIN { v = $2; printf (v < $3 || v > $4 ? \"**$1**\" : \"$1\"), v }"; }

# FILE COMMAND: appends its times in ms to FILE.cpu and FILE.wall. The shell measures them.
measure() {
  local TIMEFORMAT='%3U %3S %3R'
  rm -f out ./*.log ./*.jsonl ./*.txt
  { time bash -c "$2" </dev/null >/dev/null 2>&1; } 2>&1 |
    awk -v to="$1" '{ print 1000 * ($1 + $2) >>(to ".cpu"); print 1000 * $3 >>(to ".wall") }'
}

# COMMAND [OPTION]
profile() {
  rm -f out ./*.log ./*.jsonl ./*.txt
  "$syscost" profile ${2:+"$2"} -o profile.json -- bash -c "$1" </dev/null >/dev/null 2>summary ||
    { cat summary >&2 && exit 1; }
}

keep_prediction() {
  if [ "$(field advice)" = batch ]; then field batching_saves_ns; else
    { sed -n 's/.*"cure": .*"saves_ns": \([0-9]*\).*/\1/p' profile.json && echo 0; } | head -n 1
  fi >>predicted
}

# NAME LOWEST, from the medians of the rounds.
report() {
  local time=cpu real predicted
  [ "$(field advice)" != syncs ] || time=wall
  real="$(median before.$time) - $(median after.$time)" predicted="$(median predicted) / 1e6"
  row "$1" "$(median before.$time) ms${time/cpu/}" "$(calculate %d "$real") ms" \
    "$(calculate %d "$predicted") ms" "$2 to 1.3" \
    "$(judged %.2f "$predicted / ($real)" "$2" 1.3)" "$(field advice)" | sed 's/mswall/ms elapsed/'
  rm predicted
}

# NAME BEFORE AFTER [LOWEST]
compare() {
  [[ $1 == *"$only"* ]] || return 0
  rm -f before.* after.*
  for _ in $(seq $rounds); do
    measure before "$2" && measure after "$3" && profile "$2" && keep_prediction
  done
  report "$1" "${4:-0.6}"
}

# In the background, sends the server its requests, this many at a time, and then shuts it down.
send_load() {
  {
    until redis-cli -p "$port" ping >/dev/null 2>&1; do sleep 0.05; done
    redis-benchmark -p "$port" -t get -n 51200 -P "$1" -q >/dev/null
    redis-cli -p "$port" shutdown nosave
  } &
  load=$!
}

compare_redis() {
  [[ Redis == *"$only"* ]] || return 0
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  local redis="redis-server --bind 127.0.0.1 --port $port --save ''"
  rm -f before.* after.*
  for _ in $(seq $rounds); do
    send_load 1 && measure before "$redis" && wait $load
    send_load 64 && measure after "$redis" && wait $load
    send_load 1 && profile "$redis" && wait $load && keep_prediction
  done
  report 'Redis, 64 requests pipelined' 0.6

  for _ in $(seq $rounds); do
    bash -c "exec $redis" >/dev/null &
    server=$!
    send_load 1
    "$syscost" profile -o profile.json --seconds 20 -p $server >/dev/null 2>&1
    wait $load $server && keep_prediction
  done
  report 'the same, watched with `-p`' 0.6
}

compare_tools() {
  needs perl python3 redis-server redis-benchmark redis-cli
  seq -f 'request %06g was served in 12 ms, with status 200' 200000 >lines
  head -n 6000 lines >few-lines
  head -c 48M /dev/zero >zeros
  compare '`dd`, 16 B blocks' 'dd if=/dev/zero of=out bs=16 count=128000' \
    'dd if=/dev/zero of=out bs=1024 count=2000'
  compare '`dd`, 512 B blocks, file to file' 'dd if=zeros of=out' 'dd if=zeros of=out bs=32K'
  local logger='$| = shift; print "request $_ was served in 12 ms\n" for 1 .. 200000'
  compare 'a Perl logger' "perl -e '$logger' 1 >out" "perl -e '$logger' 0 >out"
  compare '`sed -u`, a line reader' 'sed -un /500/p <few-lines' 'sed -n /500/p <few-lines'
  compare '`grep --line-buffered` into a pipe' 'grep --line-buffered served lines | wc -l' \
    'grep served lines | wc -l'
  compare '`dd` into a pipe, 64 B blocks' 'dd if=zeros bs=64 count=102400 | cksum' \
    'dd if=zeros bs=4096 count=1600 | cksum'
  local names='for i in $(seq 1500); do name=$(basename "/tmp/$i"); done'
  compare 'a shell loop that runs `basename`' "$names" 'basename -a $(seq -f /tmp/%g 1500)'
  compare_redis
  profile "perl -e '\$sum += \$_ for 1 .. 5e6'"
  row 'a Perl loop that hardly calls' "$(($(field cpu_ns) / 1000000)) ms" '' '' 'told so' '' "$(field advice)"
}

# Each of these is given NAME COMMAND CALL CULPRIT, and `size`, which takes about 2.2 s.
languages() {
  size=$((size / 5))
  compare "$1" "$2 $size" "$2 $size fixed" "$([[ $1 == *logger* ]] && echo 0.5)"
}

# The program times itself, so that pricing the calls afterwards is left out. strace gets less work.
speed() {
  local timed="TIMEFORMAT=%3R; { time $2 $size; } 2>>profiled" small=$((size / 50))
  rm -f profiled free.* small.* strace.*
  for _ in 1 2; do measure free "$2 $size" && profile "$timed"; done
  measure small "$2 $small" && measure strace "strace -c -f $2 $small"
  row "$1" "$(calculate %.1f "$(median free.wall) / 1000") s" \
    "$(calculate %d "$(count_of "$3") / $(median profiled)")" \
    "$(judged %+.1f%% "1e5 * $(median profiled) / $(median free.wall) - 100" -100 10)" \
    "$(calculate %+d%% "5000 * ($(median strace.wall) - $(median small.wall)) / $(median free.wall)")"
}

# --count would take minutes at full size, so it counts two small runs, and the count is extended.
counts() {
  local step=$((size / 200)) one exact
  profile "$2 $step" --count && one=$(count_of "$3")
  profile "$2 $((2 * step))" --count && exact=$((one + 199 * ($(count_of "$3") - one)))
  profile "$2 $((200 * step))"
  row "$1" "\`$3\`" "$exact" "$(count_of "$3")" \
    "$(judged %+.1f%% "100 * $(count_of "$3") / $exact - 100" -15 15)" "\`$4\`" \
    "$(grep -A 3 '^  call ' summary | grep -Eq "^ +(on |from) [^<]*$4" && echo yes || echo '**no**')"
}

program() {
  [[ $1 == *"$only"* ]] || return 0
  local TIMEFORMAT=%3R start size=100 took=0
  start=$({ time bash -c "$2 1"; } 2>&1)
  while [ "$took" -lt 350 ]; do
    size=$((size * (took < 60 ? 4 : 2)))
    took=$(calculate %d "1000 * ($({ time bash -c "$2 $size"; } 2>&1) - $start)")
  done
  size=$((size * 2200 / took))
  "$part" "$@"
}

run_programs() {
  needs cc c++ go rustc javac node python3 strace
  local python
  python="$(python3 -c 'import sys; print(sys.executable)') -S scripts.py" # not a wrapper
  cp "$sources"/* .
  truncate -s 1G readings
  cc -O2 -g -o habits habits.c && c++ -O2 -g -o audit audit.cpp && go build meter.go
  rustc -O -g ledger.rs && javac Checksum.java
  program 'C++, `std::unitbuf`' ./audit write record_login
  program 'Go, `binary.Read`' ./meter read sumReadings
  program 'Java, `read()`' 'java Checksum' read readings
  program 'Node, `writeSync`' 'node orders.mjs' write orders.jsonl
  program 'Rust, `writeln!`' ./ledger write print_ledger
  program 'a Python logger' "$python logger" write requests.log
  program 'C, a missing file' './habits paths' "$([ "$(uname -m)" = x86_64 ] && echo access || echo faccessat)" find_theme
  [ "$part" != speed ] || return 0
  program 'C, `send` and `recv`' './habits sockets' sendto relay_ticks
  program 'C, `sigsetjmp`' './habits signals' rt_sigprocmask try_parse
  program 'C, `mmap`' './habits memory' munmap clear_canvas
  program 'a Python line reader' "$python reader" read readings
  program 'Python, `fsync`' "$python journal" fsync journal
}

case $part in
tools | languages) heading program 'CPU time' 'real saving' predicted target 'predicted ÷ real' advice ;;
speed) heading program 'free run' 'busiest call, a second' '`syscost profile`' '`strace -c`' ;;
counts) heading program call '`--count`' estimated error culprit 'named first' ;;
*) echo "savings.sh: there is no part '$part'; try tools, languages, speed or counts" >&2 && exit 2 ;;
esac
if [ "$part" = tools ]; then compare_tools; else run_programs; fi
