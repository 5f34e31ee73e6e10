#!/bin/sh
# Measures the price of mitigations with no reboot: boots a kernel twice under QEMU, with no disk
# or network and syscost as its only program, once by default and once with mitigations=off.
set -eu

usage() {
  cat <<'END'
Usage: guests.sh --kernel FILE --out DIR [--full] [--timeout SECONDS] [--emulate]

  --kernel FILE      the kernel image to boot, such as /boot/vmlinuz-$(uname -r)
  --out DIR          where to write the two results
  --full             run every probe, not just the quick ones
  --timeout SECONDS  stop a guest that takes longer (default 300)
  --emulate          use software emulation, to try this path without KVM; the
                     timings mean nothing, and the gallery refuses them
END
}

complain() { printf 'guests.sh: %s\n' "$1" >&2; }
fail() { complain "$1"; exit 1; }
misuse() { complain "$1"; usage >&2; exit 2; }

# Options

kernel='' out='' mode=--quick seconds=300 emulate=''
while [ $# -gt 0 ]; do
  case $1 in
    --kernel=* | --out=* | --timeout=*) option=${1%%=*} value=${1#*=} ;;
    --kernel | --out | --timeout)
      [ $# -gt 1 ] || misuse "$1 needs a value"
      option=$1 value=$2
      shift
      ;;
    *) option=$1 ;;
  esac
  shift
  case $option in
    --kernel) kernel=$value ;;
    --out) out=$value ;;
    --timeout) seconds=$value ;;
    --full) mode='' ;;
    --emulate) emulate=--emulated ;;
    -h | --help) usage; exit 0 ;;
    *) misuse "unknown option $option" ;;
  esac
