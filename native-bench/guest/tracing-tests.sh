#!/bin/sh
# Runs the tests of `syscost profile` on arm64, in an emulated guest with Debian's kernel. qemu-user
# has no ptrace, so only a whole guest runs the tracer's code for that architecture. It needs
# Debian, qemu-system-arm, gcc-aarch64-linux-gnu and cpio.
#
#   tracing-tests.sh [PATTERN OF TESTS' NAMES]
set -eu
cd "$(dirname "$0")/.."

# By default it runs the tests that depend on the architecture: attaching, and making calls again.
TRACING='^(no_call|nor_|a_call_that|a_handled|a_program_|attaching|a_stop_at|under_the|a_stopped)'

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cache=${CACHE:-$work}
mkdir -p "$cache/lists" "$work/root/bin" "$work/root/proc" "$work/root/dev" "$work/root/tmp"

# The package list is our own, so the system's is left alone.
arm64() {
  tool=$1
  shift
  (cd "$cache" && "$tool" -qq -o Dir::State::Lists="$cache/lists" -o Dir::State::Status=/dev/null \
    -o Dir::Cache="$cache" -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
    -o APT::Sandbox::User=root "$@")
}
unpack() { dpkg-deb --fsys-tarfile "$cache/$1"*.deb | tar -xO --wildcards "$2"; }
if [ ! -s "$cache/kernel" ]; then
  arm64 apt-get update
  image=$(arm64 apt-cache depends linux-image-cloud-arm64 | sed -n 's/.*Depends: //p')
  arm64 apt-get download busybox-static "$image"
  unpack linux-image '*/vmlinuz*' >"$cache/kernel"
fi

make -s -j"$(nproc)" BUILD="$cache/build" CC=aarch64-linux-gnu-gcc STATIC=1 "$cache/build/syscost-tests"
cp "$cache/build/syscost-tests" "$work/root/bin"
unpack busybox-static '*/bin/busybox' >"$work/root/bin/busybox"
cat >"$work/root/init" <<END
#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc && mount -t devtmpfs dev /dev && mount -t tmpfs tmp /tmp
export SLOW_GUEST=1
verdict='ALL PASSED'
for test in $(sed -n 's/^TEST(\([a-z0-9_]*\).*/\1/p' tests/profile_test.c | grep -E "${1:-$TRACING}" | xargs); do
  time -f "%e s \$test" syscost-tests \$test >/log || grep -q ' 0 failed' /log || { cat /log; verdict=FAILED; }
done
echo \$verdict
reboot -f
END
chmod +x "$work/root/init" "$work/root/bin/busybox"
(cd "$work/root" && find . | cpio --quiet -o -H newc -R 0:0) >"$work/initramfs"

guest/boot.sh aarch64 tcg neoverse-n1 "$cache/kernel" "$work/initramfs" mitigations=off \
  "${SECONDS_ALLOWED:-600}" -m 512 | tee "$work/log"
grep -q 'ALL PASSED' "$work/log"
