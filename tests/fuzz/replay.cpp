// Runs each fuzz target on its seeds, and on its regression inputs.
#include <exception>
#include <iostream>

#include "targets/targets.hpp"

using namespace reliquary::fuzz;

int main() try {
  for (const Target* target : targets) {
    const Inputs inputs = load_inputs(*target);
    std::cout << target->name << ": " << inputs.size() << " inputs\n" << std::flush;
    for (const std::string& input : inputs) target->run(input);
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