done
[ -n "$kernel" ] || misuse '--kernel is missing'
[ -n "$out" ] || misuse '--out is missing'
case $seconds in '' | 0* | *[!0-9]*) misuse '--timeout takes a whole number of seconds' ;; esac
case $out in /*) ;; *) out=./$out ;; esac

arch=$(uname -m)
case $arch in
  # Haswell needs page-table isolation, so an emulated pair has something to differ in.
  x86_64) real_cpu=host,migratable=no emulated_cpu=Haswell ;;
  aarch64) real_cpu=host emulated_cpu=neoverse-n1 ;;
  *) fail "guests run on x86-64 and arm64, not on $arch" ;;
esac
qemu=qemu-system-$arch
compiler=${CC:-cc}
here=$(dirname -- "$(readlink -f -- "$0")")

# Everything that is needed is checked first, and all that is missing is said at once.

ready=yes
missing() { complain "$1"; ready=no; }
have() { command -v "$1" >/dev/null; }

have "$qemu" || missing "QEMU is missing: install the package that has $qemu"
for tool in make timeout "${compiler%% *}"; do
  have "$tool" || missing "$tool is missing: install it"
done
if [ ! -f "$kernel" ]; then
  missing "there is no kernel image at $kernel"
elif [ ! -r "$kernel" ]; then
  missing "the kernel $kernel is not readable: have root make you a copy, and give that"
fi
if [ -z "$emulate" ]; then
  if [ "$arch" = x86_64 ] && ! grep -Eq '^flags.* (vmx|svm)( |$)' /proc/cpuinfo; then
    missing "this CPU shows no vmx or svm flag, which KVM needs: turn on virtualization in the firmware,
  or nested virtualization if this is a guest (--emulate tries the path without, but measures nothing)"
  elif [ ! -e /dev/kvm ]; then
    missing '/dev/kvm is missing: load the KVM module, or give this container the device'
  elif [ ! -r /dev/kvm ] || [ ! -w /dev/kvm ]; then
    missing 'you have no access to /dev/kvm: join its group (usually kvm) and log in again'
  fi
fi
[ $ready = yes ] || exit 1
{ mkdir -p "$out" 2>/dev/null && [ -w "$out" ]; } || fail "cannot write to $out"

work=$(mktemp -d) guest='' draft=''
clean_up() {
  if [ -n "$guest" ] && kill "$guest" 2>/dev/null; then wait "$guest" 2>/dev/null || :; fi
  rm -rf "$work" ${draft:+"$draft"}
}
trap clean_up EXIT
trap 'exit 130' INT
trap 'exit 143' HUP TERM

# The guest's whole file system

build_initramfs() {
  # shellcheck disable=SC2086 # CC may hold arguments
  if ! { make -s -j2 -C "$here" BUILD="$work" STATIC=1 &&
    $compiler -O2 -D_GNU_SOURCE -static -o "$work/init" "$here/guest/init.c"; } >"$work/log" 2>&1; then
    cat "$work/log" >&2
    fail 'the static build failed: it needs a static libc (glibc-static, or CC=musl-gcc)'
  fi
  sh "$here/guest/pack.sh" "$work/init" "$work/syscost" >"$work/initramfs"
}

# Real guests keep one id, so that the gallery counts them as one machine however often they run.
guest_id() {
  file=${XDG_STATE_HOME:-${HOME:-/nonexistent}/.local/state}/syscost/guest-id
  if [ -z "$emulate" ] && grep -sExm1 '[0-9a-f]{16}' "$file"; then return; fi
  fresh=$(od -An -N8 -tx1 /dev/urandom | tr -d ' \n')
  if [ -z "$emulate" ] && [ -d "${XDG_STATE_HOME:-${HOME:-}}" ]; then
    { mkdir -p "${file%/*}" && echo "$fresh" >"$file"; } 2>/dev/null || :
  fi
  echo "$fresh"
}

# Booting

give_up() {
  { tr -d '\r' <"$work/console"; grep -v ': warning: ' "$work/log"; } | tail -n 15 >&2
  fail "$1"
}

boot() {
  side=$1 switch=$2 status=0
  echo "Booting with ${switch:-the default mitigations}..." >&2
  if [ -n "$emulate" ]; then set -- tcg "$emulated_cpu"; else set -- kvm "$real_cpu"; fi
  # In the background, so that a signal reaches this shell at once.
  sh "$here/guest/boot.sh" "$arch" "$1" "$2" "$kernel" "$work/initramfs" \
    "$switch -- run $mode --guest $emulate --machine-id $id -o /result.json" "$seconds" \
    -smp 2 -m 768 >"$work/console" 2>"$work/log" &
  guest=$!
  wait "$guest" || status=$?
  guest=''
  case $status in
    0) ;;
    124 | 137) give_up "the guest had not finished after $seconds s and was stopped: check the kernel, or raise --timeout" ;;
    *) give_up "QEMU could not boot $kernel: is it a kernel image for $arch?" ;;
  esac
  grep -aq '^RESULT ENDS' "$work/console" ||
    give_up 'the guest gave no result: its kernel needs initramfs, devtmpfs and a serial console built in'
  tr -d '\r' <"$work/console" | sed '1,/^RESULT BEGINS$/d; /^RESULT ENDS$/,$d' >"$work/$side.json"
  keep "$side"
}

# A result appears whole, and never in place of an earlier one.
keep() {
  result=${out%/}/guest-$stamp-$1.json
  [ ! -e "$result" ] || result=${result%.json}-$$.json
  draft=$result.part
  { cp "$work/$1.json" "$draft" && mv "$draft" "$result"; } || fail "cannot write $result"
  draft=''
  printf '%s\n' "$result"
  if grep -q '"disturbed": true' "$result" && [ -z "$emulate" ]; then
    complain 'that run was disturbed, so it will not pair: try again when this machine is idle'
  fi
}

reported() { sed -n '/"vulnerabilities"/,/}/p' "$work/$1.json"; }

build_initramfs
id=$(guest_id) stamp=$(date -u +%Y%m%d-%H%M%S)
boot default ''
boot off mitigations=off

if [ "$(reported default)" = "$(reported off)" ]; then
  complain 'both guests report the same mitigations, so they do not pair: this kernel has nothing to switch off on this CPU'
elif [ -n "$emulate" ]; then
  echo 'Both guests ran. They were emulated: the timings mean nothing, and the gallery refuses them.' >&2
else
  echo 'Submit both files, and the site pairs them.' >&2
fi
