#include <algorithm>
#include <format>
#include <ostream>
#include <reliquary/mods.hpp>

#include "common/json.hpp"
#include "common/progress.hpp"
#include "common/text.hpp"
#include "reports/commands.hpp"
#include "reports/differences.hpp"

namespace reliquary::tools::reports {
namespace {

void write_text(const Differences& differences, std::ostream& out) {
  const auto write_line = [&](std::string_view text) {
    out << escape_control_characters(text) << '\n';
  };
  for (const std::string& name : differences.removed) write_line("- " + name);
  for (const std::string& name : differences.added) write_line("+ " + name);
  for (const ObjectChange& change : differences.changed) {
    write_line(
        std::format("~ {}{}{}", change.name,
                    change.former_name.empty() ? "" : ", formerly " + change.former_name,
                    change.after_applying.empty() ? "" : ", after " + change.after_applying));
    for (const ValueChange& value : change.values) {
      write_line(std::format("    {}: {}", value.member, value.summary));
    }
  }
  const bool are_equal =
      differences.removed.empty() && differences.added.empty() && differences.changed.empty();
  write_line(are_equal ? "No value changes." : "");
  write_line(differences.save_incompatibilities.empty()
                 ? "Old saves will open."
                 : "An old save will not open if it uses one of these:");
  for (const std::string& reason : differences.save_incompatibilities) write_line("    " + reason);
}

template <class T, class Formatter>
std::string join_formatted(const std::vector<T>& elements, Formatter format_element) {
  std::string text;
  for (const T& element : elements) text += (text.empty() ? "" : ", ") + format_element(element);
  return text;
}

// Returns an empty string if `json` is empty.
std::string format_json_member(std::string_view key, const std::string& json) {
  return json.empty() ? "" : std::format(R"(, "{}": {})", key, json);
}

std::string format_json_change(const ObjectChange& change) {
  const auto quote_unless_empty = [](const std::string& text) {
    return text.empty() ? "" : to_json_string(text);
  };
  const auto format_value = [](const ValueChange& value) {
    return std::format(R"({{"member": {}{}{}}})", to_json_string(value.member),
                       format_json_member("before", value.before),
                       format_json_member("after", value.after));
  };
  return std::format(
      R"({{"name": {}{}{}, "values": [{}]}})", to_json_string(change.name),
      format_json_member("former_name", quote_unless_empty(change.former_name)),
      format_json_member("after_applying", quote_unless_empty(change.after_applying)),
      join_formatted(change.values, format_value));
}

void write_json(const Differences& differences, std::ostream& out) {
  out << std::format(
             R"({{"removed": [{}], "added": [{}], "changed": [{}], "save_breakers": [{}]}})",
             join_formatted(differences.removed, to_json_string),
             join_formatted(differences.added, to_json_string),
             join_formatted(differences.changed, format_json_change),
             join_formatted(differences.save_incompatibilities, to_json_string))
      << '\n';
}

// Returns the paths of all mods that `options.before` loads, except `options.without`.
Expected<std::vector<std::string>> list_remaining_mods(const DiffOptions& options) {
  const auto mods = locate_mods({options.before}, options.mod_search_paths, *disk_files());
  if (!mods) return Error{mods.error()};
  const std::string& excluded = options.without;
  std::vector<std::string> paths;
  std::vector<std::string_view> names;
  for (const ModLocation& mod : *mods) {
    if (std::ranges::contains(mod.required, excluded)) {
      return Error{
          std::format("`{}` cannot be left out, since `{}` requires it", excluded, mod.name)};
    }
    names.push_back(mod.name);
    if (mod.name != excluded) paths.push_back(mod.path);
  }
  if (paths.size() < names.size()) return paths;
  return Error{std::format("there is no mod `{}` to leave out; the mods are {}", excluded,
                           join_text(names, ", "))};
}

}  // namespace

int run_diff(const DiffOptions& options, Console& console) {
  if (options.after.empty() == options.without.empty()) {
    return report_usage_error("diff takes either a second path or --without MOD", console);
  }
  const LoadResult before = load_mods({{options.before}, options.mod_search_paths}, console);
  if (!before) return report_errors(before.diagnostics(), console);

  const Expected<std::vector<std::string>> paths =
      options.without.empty() ? std::vector{options.after} : list_remaining_mods(options);
  if (!paths) return report_usage_error(paths.error(), console);
  const LoadResult after = load_mods({*paths, options.mod_search_paths}, console);
  if (!after) return report_errors(after.diagnostics(), console);

  const auto write = options.format == OutputFormat::json ? write_json : write_text;
  const Differences differences = [&] {
    const Progress progress{console, "Comparing"};
    return find_differences(before.graph(), after.graph());
  }();
  write(differences, console.out);
  return exit_success;
}

}  // namespace reliquary::tools::reports
