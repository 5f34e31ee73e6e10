#!/bin/bash
# Holds `syscost profile` to its targets, and prints Markdown tables with any miss in bold. Run it as
# root on an otherwise idle machine. All parts together take about four minutes.
#
#   savings.sh SYSCOST [PART...]
#
#   counts     under the budget, the count against strace -c -f, and the time added
#   ranges     over the budget, whether the range holds strace's count, and the time added
#   verdicts   how many of ten runs agree
#   shares     the busy calls' shares of CPU time against perf record
#   cures      who is named, and the predicted saving against the real one
#
# Profiles are taken in four settings: with perf events allowed and denied, idle and beside a busy
# loop. ONLY=TEXT keeps the programs whose names hold TEXT.
# shellcheck disable=SC2016 # the commands are expanded by the shell that runs them
set -eu
export LC_ALL=C

syscost=$(realpath "${1:?Usage: savings.sh SYSCOST [counts|ranges|verdicts|shares|cures]...}")
shift
bench=$(realpath "$(dirname "$0")")
SETTINGS=(idle 'idle, denied' busy 'busy, denied')

work=$(mktemp -d) busy='' load='' server=''
trap 'kill $busy $load $server 2>/dev/null || true; rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
cd "$work"

needs() {
  for tool; do
    command -v "$tool" >/dev/null || { echo "savings.sh: $tool is missing: install it" >&2 && exit 1; }
  done
}
row() { printf '| %s ' "$@" && echo '|'; }
heading() { echo && row "$@" && row "${@/*/---}"; }
is_wanted() { [[ $1 == *"${ONLY:-}"* ]]; }
saved() { jq -r "$1" profile.json; }

# FORMAT VALUE LOWEST HIGHEST
judged() { awk "BEGIN { v = $2; printf (v < $3 || v > $4 ? \"**$1**\" : \"$1\"), v }"; }

