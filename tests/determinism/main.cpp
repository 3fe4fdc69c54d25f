#include <exception>
#include <iostream>
#include <locale>
#include <span>
#include <stdexcept>

#include "driver.hpp"

using namespace reliquary::test;

void reliquary::test::require(bool condition, const std::string& message) {
  if (!condition) throw std::runtime_error{message};
}

int main(int count, char** arguments) try {
  const std::map<std::string, void (*)(const Settings&)> modes{{"pinned", run_pinned},
                                                               {"resumed", run_resumed},
                                                               {"peer", run_peer},
                                                               {"threads", run_threads}};
  require(count > 1 && modes.contains(arguments[1]),
          "usage: determinism pinned|resumed|peer|threads [KEY=VALUE...]");
  Settings settings;
  for (const std::string argument : std::span{arguments + 2, arguments + count}) {
    const std::string key = argument.substr(0, argument.find('='));
    require(key != argument && settings.values.contains(key), "unknown setting " + argument);
    settings.values[key] = argument.substr(key.size() + 1);
  }
  std::locale::global(std::locale{settings.get_text("locale")});
  modes.at(arguments[1])(settings);
} catch (const std::exception& failure) {
  std::cerr << "error: " + std::string{failure.what()} + "\n";
  return 1;
}
