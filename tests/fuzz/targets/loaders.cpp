#include <reliquary/lint.hpp>
#include <sstream>

#include "support/mods.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {
namespace {

// What loads must also be safe to lint and to play.
void check_load_result(const LoadResult& loaded) {
  require(static_cast<bool>(loaded) != has_errors(loaded.diagnostics()),
          "a load fails exactly if it reports an error");
  require_located(loaded.diagnostics());
  if (!loaded) return;
  require_located(lint(loaded));
  World world{loaded.graph()};
  play_random_commands(world, loaded.graph().hash(), 30);
  require_valid_world(world);
}

// Most files need the rest of their mod, so each mod is joined into one seed.
Inputs make_yaml_seeds() {
  Inputs seeds = extract_doc_examples("yaml");
  for (const auto& mod : std::filesystem::directory_iterator{"mods"}) {
    if (!mod.is_directory()) continue;
    std::string joined;
    for (const std::string& file : read_files_recursively(mod, ".yaml")) {
      if (!file.starts_with("name:")) joined += file;
    }
    seeds.push_back(joined);
  }
  for (const std::string& test_case :
       extract_sections(read_files_recursively("tests/api/compiler", ".txt"), "\n== ", "\n== ")) {
    seeds.push_back("# " + test_case.substr(0, test_case.find("\n-- ")) + "\n");
  }
  seeds.push_back(generate_mod_text(1));
  seeds.push_back(read_file("tests/c/camp/camp.yaml"));
  return seeds;
}

// Adds a file that the seeds import.
void load_nyan(const std::string& input) {
  static const std::string things = read_file("mods/relics_nyan/things.nyan");
  check_load_result(test::load_files(
      {{"m/mod.yaml", "name: relics_nyan\n"}, {"m/things.nyan", things}, {"m/a.nyan", input}}));
}

Inputs make_nyan_seeds() {
  Inputs seeds = extract_doc_examples("nyan");
  for (const std::string& file : read_files_recursively("mods", ".nyan")) seeds.push_back(file);
  return seeds;
}

// Form feeds separate the manifests of several mods.
void load_manifests(const std::string& input) {
  std::map<std::string, std::string> files{{"m0/a.yaml", "A: {is: Item}\n"}};
  std::istringstream parts{input};
  for (std::string part; std::getline(parts, part, '\f');) {
    files["m" + std::to_string(files.size() - 1) + "/mod.yaml"] = part;
  }
  const LoadResult loaded = test::load_files(std::move(files));
  require(static_cast<bool>(loaded) != has_errors(loaded.diagnostics()),
          "a load fails exactly if it reports an error");
  require_located(loaded.diagnostics());
}

Inputs make_manifest_seeds() {
  Inputs seeds = read_files_recursively("mods", "mod.yaml");
  std::string joined;
  for (const std::string& manifest : seeds) joined += manifest + '\f';
  seeds.push_back(joined);
  seeds.emplace_back(
      "name: a\nversion: 1.2\nafter: [c]\nincompatible: [d]\fname: b\nrequires: {a: \"^1.1, <2\"}");
  return seeds;
}

}  // namespace

const Target yaml{"yaml",
                  [](const std::string& input) { check_load_result(test::load_text(input)); },
                  make_yaml_seeds};
const Target nyan{"nyan", load_nyan, make_nyan_seeds};
const Target manifests{"manifests", load_manifests, make_manifest_seeds};

}  // namespace reliquary::fuzz