# COMMAND...: runs it, and sets `cpu` and `wall` in seconds.
measure() {
  local TIMEFORMAT='%3U %3S %3R' user system
  rm -f out ./*.log ./*.jsonl ./*.txt
  { time "$@" </dev/null >/dev/null 2>summary; } 2>took || { cat summary >&2 && exit 1; }
  read -r user system wall <took
  # shellcheck disable=SC2034 # read as ${!clock}
  cpu="($user + $system)"
}

# SETTING COMMAND...
in_setting() {
  local setting=$1 wrapper=()
  shift
  [[ $setting != *denied ]] || wrapper=(./without_perf)
  if [[ $setting == busy* ]]; then
    sh -c 'while :; do :; done' &
    busy=$!
  fi
  measure "${wrapper[@]}" "$@"
  [ -z "$busy" ] || kill "$busy"
  busy=''
}

# SETTING COMMAND
profile() { in_setting "$1" "$syscost" profile -o profile.json -- bash -c "$2"; }

# NAME COMMAND JUDGE. The judge is given strace's count. strace is several times faster on one core,
# and the commands do not depend on the number of cores.
against_strace() {
  is_wanted "$1" || return 0
  local cells=() added=0 free truth
  measure bash -c "$2" && measure bash -c "$2" && free=$wall
  measure taskset -c "$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)" \
    strace -c -f -o counted bash -c "$2"
  truth=$(awk '$NF == "total" { print $4; exit }' counted)
  for setting in "${SETTINGS[@]}"; do
    profile "$setting" "$2"
    cells+=("$("$3" "$truth")")
    added=$(awk "BEGIN { print ($wall - $free > $added ? $wall - $free : $added) }")
  done
  row "$1" "$truth" "${cells[@]}" "$(judged '%.1f s' "$added" 0 4.5)"
}

error_of_count() { judged %+.1f%% "100 * $(saved '[.calls[].count] | add') / $1 - 100" -5 5; }

range_of_count() {
  # strace leaves out the calls that never return.
  saved "([.calls[] | select(.name | test(\"^exit\")).count] | add // 0) as \$exits
    | (.count_range // [.traced_calls, .traced_calls] | map(values - \$exits)) as [\$low, \$high]
    | (if \$high then \"\(\$low) to \(\$high)\" else \"at least \(\$low)\" end)
    | if \$low <= $1 and (\$high // infinite) >= $1 then . else \"**\(.)**\" end"
}

GIT='git -C project status'
TAR='tar cf out /usr/include'
FIND='find /usr/lib /usr/share'
SMALL_MAKE='rm -rf built; make -s -C project BUILD="$PWD/built" "$PWD"/built/src/core/{batch,copy,stats,timer}.o'

make_project() {
  [ ! -d project ] || return 0
  mkdir project && cp -R "$bench"/{Makefile,src,tests,runtimes} project
  sleep 1 # Git reads again any file that is as new as its index.
  git -C project init -q && git -C project add .
}

counts() {
  needs strace git make tar python3
  make_project
  printf '#!/bin/sh\nexec python3 "$@"\n' >python && chmod +x python
  heading command strace "${SETTINGS[@]}" 'most time added'
  against_strace '`git status`' "$GIT" error_of_count
  against_strace '`tar` of the C headers' "$TAR" error_of_count
  against_strace 'a small `make`' "$SMALL_MAKE" error_of_count
  against_strace 'a Python import through a wrapper' './python -c "import asyncio, json"' error_of_count
}

ranges() {
  needs strace perl
  heading command strace "${SETTINGS[@]}" 'most time added'
  against_strace '`find`' "$FIND" range_of_count
  against_strace 'a Perl loop of `lseek`' "perl -e 'sysseek STDIN, 0, 0 for 1 .. 400000'" range_of_count
  against_strace 'a shell loop of programs' 'for i in $(seq 2000); do basename /$i; done' range_of_count
  against_strace 'writes, then lookups' \
    "perl -e 'syswrite STDOUT, 1 for 1 .. 170000; -e q(/etc/none) for 1 .. 200000'" range_of_count
}

# NAME COMMAND
agreement() {
  is_wanted "$1" || return 0
  local same verdict
  for round in {0..9}; do
    profile "${SETTINGS[round % 4]}" "$2"
    saved '[.findings[].id] | join(", ")'
  done | sort | uniq -c | sort -rn >tally
  read -r same verdict <tally
  row "$1" "$verdict" "$(judged '%d of 10' "$same" 9 10)"
}

verdicts() {
  needs git make tar
  make_project
  heading command verdict runs
  agreement '`git status`' "$GIT"
  agreement 'a small `make`' "$SMALL_MAKE"
  agreement "\`tar\` of the kernel's headers" 'tar cf out /usr/include/linux'
}

# Each call with a tenth of perf.data's samples, and its share, the largest first.
perf_shares() {
  perf script -F ip,sym 2>/dev/null | awk '
    match($2, /^(__((x64|arm64|se|do)_)?sys_|ksys_)/) { call = substr($2, RLENGTH + 1) }
    $2 ~ /^do_(readv|writev|sendfile|epoll_wait)$/ { call = substr($2, 4) } # their callers jump to them
    !NF && frames { all++; samples[call == "sendfile64" ? "sendfile" : call]++; call = "" }
    { frames = NF }
    END { for (call in samples) if (call && samples[call] >= all / 10) print call, samples[call] / all }' |
    sort -k2 -gr
}

# NAME ARGUMENT..., where the arguments suit both perf record and syscost profile.
against_perf() {
  local name=$1 index=0 watch=() until=() cells top
  shift
  [ "$1" != -p ] || watch=(--seconds 2) until=(-- sleep 2)
  measure perf record -q -g -e cpu-clock "$@" "${until[@]}"
  perf_shares >shares
  for setting in "${SETTINGS[@]}"; do
    in_setting "$setting" "$syscost" profile -o "profile-$((index++)).json" "${watch[@]}" "$@"
  done
  top=$(awk '{ print $1; exit }' shares)
  while read -r call share; do
    cells=()
    for file in profile-?.json; do
      cp "$file" profile.json
      cells+=("$(judged %.2f "$(saved "([.calls[] | select(.name == \"$call\").total_ns] | add // 0) / .cpu_ns") / $share" 0.667 1.5)")
      [ "$call" != "$top" ] || [ "$(saved '.calls[0].name')" = "$top" ] || cells[-1]+=', **not first**'
    done
    row "$name" "\`$call\`" "$(judged %.0f%% "100 * $share" 0 100)" "${cells[@]}"
  done <shares
}

# NAME SERVER LOAD, which are commands that listen on, and send to, $port.
server_against_perf() {
  is_wanted "$1" || return 0
  bash -c "exec $2" >/dev/null 2>&1 &
  server=$!
  until (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do kill -0 "$server" && sleep 0.05; done
  bash -c "exec $3" >/dev/null 2>&1 &
  load=$!
  against_perf "$1" -p "$server"
  kill "$load" "$server"
  wait "$load" "$server" || true
  load='' server=''
}

shares() {
  needs perf nginx wrk redis-server redis-benchmark python3
  heading program call 'perf record' "${SETTINGS[@]/%/ ÷ perf}"
  measure bash -c "$FIND; $TAR" # warms the caches
  ! is_wanted find || against_perf '`find`' -- bash -c "$FIND"
  ! is_wanted tar || against_perf '`tar`' -- bash -c "$TAR"
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  seq 200 >index.html
  echo "daemon off; master_process off; pid $work/pid; events {} http { access_log $work/requests;
    keepalive_requests 1000000; server { listen 127.0.0.1:$port; root $work; } }" >nginx.conf
  server_against_perf nginx "nginx -e stderr -c $work/nginx.conf" "wrk -t1 -c20 -d60 http://127.0.0.1:$port/index.html"
  server_against_perf Redis "redis-server --bind 127.0.0.1 --port $port --save ''" "redis-benchmark -p $port -t get -l -q"
}

# NAME COMMAND CULPRIT [CURED]. Each program gets the next setting. The cured command is the same with
# the word "fixed", unless it is given.
cure() {
  is_wanted "$1" || return 0
  local setting=${SETTINGS[turn++ % 4]} clock=cpu before real named='**no**'
  measure bash -c "${4:-$2 fixed}" # warms the caches
  profile "$setting" "$2"
  ! sed -n '/^  call  /q; p' summary | grep -Eq -m1 "^ +(on |from) [^<]*$3" || named=yes
  [ "$(saved '.findings[0].saves')" != wall ] || clock=wall
  in_setting "$setting" bash -c "$2" && before=${!clock}
  in_setting "$setting" bash -c "${4:-$2 fixed}" && real="($before - ${!clock})"
  row "$1" "$setting" "$(saved .advice)" "$named" "$(judged '%.0f ms' "1000 * $real" 0 1e9)" \
    "$(judged %.2f "$(saved '.findings[0].saves_ns // 0') / 1e9 / $real" 0.5 1.5)"
}

cures() {
  needs c++ go rustc javac node python3
  local turn=0 python
  python="$(python3 -c 'import sys; print(sys.executable)') -S scripts.py" # not a wrapper
  cp "$bench"/savings/* .
  truncate -s 1G readings
  cc -O2 -g -o habits habits.c && c++ -O2 -g -o audit audit.cpp && go build meter.go
  rustc -O -g ledger.rs && javac Checksum.java
  heading program setting finding 'culprit named' 'real saving' 'predicted ÷ real'
  cure 'C++, `std::unitbuf`' './audit 200000' record_login
  cure 'Go, `binary.Read`' './meter 1000000' sumReadings
  cure 'Java, `read()`' 'java Checksum 1000000' readings
  cure 'Node, `writeSync`' 'node orders.mjs 400000' orders.jsonl
  cure 'Rust, `writeln!`' './ledger 200000' print_ledger
  cure 'a Python logger' "$python logger 400000" requests.log
  cure 'Python, `fsync`' "$python journal 2000" journal
  cure 'C, a missing file' './habits paths 600000' find_theme
  cure 'C, `sigsetjmp`' './habits signals 1000000' try_parse
  cure 'C, `mmap`' './habits memory 60000' clear_canvas
  cure '`dd`, 512 B blocks' 'dd if=readings of=out count=100000' out 'dd if=readings of=out bs=32K count=1563'
  cure 'a shell loop of `basename`' 'for i in $(seq 500); do name=$(basename /$i); done' basename 'basename -a $(seq 500)'
}

needs cc jq
cc -D_GNU_SOURCE -I"$bench/src" -o without_perf "$bench/savings/without_perf.c" "$bench/src/system/seccomp.c"
[ $# -gt 0 ] || set -- counts ranges verdicts shares cures
for part; do
  case $part in
    counts | ranges | verdicts | shares | cures) "$part" ;;
    *) echo "savings.sh: there is no part '$part'; try counts, ranges, verdicts, shares or cures" >&2 && exit 2 ;;
  esac
done
