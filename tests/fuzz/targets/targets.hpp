#pragma once

#include <cstdint>
#include <filesystem>
#include <reliquary/world.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::fuzz {

using Inputs = std::vector<std::string>;

// Both functions run in the project root. `run` throws if a property is violated.
struct Target {
  std::string_view name;
  void (*run)(const std::string& input);
  Inputs (*make_seeds)();
};

extern const Target yaml, nyan, formula, manifests, scenarios, saves, commands, language_server,
    c_calls;
inline constexpr const Target* targets[] = {
    &yaml, &nyan, &formula, &manifests, &scenarios, &saves, &commands, &language_server, &c_calls};

// Returns the seeds of `target`, and the regression inputs in inputs/NAME.
Inputs load_inputs(const Target& target);

void require(bool condition, const std::string& property);
void require_located(std::span<const Diagnostic> diagnostics);

std::string read_file(const std::filesystem::path& file);
// Returns the content of each file below `directory` whose name ends in `suffix`, sorted by path.
Inputs read_files_recursively(const std::filesystem::path& directory, std::string_view suffix = "");
// Returns the text between each `start` and the next `end`.
Inputs extract_sections(const Inputs& texts, std::string_view start, std::string_view end);
// Returns the docs' code blocks in `language`.
Inputs extract_doc_examples(const std::string& language);

// The random mod that the runtime's targets use. `revision` is 0 or 1.
std::string generate_mod_text(int revision);
const Graph& get_graph(int revision);
// Returns a world of revision 0 after `command_count` random commands.
World make_played_world(std::uint64_t seed, int command_count);

void play_random_commands(World& world, std::uint64_t seed, int command_count);
// Checks `validate_world`, the range of each pool, and that the save opens as the same world.
void require_valid_world(const World& world);

}  // namespace reliquary::fuzz
