#include "load_workload.hpp"

#include <format>
#include <fstream>
#include <random>
#include <stdexcept>

#include "support/random.hpp"

namespace reliquary::bench {
namespace {

// One language's format string for each object type. The first argument is the object's own suffix.
struct ObjectTemplates {
  std::string_view extension, start, stat, item, bonus, ability, entry, unit;
};

constexpr ObjectTemplates yaml_templates{
    .extension = "yaml",
    .start = "",
    .stat = "Stat{}:\n  is: Stat\n\n",
    .item = "Item{0}:\n  is: Item\n  name: Item number {0}\n  value: {1}\n  stack_size: {2}\n\n",
    .bonus = "Bonus{}:\n  is: StatBonus\n  stat: Stat{}\n  add: {}.5\n  max_stacks: {}\n\n",
    .ability = "Skill{0}:\n  is: Ability\n  name: Skill number {0}\n\n",
    .entry =
        "Entry{}:\n  is: InventoryItem\n  item: Item{}\n  items_per_slot: {}\n  conflicts: "
        "[Item{}]\n"
        "  disable_abilities: [Skill{}]\n  boni: [Bonus{}]\n\n",
    .unit =
        "Unit{0}:\n  is: Unit\n  name: Unit number {0}\n  stats: {{Stat0: {1}, Stat1: {2}}}\n"
        "  abilities:\n    - Skill{3}\n"
        "    - Pack:\n        is: Inventory\n        slots: {2}\n        allowed_items: [Entry{4}, "
        "Entry{5}]\n"
        "    - Take:\n        is: PickupItem\n        item: Item{6}\n"
        "    - Give:\n        is: TransferItem\n        item: Item{6}\n\n"};

constexpr ObjectTemplates nyan_templates{
    .extension = "nyan",
    .start = "!version 1\n\nimport load.stats as stats\n\n",
    .stat = "Stat{}(engine.Stat):\n    pass\n\n",
    .item =
        "Item{0}(engine.Item):\n    name = \"Item number {0}\"\n    value = {1}\n "
        "   stack_size = {2}\n\n",
    .bonus =
        "Bonus{}(engine.StatBonus):\n    stat = stats.Stat{}\n    add = {}.5\n    "
        "max_stacks = {}\n\n",
    .ability = "Skill{0}(engine.Ability):\n    name = \"Skill number {0}\"\n\n",
    .entry =
        "Entry{}(engine.InventoryItem):\n    item = Item{}\n    items_per_slot = "
        "{}\n    conflicts = {{Item{}}}\n"
        "    disable_abilities = {{Skill{}}}\n    boni = {{Bonus{}}}\n\n",
    .unit =
        "Unit{0}(engine.Unit):\n    name = \"Unit number {0}\"\n    stats = "
        "{{stats.Stat0: {1}, stats.Stat1: {2}}}\n"
        "    abilities = {{Skill{3}, Pack, Take, Give}}\n"
        "    Pack(engine.Inventory):\n        slots = {2}\n        allowed_items "
        "= {{Entry{4}, Entry{5}}}\n"
        "    Take(engine.PickupItem):\n        item = Item{6}\n"
        "    Give(engine.TransferItem):\n        item = Item{6}\n\n"};

std::string format_object_group(const ObjectTemplates& templates, std::size_t group,
                                std::uint64_t seed) {
  test::Random random{seed + group};
  std::string text;
  const auto add = [&](std::string_view format_string, const auto&... arguments) {
    text += std::vformat(format_string, std::make_format_args(arguments...));
  };
  const auto id = [&](int index) { return std::format("{}_{}", group, index); };
  for (int i = 0; i < 8; ++i) add(templates.item, id(i), random.next_below(1000), 1 + i);
  for (int i = 0; i < 8; ++i) add(templates.bonus, id(i), i % 2, random.next_below(20), 1 + i);
  for (int i = 0; i < 4; ++i) add(templates.ability, id(i));
  for (int i = 0; i < 16; ++i) {
    add(templates.entry, id(i), id(i % 8), 1 + random.next_below(9), id((i + 3) % 8), id(i % 4),
        id(i / 2));
  }
  for (int i = 0; i < 16; ++i) {
    add(templates.unit, id(i), 10 + i, 1 + random.next_below(8), id(i % 4), id(i), id((i + 1) % 16),
        id(i % 8));
  }
  return text;
}

std::string format_stats_file(const ObjectTemplates& templates) {
  std::string text;
  for (const int index : {0, 1}) text += std::vformat(templates.stat, std::make_format_args(index));
  return text;
}

std::string write_file(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream{path, std::ios::binary} << text).flush()) {
    throw std::runtime_error{"cannot write " + path.string()};
  }
  return path.string();
}

}  // namespace

std::map<std::string, std::string> generate_mod_files(SourceLanguage language, std::size_t objects,
                                                      std::uint64_t seed,
                                                      std::size_t objects_per_file) {
  const ObjectTemplates& templates =
      language == SourceLanguage::nyan ? nyan_templates : yaml_templates;
  std::map<std::string, std::string> files{
      {"mod.yaml", "name: load\n"},
      {std::format("stats.{}", templates.extension), format_stats_file(templates)}};
  for (std::size_t first = 0; first < objects; first += 100) {
    const std::string name =
        std::format("part{}.{}", first / objects_per_file, templates.extension);
    files.try_emplace(name, templates.start).first->second +=
        format_object_group(templates, first / 100, seed);
  }
  return files;
}

LoadWorkload::LoadWorkload(std::size_t objects, std::uint64_t seed, std::size_t objects_per_file)
    : directory_{std::filesystem::temp_directory_path() /
                 std::format("reliquary-load-{}", std::random_device{}())} {
  for (const auto& [name, text] :
       generate_mod_files(SourceLanguage::yaml, objects, seed, objects_per_file)) {
    std::string path = write_file(directory_ / "yaml" / name, text);
    if (!is_manifest(name)) yaml_files_.push_back(std::move(path));
  }
  for (const auto& [name, text] :
       generate_mod_files(SourceLanguage::nyan, objects, seed, objects_per_file)) {
    write_file(directory_ / "nyan" / name, text);
  }
}

LoadWorkload::~LoadWorkload() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

}  // namespace reliquary::bench
