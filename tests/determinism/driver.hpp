#pragma once

#include <cstdint>
#include <map>
#include <reliquary/world.hpp>
#include <string>

namespace reliquary::test {

// The driver's KEY=VALUE arguments.
struct Settings {
  std::map<std::string, std::string> values{{"saves", ""},        {"threads", "1"},
                                            {"order", "forward"}, {"locale", "C"},
                                            {"side", "0"},        {"desync_turn", "-1"}};

  [[nodiscard]] const std::string& get_text(const std::string& key) const { return values.at(key); }
  [[nodiscard]] int get_integer(const std::string& key) const { return std::stoi(get_text(key)); }
};

// Loads a random mod of many files, with the thread count and directory order of `settings`.
Graph load_random_mod(std::uint64_t seed, int revision, const Settings& settings);

// Throws std::runtime_error unless `condition` holds.
void require(bool condition, const std::string& message);

template <class T>
T require_value(Expected<T> expected) {
  require(static_cast<bool>(expected), expected.error());
  return *std::move(expected);
}

// Prints the hashes of a fixed run, and saves each world before its last stage.
void run_pinned(const Settings& settings);
// Prints the hashes of the last stage, starting from those saves.
void run_resumed(const Settings& settings);
// One side of a lockstep match, which exchanges packets over standard input and output.
void run_peer(const Settings& settings);
// Reads one world and plays copies of it on several threads at once.
void run_threads(const Settings& settings);

}  // namespace reliquary::test
