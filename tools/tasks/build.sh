# shellcheck shell=bash
# task: build                 builds an optimised build/bin/reliquary
source tools/tasks/common.sh

build_program
