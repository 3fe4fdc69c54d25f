#pragma once

#include <string>
#include <vector>

#include "common/console.hpp"

// Each command is a struct of options and a function that returns the exit status. `run_program`
// has verified that the input paths exist, and replaced each part of a mod by the whole mod.
namespace reliquary::tools::cli {

// Runs the command line `arguments`, which exclude the program's name.
int run_program(const std::vector<std::string>& arguments, Console& console);

struct CheckOptions {
  ModPaths mods{};
  OutputFormat format = OutputFormat::text;
  bool deny_warnings = false;
  bool fix = false;
  bool watch = false;
};
int run_check(const CheckOptions& options, Console& console);

struct TestOptions {
  ModPaths mods{};  // may include scenario files
};
int run_test(const TestOptions& options, Console& console);

struct PlayOptions {
  ModPaths mods{};
  std::string record{};  // path of a scenario file to write
};
int run_play(const PlayOptions& options, Console& console);

struct ShowOptions {
  std::string object{};
  ModPaths mods{};
  std::vector<std::string> apply{};  // names of patches and Techs
  OutputFormat format = OutputFormat::text;
  bool why = false;
};
int run_show(const ShowOptions& options, Console& console);

struct NewOptions {
  std::string directory{};
};
int run_new(const NewOptions& options, Console& console);

}  // namespace reliquary::tools::cli
