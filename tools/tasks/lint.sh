# shellcheck shell=bash
# task: lint                  formatting, linters, warnings as errors, and a non-unity check
source tools/tasks/toolchains/entt.sh
export RELIQUARY_WERROR=ON

install_test_packages
install_packages clang-format-22 clang-tidy-22 shellcheck flake8 mypy

list_files() {
  git ls-files --cached --others --exclude-standard -z "$@"
}

list_files '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-22 --dry-run -Werror
list_files '*.sh' tools/dev .ci/run | xargs -0 shellcheck
list_files '*.py' | xargs -0 /usr/bin/flake8 --max-line-length 100
list_files '*.py' | xargs -0 /usr/bin/mypy --strict --cache-dir build/mypy

build_benchmarks -DRELIQUARY_TESTS=ON
build_target build all

# The unity build hides a missing include. Parsing each file is enough to find it.
cmake --preset default -B build/no-unity --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
  -DRELIQUARY_UNITY=OFF -DRELIQUARY_TESTS=OFF -DRELIQUARY_ASSERTIONS=ON >/dev/null
python3 tools/tasks/check_syntax.py build/no-unity/compile_commands.json

# The example game is a separate project, so it is not in compile_commands.json.
mkdir -p build/lint
printf '#include "%s"\n' "$PWD"/tools/game/*.cpp >build/lint/game.cpp
clang-tidy-22 --quiet build/lint/game.cpp -- -std=c++23 -Iapi/include -Iruntime/include \
  -Ibuild/api/include -Ibuild/runtime/include \
  -isystem /usr/include/SDL2 -DGAME_FONTS='""'
run-clang-tidy-22 -quiet -p build -j "$(nproc)" -extra-arg=-Wno-everything
