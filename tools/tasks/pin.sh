# shellcheck shell=bash
# task: pin                   rewrites the pinned hashes, after an intended change
source tools/tasks/toolchains/driver.sh

build_driver gcc
pins=$(run_driver gcc pinned)
echo "$pins" >tests/determinism/pinned.txt
