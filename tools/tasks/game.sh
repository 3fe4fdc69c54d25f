# shellcheck shell=bash
# task: game                  builds the example game against the installed package, and starts it
source tools/tasks/common.sh

install_packages libsdl2-dev libsdl2-image-dev libsdl2-ttf-dev fonts-dejavu-core
build_program
cmake --install build --prefix build/game/prefix >/dev/null
cmake -S tools/game -B build/game -G Ninja -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_PREFIX_PATH="$PWD/build/game/prefix" >/dev/null
cmake --build build/game >&2
echo "Edit a file in mods/relics or mods/heroes while the game runs, and it takes effect." >&2
exec build/game/game build/game/game.save mods/relics mods/heroes tools/game/village
