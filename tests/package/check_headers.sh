#!/usr/bin/env bash
# check_headers.sh COMPILER INCLUDE_DIRECTORY...: compiles every public header without exceptions and
# RTTI, after the macros that engines and platform headers define.
set -euo pipefail
compiler=$1
shift

print_source() {
  # Engines include the standard library first; libstdc++ itself does not compile after `min`.
  grep -rhE '^#include <[a-z_.]+>' "$@" | sort -u
  # Each macro expands to a syntax error. The real `slots` is empty, and could go unnoticed.
  printf '#define %s(...) @\n' check verify ensure TEXT min max  # Unreal; the Windows SDK
  printf '#define %s @\n' slots signals emit foreach forever     # Qt
  printf '#define %s @\n' near far small interface               # the Windows SDK
  find "$@" -type f -printf '#include <%P>\n'
  cat <<'END'
// Instantiates the templates that can throw.
std::string format_opened_world(const reliquary::Graph& graph, const reliquary::Bytes& save) {
  auto world = reliquary::World::open(graph, save);
  std::vector<reliquary::Entity> entities;
  world->get_entities(entities);
  return std::format("{} {} {} {}", entities[0], (*world).get_owner(entities[0]),
                     world->type_of(entities[0]), reliquary::Number{});
}
END
}

print_source "$@" | "$compiler" -std=c++23 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic \
  -Werror -fsyntax-only "${@/#/-I}" -x c++ -
