# shellcheck shell=bash
# task: bench [PREFIX] [--seed N] [--json]   benchmarks the library against other designs
source tools/tasks/toolchains/entt.sh

build_benchmarks -DRELIQUARY_TESTS=OFF -DRELIQUARY_ASSERTIONS=OFF
exec build/bin/reliquary_bench "$@"
