# shellcheck shell=bash
# Builds and runs the driver of tests/determinism with each toolchain, in build/portable/NAME.
source tools/tasks/common.sh

arm_root=$PWD/build/portable/arm64
arm_gcc=$PWD/build/portable/arm64-gcc
arm_libc=/usr/aarch64-linux-gnu

# Unpacks Debian's arm64 libraries without adding that architecture to the system.
unpack_arm_libraries() {
  [[ -d $arm_root ]] && return
  local work=$arm_root.partial deb
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o Dir::State::status=/dev/null
    -o APT::Sandbox::User="$(id -un)")
  rm -rf "$work"
  mkdir -p "$work/lists/partial" "$work/cache"
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" download libyaml-cpp-dev libyaml-cpp0.7)
  for deb in "$work"/*.deb; do dpkg-deb --extract "$deb" "$work/root"; done
  mv "$work/root" "$arm_root"
  rm -r "$work"
}

get_arm_gcc_directory() {
  echo "$arm_gcc"/lib/gcc/*/16.*
}

configure_driver() {
  cmake -S tests/determinism/standalone -B "build/portable/$1" -G Ninja --log-level=WARNING "${@:2}" \
    >/dev/null
}

build_driver() {
  install_packages "${library_packages[@]}"
  case $1 in
    gcc)
      # This is the default build, which usually exists already.
      install_test_packages
      build_target build determinism -DRELIQUARY_TESTS=ON
      return
      ;;
    gcc-O0)
      configure_driver gcc-O0 -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS=-O0
      ;;
    clang)
      # `tools/dev sanitize threads` shares this build.
      install_packages clang-22 libclang-rt-22-dev
      configure_driver clang -DCMAKE_CXX_COMPILER=clang++-22 \
        -DCMAKE_CXX_FLAGS="-O0 -gline-tables-only -fsanitize=thread"
      ;;
    libc++)
      install_packages clang-22 libc++-22-dev libc++abi-22-dev
      configure_driver libc++ -DCMAKE_CXX_COMPILER=clang++-22 -DLIBCXX=ON \
        -DCMAKE_CXX_FLAGS="-O2 -DNDEBUG -stdlib=libc++"
      ;;
    aarch64)
      install_packages clang-22 binutils-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
      unpack_arm_libraries
      # Debian's g++ for this target is too old, so clang compiles against GCC 16's library.
      install_conda_packages "$arm_gcc" {libstdcxx,libgcc}-devel_linux-aarch64=16
      # Boost is header-only here, so the host's copy is used.
      configure_driver aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_COMPILER_TARGET=aarch64-linux-gnu \
        -DCMAKE_CXX_FLAGS="-O0 --gcc-install-dir=$(get_arm_gcc_directory) -idirafter $arm_libc/include" \
        -DCMAKE_EXE_LINKER_FLAGS="-B$arm_libc/lib -L$arm_libc/lib" \
        -DCMAKE_PREFIX_PATH="$arm_root/usr;/usr/lib/$(g++ -print-multiarch)/cmake"
      ;;
    *)
      echo "error: unknown build $1; expected one of gcc, gcc-O0, clang, libc++, aarch64" >&2
      exit 2
      ;;
  esac
  cmake --build "build/portable/$1" --parallel "$(nproc)" >&2
}

# run_driver NAME ARGUMENT...
run_driver() {
  case $1 in
    gcc) build/bin/determinism "${@:2}" ;;
    aarch64)
      qemu-aarch64 -L $arm_libc -E LD_LIBRARY_PATH="$(get_arm_gcc_directory)" \
        build/portable/aarch64/determinism "${@:2}"
      ;;
    *) "build/portable/$1/determinism" "${@:2}" ;;
  esac
}
