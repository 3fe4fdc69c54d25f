#pragma once

#include <cstdio>
#include <cstdlib>

namespace reliquary::detail {

[[noreturn]] inline void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: Reliquary assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace reliquary::detail

/// Checks an invariant of the code, never user input. Evaluated only if RELIQUARY_ASSERTIONS is
/// defined, which the CMake option of that name does; otherwise the condition is only compiled.
#ifdef RELIQUARY_ASSERTIONS
#define RELIQUARY_ASSERT(...) \
  ((__VA_ARGS__) ? void() : ::reliquary::detail::fail_assertion(#__VA_ARGS__, __FILE__, __LINE__))
#else
#define RELIQUARY_ASSERT(...) (false && (__VA_ARGS__) ? void() : void())
#endif
