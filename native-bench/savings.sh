#!/bin/bash
# Sets what `syscost profile` says that batching would save against what it does save, and prints a
# Markdown table. Run it on an otherwise idle machine; it takes about a minute and a half.
# shellcheck disable=SC2016 # the commands are expanded by the shell that runs them
set -eu
export LC_ALL=C

syscost=$(realpath "${1:?Usage: savings.sh SYSCOST [PART OF A NAME]}")
only=${2:-}
rounds=3
for tool in perl python3 redis-server redis-benchmark redis-cli; do
  command -v $tool >/dev/null || { echo "savings.sh: $tool is missing: install it" >&2 && exit 1; }
done

python=$(python3 -c 'import sys; print(sys.executable)') # not a version manager's wrapper
work=$(mktemp -d) load='' server='' longest=0
trap 'kill $load $server 2>/dev/null || true; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"
seq -f 'request %06g was served in 12 ms, with status 200' 40000 >lines
head -n 1200 lines >few-lines
head -c 12M /dev/zero >zeros

field() { sed -n "s/^  \"$1\": \"\?\([^\",]*\).*/\1/p" profile.json; }
median() { sort -n "$1" | sed -n "$(((rounds + 1) / 2))p"; }
row() { echo "| $1 | $2 | $3 | $4 | $5 | $6 | $7 | $8 |"; }

# Appends a command's CPU time in ms to a file. The shell measures it, and not syscost.
cpu_time() {
  local TIMEFORMAT='%3U %3S'
  { time bash -c "$2" </dev/null >/dev/null 2>&1; } 2>&1 | awk '{ print 1000 * ($1 + $2) }' >>"$1"
}

# Each run notes when it starts and ends, which leaves the time beyond the two.
profile() {
  local start=$EPOCHREALTIME stamp='echo $EPOCHREALTIME >>stamps'
  : >stamps
  "$syscost" profile -o profile.json -- bash -c "$stamp; $1; $stamp" </dev/null >/dev/null 2>log ||
    { cat log >&2 && exit 1; }
  longest=$(awk -v beyond="-$start" -v end="$EPOCHREALTIME" -v most="$longest" '
    { beyond += NR % 2 ? $1 : -$1 } END { beyond += end; print (beyond > most ? beyond : most) }' stamps)
}

# Keeps the last profile's prediction, and the simpler one that prices each call as a null call.
keep_predictions() {
  field batching_saves_ns >>predicted
  sed -n 's/.*"count": \([0-9]*\).*/\1/p' profile.json |
    awk -v ns="$(field null_call_ns)" '{ calls += $1 } END { printf "%.0f\n", calls * ns }' >>null-calls
}

# NAME LOWEST HIGHEST, from the medians of the rounds.
report() {
  awk -v name="$1" -v low="$2" -v high="$3" -v before="$(median before)" -v after="$(median after)" \
    -v saves="$(median predicted)" -v null="$(median null-calls)" -v advice="$(field advice)" 'BEGIN {
      real = before - after; ratio = saves / 1e6 / real
      bold = ratio < low || (high && ratio > high) || advice != "batch" ? "**" : ""
      printf "| %s | %d ms | %d ms | %d ms | %s | %s%.2f%s | %.2f | %s |\n", name, before, real,
        saves / 1e6, high ? low " to " high : "at least " low, bold, ratio, bold,
        null / 1e6 / real, advice
    }'
  rm predicted null-calls
}

# NAME UNBATCHED BATCHED
compare() {
  [[ $1 == *"$only"* ]] || return 0
  rm -f before after
  for _ in $(seq $rounds); do
    rm -f out && cpu_time before "$2"
    rm -f out && cpu_time after "$3"
    rm -f out && profile "$2" && keep_predictions
  done
  report "$1" 0.5 1.3
}

# DEPTH SERVERS: in the background, sends each server in turn its requests and then shuts it down.
send_load() {
  for _ in $(seq "$2"); do
    until redis-cli -p "$port" ping >/dev/null 2>&1; do sleep 0.05; done
    redis-benchmark -p "$port" -t get -n 25600 -P "$1" -q >/dev/null
    redis-cli -p "$port" shutdown nosave
  done &
  load=$!
}

compare_redis() {
  [[ Redis == *"$only"* ]] || return 0
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  local redis="redis-server --bind 127.0.0.1 --port $port --save ''"
  rm -f before after
  for _ in $(seq $rounds); do
    send_load 1 1 && cpu_time before "$redis" && wait $load
    send_load 64 1 && cpu_time after "$redis" && wait $load
    send_load 1 2 && profile "$redis" && wait $load && keep_predictions
  done
  report 'Redis, 64 requests pipelined' 0.3 ''

  for _ in $(seq $rounds); do
    bash -c "exec $redis" >/dev/null &
    server=$!
    send_load 1 1
    "$syscost" profile -o profile.json --seconds 20 -p $server >/dev/null 2>&1
    wait $load $server && keep_predictions
  done
  report 'the same, watched with `-p`' 0.3 ''
}

row program 'CPU time' 'real saving' predicted target 'predicted ÷ real' 'null calls ÷ real' advice
row --- --- --- --- --- --- --- ---
compare '`dd`, 16 B blocks' 'dd if=/dev/zero of=out bs=16 count=32000' \
  'dd if=/dev/zero of=out bs=1024 count=500'
compare '`dd`, 512 B blocks, file to file' 'dd if=zeros of=out' 'dd if=zeros of=out bs=32K'
logger='import sys
log = open("out", "w", buffering=int(sys.argv[1]))
for i in range(50000): log.write(f"request {i} was served in 12 ms\n")'
compare 'a Python logger' "'$python' -S -c '$logger' 1" "'$python' -S -c '$logger' -1"
logger='$| = shift; print "request $_ was served in 12 ms\n" for 1 .. 50000'
compare 'a Perl logger' "perl -e '$logger' 1 >out" "perl -e '$logger' 0 >out"
reader='import sys
for line in open("few-lines", "rb", buffering=int(sys.argv[1])): pass'
compare 'a Python line reader' "'$python' -S -c '$reader' 0" "'$python' -S -c '$reader' -1"
compare '`sed -u`, a line reader' 'sed -un /500/p <few-lines' 'sed -n /500/p <few-lines'
compare '`grep --line-buffered` into a pipe' 'grep --line-buffered served lines | wc -l' \
  'grep served lines | wc -l'
compare '`dd` into a pipe, 64 B blocks' 'dd if=zeros bs=64 count=25600 | cksum' \
  'dd if=zeros bs=4096 count=400 | cksum'
compare_redis

profile "perl -e '\$sum += \$_ for 1 .. 5e6'"
row 'a Perl loop that hardly calls' "$(($(field cpu_ns) / 500000)) ms" '' \
  "$(($(field batching_saves_ns | cut -d. -f1) / 500000)) ms" 'told so' '' '' "$(field advice)"
printf '\nThe longest time beyond the two runs was %.2f s, against a target of 2 s.\n' "$longest"
