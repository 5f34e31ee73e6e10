#!/bin/sh
# Becomes a guest with no disk or network, whose console is standard output. Exits with 124 or 137
# if it had to be stopped. Both guests.sh and the trace recorder boot through this.
#
#   boot.sh ARCH ACCELERATOR CPU KERNEL INITRAMFS COMMAND-LINE SECONDS [QEMU-OPTION...]
set -eu

arch=$1 accelerator=$2 cpu=$3 kernel=$4 initramfs=$5 command_line=$6 seconds=$7
shift 7
case $arch in
  # On a busy host the kernel's check of its timer fails, and it panics.
  x86_64) board=pc console=ttyS0 command_line="no_timer_check $command_line" ;;
  *) board=virt,gic-version=max console=ttyAMA0 ;;
esac

exec timeout -k 5 "$seconds" "qemu-system-$arch" -machine "$board" -accel "$accelerator" -cpu "$cpu" \
  -nodefaults -no-user-config -nic none -display none -serial stdio -no-reboot \
  -kernel "$kernel" -initrd "$initramfs" \
  -append "console=$console loglevel=1 panic=-1 $command_line" "$@" </dev/null
