#!/usr/bin/env bash
# check.sh installed|fetched|deb BUILD_DIRECTORY: builds the games of docs/embedding.md as users would.
set -euo pipefail
top=$PWD
build=$2
work=$build/tests/package/$1
export CMAKE_GENERATOR=Ninja

# Only what was fetched is kept between runs, since it takes long to build.
mkdir -p "$work"
find "$work" -mindepth 1 -maxdepth 1 ! -name 'cache*' -exec rm -r {} +
cd "$work"
mkdir game c_game
awk -v out=. -f "$top/tests/package/guide.awk" "$top/docs/embedding.md"
cp -r "$top/mods" .

# build_game SOURCE DIRECTORY [CMAKE_OPTION...]
build_game() {
  cmake -S "$1" -B "$2" --log-level=WARNING -Wno-unused-cli "${@:3}"
  cmake --build "$2" --parallel "$(nproc)"
}

# check_output DIRECTORY GAME
check_output() {
  "$1/$2" | diff "$2/expected.txt" -
}

# Both games find the package below a prefix, although it was moved there.
use_package() {
  mv "$1" moved
  for game in game c_game; do
    build_game $game $game/build -DCMAKE_PREFIX_PATH="$work/moved" \
      -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
      -DCMAKE_{C,CXX}_FLAGS="-Wall -Wextra -Wpedantic"
    check_output $game/build $game
  done
}

check_installed() {
  cmake --install "$build" --prefix prefix >/dev/null
  use_package prefix
  test -f moved/include/reliquary/builtin.hpp
  moved/bin/reliquary check moved/share/reliquary/mods
  mkdir components
  cat >components/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 4.4)
project(components CXX)
find_package(reliquary REQUIRED OPTIONAL_COMPONENTS unknown)
find_package(reliquary QUIET COMPONENTS unknown)
if(reliquary_FOUND)
  message(FATAL_ERROR "an unknown component was accepted")
endif()
END
  cmake -S components -B components/build --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/moved"
  # Headers name nothing but each other and the standard library, whose headers have no directory.
  if grep -rE '#include *("|<\w[^>]*/|<[^>]*\.hpp)' moved/include | grep -v '<reliquary/'; then
    return 1
  fi
}

# Commits what the library is built from, as it is now, and prints the commit.
create_snapshot() {
  local git=(git --git-dir="$work/cache.git" --work-tree="$top" -c user.name=test -c user.email=test
    -c commit.gpgsign=false)
  git init -q --bare cache.git
  "${git[@]}" add "$top"/{CMakeLists.txt,api,runtime,mods,tools/cmake}
  "${git[@]}" commit -q --allow-empty -m snapshot
  "${git[@]}" rev-parse HEAD
}

# The snapshot lacks the tools and the tests, so it builds only if a subproject leaves them out.
check_fetched() {
  local commit
  commit=$(create_snapshot)
  local options=(-DRELIQUARY_URL="file://$work/cache.git" -DRELIQUARY_COMMIT="$commit"
    -DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=NEVER)
  rm -f cache_{static,shared}/CMakeCache.txt
  build_game c_game cache_static "${options[@]}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  check_output cache_static c_game
  grep -qx 'CMAKE_BUILD_TYPE:STRING=' cache_static/CMakeCache.txt
  grep -qE '"command": "[^ ]+( +-I[^ ]+)+ +-o [^ ]+ -c [^ ]+/main.c"' \
    cache_static/compile_commands.json

  # Its objects differ from the static library's in what they export.
  build_game c_game cache_shared "${options[@]}" -DBUILD_SHARED_LIBS=ON -DRELIQUARY_INSTALL=ON \
    -DCMAKE_PROJECT_c_game_INCLUDE="$top/tests/package/with_cpp.cmake"
  check_output cache_shared c_game
  check_output cache_shared game
  cmake --install cache_shared --prefix prefix >/dev/null
  use_package prefix
  python3 "$top/tests/package/check_exports.py" moved/lib*/libreliquary.so moved/include
  python3 "$top/tests/c/ffi.py" moved/lib*/libreliquary.so "$top/tests/c/camp"
}

check_deb() {
  cpack --config "$build/CPackConfig.cmake" -B .
  dpkg-deb --field reliquary_*.deb Depends | grep 'libyaml-cpp0'
  dpkg-deb --extract reliquary_*.deb root
  root/usr/bin/reliquary test root/usr/share/reliquary/mods/relics
  test -f root/usr/include/reliquary/reliquary.h
}

"check_$1"
