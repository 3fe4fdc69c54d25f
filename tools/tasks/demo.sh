# shellcheck shell=bash
# task: demo                  checks mods/relics and plays a relic's journey
source tools/tasks/common.sh

build_program
build/bin/reliquary check mods/relics --deny-warnings
echo
build/bin/reliquary play mods/relics <mods/relics/scenarios/journey.scenario
