#!/bin/sh
# Prints a guest's whole file system as a cpio "newc" archive, so that cpio itself is not needed.
#
#   pack.sh INIT PROGRAM
set -eu

entry() {
  size=$(wc -c <"$2")
  printf '070701%08X%08X%08X%08X%08X%08X%08X%08X%08X%08X%08X%08X%08X%s\0' \
    0 $((0100755)) 0 0 1 0 $((size)) 0 0 0 0 $((${#1} + 1)) 0 "$1"
  pad $((110 + ${#1} + 1))
  cat "$2"
  pad $((size))
}
pad() { head -c $(((4 - $1 % 4) % 4)) /dev/zero; }

entry init "$1"
entry program "$2"
entry 'TRAILER!!!' /dev/null
