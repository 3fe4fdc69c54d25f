# shellcheck shell=bash
# task: golden                rewrites the golden messages and the list of built-in objects
source tools/tasks/common.sh

install_test_packages
build_target build language_test -DRELIQUARY_TESTS=ON
RELIQUARY_WRITE_GOLDEN=1 exec build/bin/language_test --gtest_brief=1 \
  --gtest_filter='*/Errors.*:BuiltIn.*'
