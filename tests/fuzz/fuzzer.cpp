// libFuzzer's entry points. It ignores arguments that start with two dashes:
// --target=NAME picks the target, and --seeds=DIR writes that target's seeds there first.
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "targets/targets.hpp"

using namespace reliquary::fuzz;

namespace {

const Target* selected_target = nullptr;

std::string_view find_option(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
  const std::span arguments{*values, *values + *count};
  for (const Target* target : targets) {
    if (target->name == find_option(arguments, "--target=")) selected_target = target;
  }
  if (!selected_target) {
    std::cerr << "error: pass --target=NAME, with one of:";
    for (const Target* target : targets) std::cerr << ' ' << target->name;
    std::cerr << '\n';
    std::exit(2);
  }
  if (const std::filesystem::path directory = find_option(arguments, "--seeds=");
      !directory.empty()) {
    int seed_count = 0;
    for (const std::string& seed : load_inputs(*selected_target)) {
      std::ofstream{directory / ("seed" + std::to_string(++seed_count)), std::ios::binary} << seed;
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  selected_target->run({data, data + size});
  return 0;
}
