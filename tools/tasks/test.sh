# shellcheck shell=bash
# task: test [CTEST_OPTION…]  builds and runs every test
source tools/tasks/common.sh

install_test_packages
build_target build all -DRELIQUARY_TESTS=ON -DRELIQUARY_ASSERTIONS=ON
ctest --preset default --parallel "$(nproc)" "$@"
