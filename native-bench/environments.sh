#!/bin/sh
# Times the same calls on one core: plain, in a container, under strace and under gVisor. Saves a
# result for each in FOLDER, and prints a Markdown table. SYSCOST is a static build. Needs no root.
set -eu

syscost=$(realpath "${1:?Usage: environments.sh SYSCOST FOLDER}")
folder=${2:?Usage: environments.sh SYSCOST FOLDER}
for tool in podman runc strace runsc taskset; do
  command -v $tool >/dev/null || { echo "environments.sh: $tool is missing: install it" >&2 && exit 1; }
done

root=$(mktemp -d)
trap 'podman unshare rm -rf "$root" 2>/dev/null || rm -rf "$root"' EXIT
trap 'exit 130' INT TERM
mkdir -p "$folder" "$root/tmp"
cp "$syscost" "$root/syscost"
core=$(sed -n 's/^Cpus_allowed_list:.*[^0-9]\([0-9]*\)$/\1/p' /proc/self/status)

# The first value of a key after a given line of a result.
field() { sed -n "/\"$2\": /,\$ s/.*\"$3\": \([^,} ]*\).*/\1/p" "$folder/$1.json" | head -n 1; }
version() { "$1" --version | sed -n '1s/.*version //p'; }

# The tracer and gVisor share the core, so that their own work counts and no other core must wake.
measure() {
  name=$1 under=$2
  shift 2
  echo "Under $under" >&2
  taskset -c "$core" "$@" run --quick --only stat,page_fault,function_call --until-quiet 10 \
    --under "$under" ${id:+--machine-id "$id"} -o - | cat >"$folder/$name.json"
  [ -s "$folder/$name.json" ] || { echo "environments.sh: no result under $under" >&2 && exit 1; }
  echo "| $under | $(field "$name" getppid_libc ns) | $(field "$name" stat ns) |" \
    "$(field "$name" page_fault ns) | $(field "$name" function_call ns) |" \
    "$(field "$name" quality disturbed) |" >>"$root/table"
}

id=''
platform=$(runsc flags 2>&1 | sed -n 's/.*which platform to use.*(default "\(.*\)").*/\1/p')
measure plain nothing "$syscost"
id=$(field plain machine id | tr -d '"')
measure container "Podman $(version podman) and runc $(version runc), default seccomp profile" \
  podman --runtime runc run --rm --network=none --rootfs "$root" /syscost
measure strace "strace $(version strace)" strace -f -o /dev/null "$syscost"
measure gvisor "runsc $(version runsc), $platform platform" \
  runsc --rootless --network=none 'do' "$syscost"

echo '| under | getppid, ns | stat | a page fault | a function call | disturbed |'
echo '| --- | ---: | ---: | ---: | ---: | --- |'
cat "$root/table"
echo "To keep them: npm run -s results -- add $folder/*.json" >&2
