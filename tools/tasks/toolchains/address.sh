# shellcheck shell=bash
# The one build under AddressSanitizer and UBSan, which serves both the tests and the fuzzers.
source tools/tasks/common.sh

export UBSAN_OPTIONS=print_stacktrace=1
export ASAN_SYMBOLIZER_PATH=/usr/bin/llvm-symbolizer-22

# build_sanitized TARGET
build_sanitized() {
  local flags="-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all"
  local cxx_flags="$flags -D_GLIBCXX_ASSERTIONS"
  install_test_packages
  install_packages clang-22 libclang-rt-22-dev llvm-22
  # A game could not link this library, so it gets no package.
  build_target build/sanitize "$1" -DCMAKE_BUILD_TYPE=None -DRELIQUARY_FUZZ=ON -DRELIQUARY_INSTALL=OFF \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_C_FLAGS="$flags" \
    -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_FLAGS="$cxx_flags"
}
