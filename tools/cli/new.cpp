#include <algorithm>
#include <format>
#include <ostream>

#include "cli/commands.hpp"
#include "common/paths.hpp"

namespace reliquary::tools::cli {
namespace {

constexpr std::string_view example_objects = R"(Gold: {is: Resource}

Gem:
  is: Item
  name: Lucky gem

Collector:
  is: Unit
  abilities:
    - PickupItem
    - DropItem
    - Pouch:
        is: Inventory
        slots: 2
        allowed_items:
          - Gems:
              is: InventoryItem
              item: Gem
              boni:
                - Luck: {is: ResourceBonus, resource: Gold, per_second: 0.5}
)";

constexpr std::string_view example_scenario = R"(# A collector earns gold for each gem in the pouch.
spawn ada Collector player=1
spawn gem Gem
pickup ada gem
advance 10
expect resource 1 Gold 5

# The pouch has room for one more.
give ada Gem count=2 -> moved 1 full
)";

// Returns the valid mod name that is closest to `name`.
std::string suggest_mod_name(std::string name) {
  for (char& c : name) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if ((c < 'a' || c > 'z') && (c < '0' || c > '9')) c = '_';
  }
  return name.empty() || name[0] < 'a' || name == "engine" ? "my_" + name : name;
}

bool is_missing_or_empty(const FileSystem& disk, const std::string& directory) {
  if (disk.kind(directory) == FileKind::missing) return true;
  const auto entries = disk.list(directory);
  return entries && std::ranges::all_of(*entries, [](const DirectoryEntry& entry) {
           return entry.name.starts_with('.');
         });
}

}  // namespace

int run_new(const NewOptions& options, Console& console) {
  const auto disk = disk_files();
  const std::string& directory = options.directory;
  std::string name = directory.empty() ? "" : disk->canonical(directory);
  name.erase(name.find_last_not_of('/') + 1);
  name.erase(0, name.rfind('/') + 1);
  if (name != suggest_mod_name(name)) {
    return report_usage_error(
        std::format("`{}` cannot name a mod, which takes a lower-case letter, then "
                    "those, digits and `_`, and is not `engine`; try `{}`",
                    name, suggest_mod_name(name)),
        console);
  }
  if (!is_missing_or_empty(*disk, directory)) {
    return report_usage_error(
        std::format("`{}` already exists, and `new` overwrites nothing", directory), console);
  }
  std::error_code error;
  create_directories(to_native_path(directory), error);
  if (error)
    return report_usage_error(std::format("cannot create `{}`: {}", directory, error.message()),
                              console);

  const std::string manifest =
      std::format("name: {}\nversion: 0.1.0\n", name == "null" ? "\"null\"" : name);
  const std::pair<std::string_view, std::string_view> files[] = {
      {"mod.yaml", manifest},
      {"objects.yaml", example_objects},
      {"gems.scenario", example_scenario}};
  for (const auto& [file, content] : files) {
    const std::string path = join_path(directory, file);
    if (const auto written = replace_file(path, content); !written) {
      return report_usage_error(written.error(), console);
    }
    console.out << "Wrote " << escape_control_characters(path) << '\n';
  }
  console.out << "Try `reliquary test " << escape_control_characters(directory) << "`.\n";
  return exit_success;
}

}  // namespace reliquary::tools::cli
