#!/bin/sh
# Holds the calls a line of `syscost run --runtimes` against strace -c, on the same programs.
# Usage: runtimes.sh SYSCOST. It needs strace, jq and the seven toolchains.
set -eu
sources=$(cd "$(dirname "$0")/runtimes" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" --quick --runtimes -o "$work/run.json" >/dev/null
cd "$work"
cc -O2 -o c "$sources/print.c"
c++ -O2 -o cpp "$sources/print.cpp"
rustc -O -o rust "$sources/print.rs"
go build -o go "$sources/print.go"
javac -d . "$sources/Print.java"

# Prints the write calls, then all calls, for $3 lines of language $1 in way $2.
traced() {
  case $1 in
  java) set -- "$3" java -cp . Print "$2" ;;
  node) set -- "$3" node "$sources/print.cjs" "$2" ;;
  python) set -- "$3" "$(python3 -c 'import sys; print(sys.executable)')" -ISB "$sources/print.py" "$2" ;;
  *) set -- "$3" "./$1" "$2" ;;
  esac
  echo "$1" >request
  shift
  strace -fc -U name,calls -o counts "$@" "$(printf '%39s' line)" <request >lines 2>/dev/null
  awk '$1 ~ /^writev?$/ { writes += $2 } $1 == "total" { print writes, $2 }' counts
}

echo '| language | way | ns a line | calls a line | strace: writes | apart | strace: all calls |'
echo '| --- | --- | --: | --: | --: | --: | --: |'
jq -r '.runtimes | to_entries[] | .key as $id | .value | del(.version) | to_entries[] |
  "\($id) \(.key) \(.value.ns) \(.value.calls) \(500 / .value.calls + 20000 | floor)"' run.json |
  while read -r id way ns calls lines; do
    echo "$(traced "$id" "$way" 0) $(traced "$id" "$way" "$lines")" |
      awk -v row="$id | $way | $ns" -v calls="$calls" -v lines="$lines" '{
        writes = ($3 - $1) / lines
        printf "| %s | %.4g | %.4g | %+.1f%% | %.4g |\n", row, calls, writes,
          100 * (calls / writes - 1), ($4 - $2) / lines }'
  done
jq -r '"\nThe quick run and the languages took \(.run.duration_s) s.",
  (.skipped | to_entries[] | select(.key | startswith("runtime_")) | "\(.key): \(.value)")' run.json
