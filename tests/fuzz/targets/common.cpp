#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "support/mods.hpp"
#include "support/random_commands.hpp"
#include "support/random_mod.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {

void require(bool condition, const std::string& property) {
  if (!condition) throw std::logic_error{"violated property: " + property};
}

void require_located(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    const std::string text = to_text(diagnostic);
    require(!diagnostic.code.empty() && !diagnostic.location.file.empty() &&
                diagnostic.location.line > 0 && diagnostic.location.column > 0 &&
                diagnostic.location.begin <= diagnostic.location.end,
            "a diagnostic has a code and a location. " + text);
    require(!text.contains('\x1b'), "a diagnostic contains no escape character");
  }
}

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream stream{file, std::ios::binary};
  if (!stream) throw std::runtime_error{"cannot read " + file.string()};
  std::ostringstream content;
  content << stream.rdbuf();
  return content.str();
}

Inputs read_files_recursively(const std::filesystem::path& directory, std::string_view suffix) {
  std::set<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{directory}) {
    if (entry.is_regular_file() && entry.path().string().ends_with(suffix)) paths.insert(entry);
  }
  Inputs contents;
  for (const auto& path : paths) contents.push_back(read_file(path));
  return contents;
}

Inputs load_inputs(const Target& target) {
  Inputs inputs = target.make_seeds();
  require(!inputs.empty(), "each target has seeds");
  if (const auto regression_directory = std::filesystem::path{"tests/fuzz/inputs"} / target.name;
      exists(regression_directory)) {
    for (std::string& input : read_files_recursively(regression_directory))
      inputs.push_back(std::move(input));
  }
  return inputs;
}

Inputs extract_sections(const Inputs& texts, std::string_view start, std::string_view end) {
  Inputs found;
  for (const std::string& text : texts) {
    for (auto offset = text.find(start); offset != std::string::npos;
         offset = text.find(start, offset)) {
      offset += start.size();
      found.push_back(text.substr(offset, text.find(end, offset) - offset));
    }
  }
  return found;
}

Inputs extract_doc_examples(const std::string& language) {
  return extract_sections(read_files_recursively("docs", ".md"), "\n```" + language + "\n", "```");
}

std::string generate_mod_text(int revision) {
  return test::generate_random_mod({.seed = 5, .revision = revision});
}

const Graph& get_graph(int revision) {
  static const Graph revisions[] = {test::load_graph(generate_mod_text(0)),
                                    test::load_graph(generate_mod_text(1))};
  return revisions[revision];
}

void play_random_commands(World& world, std::uint64_t seed, int command_count) {
  test::RandomCommands source{world, seed, 10};
  for (int i = 0; i < command_count; ++i)
    static_cast<void>(world.apply(source.generate_command(world)));
  world.clear_events();
}

World make_played_world(std::uint64_t seed, int command_count) {
  World world{get_graph(0)};
  play_random_commands(world, seed, command_count);
  return world;
}

void require_valid_world(const World& world) {
  const Expected<void> valid = validate_world(world);
  require(valid.has_value(), "every invariant holds. " + valid.error());
  for (const Entity holder : world.get_entities()) {
    for (const TypeId stat : world.get_stats(holder)) {
      const auto amount = world.get_pool(holder, stat);
      require(!amount || (amount >= Number{} && amount <= world.get_stat(holder, stat)),
              "a pool is within its range");
    }
  }
  const Expected<World> opened = World::open(world.graph(), world.save());
  require(opened && opened->hash() == world.hash(),
          "a save opens as the same world. " + opened.error());
}

}  // namespace reliquary::fuzz
