#include <cstdlib>
#include <exception>
#include <iostream>

#include "cli/commands.hpp"

#ifdef _WIN32
#include <io.h>
#define isatty _isatty
#else
#include <unistd.h>
#endif

namespace {

std::string_view get_environment_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

int main(int argument_count, char** arguments) {
  using namespace reliquary::tools;
  const bool supports_escapes = get_environment_variable("TERM") != "dumb";
  const bool colour = supports_escapes && get_environment_variable("NO_COLOR").empty();
  Console console{.in = std::cin,
                  .out = std::cout,
                  .err = std::cerr,
                  .colour = colour && isatty(1) != 0,
                  .err_colour = colour && isatty(2) != 0,
                  .progress = supports_escapes && isatty(2) != 0,
                  .interactive = isatty(0) != 0 && isatty(1) != 0};
  try {
    const int status = cli::run_program({arguments + 1, arguments + argument_count}, console);
    return std::cout.flush() ? status
                             : report_usage_error("the output could not be written", console);
  } catch (const std::exception& error) {
    return report_usage_error(error.what(), console);
  }
}
