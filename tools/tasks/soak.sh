# shellcheck shell=bash
# task: soak [COMMANDS]       checks the promises over 100 million random commands
source tools/tasks/common.sh

install_test_packages
build_target build reliquary_soak -DRELIQUARY_TESTS=ON
exec build/bin/reliquary_soak "$@"
