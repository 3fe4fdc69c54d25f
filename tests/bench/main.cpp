#include <charconv>
#include <cstdio>
#include <exception>
#include <optional>

#include "bench.hpp"

namespace reliquary::bench {
namespace {

std::optional<Options> parse_options(const std::vector<std::string_view>& arguments) {
  Options options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == "--json") {
      options.json = true;
    } else if (arguments[i] == "--seed" && i + 1 < arguments.size()) {
      const std::string digits{arguments[++i]};
      const char* last = digits.data() + digits.size();
      const auto [end, error] = std::from_chars(digits.data(), last, options.seed);
      if (error != std::errc{} || end != last) return std::nullopt;
    } else if (options.prefix.empty() && !arguments[i].starts_with('-')) {
      options.prefix = arguments[i];
    } else {
      return std::nullopt;
    }
  }
  return options;
}

int run(const std::vector<std::string_view>& arguments) {
  const std::optional<Options> options = parse_options(arguments);
  if (!options) {
    std::fputs("usage: tools/dev bench [PREFIX] [--seed N] [--json]\n", stderr);
    return 2;
  }
  Bench bench{*options};
  run_suites(bench);
  if (bench.has_results()) return 0;
  std::fprintf(stderr, "error: no case starts with `%s`\n", options->prefix.c_str());
  return 2;
}

}  // namespace
}  // namespace reliquary::bench

int main(int argc, char** argv) try {
  return reliquary::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
