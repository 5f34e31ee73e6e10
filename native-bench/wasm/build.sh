#!/bin/sh
# Compiles the core to WebAssembly: build.sh OUTPUT. Needs Emscripten; Debian 12's (3.1.6) gives
# the committed file byte for byte.
set -eu

output=$(realpath "${1:?usage: build.sh OUTPUT}")
cd "$(dirname "$0")/.."

# The calibration loops are left out: they need a far finer clock than a page has.
emcc -std=c11 -O2 -Wall -Wextra -Werror -Isrc --no-entry \
    -sSTANDALONE_WASM -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
    -sINITIAL_MEMORY=17MB -sTOTAL_STACK=64KB \
    wasm/lab.c src/core/timer.c src/core/batch.c src/core/stats.c src/core/copy.c -o "$output"
chmod a-x "$output"
