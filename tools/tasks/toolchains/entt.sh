# shellcheck shell=bash
# Builds the benchmarks, which compare with EnTT.
source tools/tasks/common.sh

# build_benchmarks [CMAKE_OPTION...]
build_benchmarks() {
  local entt=${ENTT_INCLUDE:-build/entt/include}
  if [[ -z ${ENTT_INCLUDE:-} ]]; then install_conda_packages build/entt entt=3.16 || true; fi
  if [[ ! -f $entt/entt/entity/registry.hpp ]]; then
    echo "error: the benchmarks need EnTT 3.16, and $entt has no entt/entity/registry.hpp." \
      "ENTT_INCLUDE names the directory that holds your own entt/." >&2
    exit 1
  fi

  install_packages "${program_packages[@]}"
  build_target build reliquary_bench -DRELIQUARY_BENCH=ON \
    -DRELIQUARY_ENTT_INCLUDE="$(realpath "$entt")" "$@"
}
