# shellcheck shell=bash
# task: fuzz SECONDS [TARGET…]   libFuzzer under ASan and UBSan, for SECONDS in total
source tools/tasks/toolchains/address.sh

all_targets=(yaml nyan formula manifests scenarios saves commands lsp c)
exit_with_usage() {
  echo "usage: tools/dev fuzz SECONDS [TARGET...], with targets from: ${all_targets[*]}" >&2
  exit 2
}
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || exit_with_usage
targets=("${@:2}")
if ((${#targets[@]} == 0)); then targets=("${all_targets[@]}"); fi
for target in "${targets[@]}"; do
  [[ " ${all_targets[*]} " == *" $target "* ]] || exit_with_usage
done
# To libFuzzer, 0 seconds means no time limit.
seconds=$(($1 < ${#targets[@]} ? 1 : $1 / ${#targets[@]}))

build_sanitized fuzzer
status=0
TIMEFORMAT='%0U+%0S s of CPU in %0R s'
for target in "${targets[@]}"; do
  directory=build/fuzz/$target
  mkdir -p "$directory/corpus"
  if cpu_time=$({ time build/sanitize/bin/fuzzer --target="$target" --seeds="$directory/corpus" \
    -max_total_time="$seconds" -timeout="${FUZZ_TIMEOUT:-20}" -rss_limit_mb=2048 \
    -malloc_limit_mb=512 -max_len=16384 -print_final_stats=1 -artifact_prefix="$directory/" \
    "$directory/corpus" &>"$directory/log"; } 2>&1); then
    echo "$target: $(sed -n 's/^stat::number_of_executed_units: *//p' "$directory/log") runs, $cpu_time"
  else
    tail -n 60 "$directory/log" >&2
    echo "$target: FAILED after $cpu_time; once it is fixed, keep the input in tests/fuzz/inputs/$target"
    status=1
  fi
done
exit $status
