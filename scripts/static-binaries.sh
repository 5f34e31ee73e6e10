#!/bin/sh
# Builds the static binaries that the site offers into DIR, for `BINARIES_DIR=DIR npm run build`.
# On x86-64 Debian or Ubuntu it needs gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
set -eu

out=${1:?Usage: $0 DIR}
objects=$(mktemp -d)
trap 'rm -rf "$objects"' EXIT
mkdir -p "$out"

for arch in x86_64 aarch64; do
  make -s -j"$(nproc)" -C "$(dirname "$0")/../native-bench" \
    CC="$arch-linux-gnu-gcc" STATIC=1 LDFLAGS=-s BUILD="$objects/$arch"
  cp "$objects/$arch/syscost" "$out/syscost-$arch"
done
