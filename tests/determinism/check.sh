#!/usr/bin/env bash
# check.sh pinned|lockstep|threads DRIVER
set -euo pipefail
driver=$2
pins=$(dirname "$0")/pinned.txt
temp_directory=$(mktemp -d)
trap 'rm -r "$temp_directory"' EXIT

check_pinned() {
  if ! "$driver" pinned saves="$temp_directory" threads=4 order=reverse | diff "$pins" -; then
    echo "If the rules or the generators changed on purpose, run tools/dev pin" >&2
    return 1
  fi
  "$driver" resumed saves="$temp_directory" | diff <(grep resumed "$pins") -
}

# Each peer's output is the other's input.
run_match() {
  # shellcheck disable=SC2094
  "$driver" peer side=0 <"$temp_directory/pipe" | "$driver" peer side=1 "$@" >"$temp_directory/pipe"
}

check_lockstep() {
  mkfifo "$temp_directory/pipe"
  run_match
  if run_match desync_turn=40 2>"$temp_directory/log"; then return 1; fi
  grep "desynchronized after turn 40$" "$temp_directory/log"
}

check_threads() {
  "$driver" threads
}

"check_$1"
