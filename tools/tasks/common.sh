# shellcheck shell=bash
# Shared by all tasks, which run in the project root.
set -euo pipefail

library_packages=(ninja-build libyaml-cpp-dev libboost-dev libutfcpp-dev libxxhash-dev
  libmsgpack-cxx-dev)
program_packages=("${library_packages[@]}" libcli11-dev nlohmann-json3-dev libedit-dev)

run_as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs the missing Debian packages. If none is missing, it needs neither root nor the network.
install_packages() {
  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} > 0)); then
    echo "Installing ${missing[*]}" >&2
    run_as_root apt-get update -qq >&2
    run_as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
  fi
}

# Each suite lists its packages in its packages.txt.
install_test_packages() {
  local suite_packages
  mapfile -t suite_packages < <(cat tests/packages.txt tests/*/packages.txt tests/*/*/packages.txt)
  install_packages "${program_packages[@]}" "${suite_packages[@]}"
  if [[ tools/vscode/package-lock.json -nt tools/vscode/node_modules/.package-lock.json ]]; then
    npm ci --prefix tools/vscode --engine-strict --ignore-scripts --no-audit --no-fund >&2
  fi
}

# install_conda_packages DIRECTORY PACKAGE...: does nothing if DIRECTORY is already an environment.
install_conda_packages() {
  [[ -d $1/conda-meta ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "error: this task gets ${*:2} from conda-forge, so it needs micromamba" >&2
    return 1
  fi
  echo "Installing ${*:2} into $1" >&2
  if ! micromamba create -y -q -p "$(realpath -m "$1")" --override-channels -c conda-forge \
    --no-deps "${@:2}" >&2; then
    rm -rf "$1"
    return 1
  fi
}

# build_target DIRECTORY TARGET [CMAKE_OPTION...]: logs to standard error only.
build_target() {
  local directory=$1 target=$2
  shift 2
  cmake --preset default -B "$directory" --log-level=WARNING "$@" >/dev/null
  cmake --build "$directory" --target "$target" --parallel "$(nproc)" >&2
}

build_program() {
  install_packages "${program_packages[@]}"
  build_target build reliquary_program -DRELIQUARY_TESTS=OFF
}
