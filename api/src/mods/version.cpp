#include "mods/version.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "support/characters.hpp"
#include "support/reporter.hpp"

namespace reliquary::mods {
namespace {

Version increment_part(Version version, std::size_t part) {
  ++version[part];
  while (++part < version.size()) version[part] = 0;
  return version;
}

// `^` pins the first part that is not 0, or else the last part in `version_text`.
Version get_caret_bound(const Version& version, std::string_view version_text) {
  const auto last = static_cast<std::size_t>(std::ranges::count(version_text, '.'));
  std::size_t part = 0;
  while (part < last && version[part] == 0) ++part;
  return increment_part(version, part);
}

// Intersects `constraint` with `term`. Returns false if `term` is malformed.
bool apply_term(Constraint& constraint, std::string_view term) {
  const std::string_view comparison = term.substr(0, term.find_first_not_of("<>=^"));
  const std::string_view version_text = support::trim_whitespace(term.substr(comparison.size()));
  const std::optional<Version> version = parse_version(version_text);
  if (!version ||
      (comparison != ">=" && comparison != "<" && comparison != "=" && comparison != "^"))
    return false;
  if (comparison != "<") constraint.min_version = std::max(constraint.min_version, *version);
  if (comparison == ">=") return true;
  const Version upper_bound = comparison == "<"   ? *version
                              : comparison == "=" ? increment_part(*version, 2)
                                                  : get_caret_bound(*version, version_text);
  constraint.upper_bound = std::min(constraint.upper_bound.value_or(upper_bound), upper_bound);
  return true;
}

}  // namespace

std::optional<Version> parse_version(std::string_view text) {
  Version version{};
  for (std::uint32_t& part : version) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), part);
    if (error != std::errc{} || part == UINT32_MAX) return {};
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    if (text.empty()) return version;
    if (text[0] != '.') return {};
    text.remove_prefix(1);
  }
  return {};
}

std::string format_version(const Version& version) {
  return std::format("{}.{}.{}", version[0], version[1], version[2]);
}

Expected<Constraint> parse_constraint(std::string_view text) {
  Constraint constraint{.text = std::string{text}};
  for (std::size_t offset = 0; offset <= text.size();) {
    const std::string_view term = text.substr(offset, text.find(',', offset) - offset);
    if (!apply_term(constraint, support::trim_whitespace(term))) {
      return Error{std::format(
          "`{}` is not a version constraint, which is `>=`, `<`, `=` or `^` and then a version",
          support::truncate_text(support::trim_whitespace(term)))};
    }
    offset += term.size() + 1;
  }
  if (constraint.is_satisfied_by(constraint.min_version)) return constraint;
  return Error{std::format("no version can meet `{}`", support::truncate_text(text))};
}

}  // namespace reliquary::mods
