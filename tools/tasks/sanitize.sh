# shellcheck shell=bash
# task: sanitize [threads | address [CTEST_OPTION…]]   the tests under TSan, and ASan with UBSan
source tools/tasks/toolchains/address.sh
source tools/tasks/toolchains/driver.sh

sanitize_threads() {
  install_packages llvm-22
  build_driver clang
  run_driver clang threads
  echo "ThreadSanitizer found no data race in the loader, in readers or in copies"
}

sanitize_address() {
  build_sanitized all
  ctest --test-dir build/sanitize --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
}

case ${1:-both} in
  both)
    sanitize_threads
    sanitize_address "${@:2}"
    ;;
  threads | address) "sanitize_$1" "${@:2}" ;;
  *)
    echo "usage: tools/dev sanitize [threads | address [CTEST_OPTION...]]" >&2
    exit 2
    ;;
esac
