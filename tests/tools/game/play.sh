#!/usr/bin/env bash
# play.sh BUILD_DIRECTORY: builds the example game against the installed package, and plays it with
# the mouse and the keyboard in a window on a virtual display.
set -euo pipefail
work_directory=$1/tests/tools/game/play

if [[ ${2:-} != --on-display ]]; then
  cmake --install "$1" --prefix "$work_directory/prefix" >/dev/null
  cmake -S tools/game -B "$work_directory" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$work_directory/prefix" \
    -DCMAKE_CXX_FLAGS="-Wall -Wextra -Wpedantic" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
  cmake --build "$work_directory" --parallel "$(nproc)"
  exec xvfb-run --auto-servernum -s "-screen 0 1080x640x24" bash "$0" "$1" --on-display
fi

rm -rf "$work_directory/mods" "$work_directory/game.save"
mkdir "$work_directory/mods"
cp -r "$work_directory"/prefix/share/reliquary/mods/{relics,heroes} tools/game/village "$work_directory/mods"
cd "$work_directory"
coproc SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
  exec ./game game.save mods
game=$COPROC_PID
exec {messages}<&"${COPROC[0]}"
trap 'kill "$game" 2>/dev/null || true' EXIT

# expect_message PATTERN: fails unless the next message of the game matches.
expect_message() {
  local line=nothing
  read -r -t 60 -u "$messages" line || true
  echo "$line"
  # shellcheck disable=SC2053
  [[ $line == $1 ]] || { echo "error: expected $1" && false; }
}
click() { xdotool mousemove "$1" "$2" click 1; }
right_click() { xdotool mousemove "$1" "$2" click 3; }

expect_message "Bring the relics*"
timeout 60 xdotool search --sync --onlyvisible --name Reliquary windowfocus --sync

right_click 330 400
expect_message "Monk has Holy relic"
xdotool key F5
expect_message Saved
right_click 150 180
expect_message "Monastery has Holy relic"
xdotool key F9
expect_message Loaded
right_click 130 520
expect_message "*Monk.Hands*"

sed -i 's/slots: 1$/slot: 2/' mods/relics/clergy.yaml
expect_message "The mods have errors*"
sed -i 's/slot: 2$/slots: 2/' mods/relics/clergy.yaml
expect_message "Reloaded the mods"
right_click 130 520
expect_message "Monk has Holy relic"

click 470 330
right_click 610 190
expect_message "Hero is at the Shop"
click 840 358
expect_message "Hero has Sword"
click 990 358
expect_message "Hero has Shield"
click 840 388
expect_message "Hero has Iron helm"
click 840 388
expect_message "*sold out*"

right_click 520 490
expect_message "Hero has Spark wand"
right_click 280 520
expect_message "Hero strikes Wolf"
click 944 210
click 806 252
expect_message "Used Spark wand"
click 806 252
expect_message "* is not ready yet*"
right_click 280 520
expect_message "Hero strikes Wolf"
expect_message "Wolf drops *"

xdotool key Escape
wait "$game"
