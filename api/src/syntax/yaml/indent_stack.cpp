#include "syntax/yaml/indent_stack.hpp"

#include <algorithm>

#include "support/characters.hpp"

namespace reliquary::yaml {

const IndentStack::Level* IndentStack::find_level(int column) const {
  const auto found = std::ranges::find(levels_, column, &Level::column);
  return found == levels_.end() ? nullptr : &*found;
}

std::optional<IndentError> IndentStack::find_indent_error(int column, std::uint32_t offset,
                                                          bool follows_empty) const {
  const auto inner =
      std::ranges::find_if(levels_, [&](const Level& level) { return level.column > column; });
  if (inner == levels_.begin()) return {};
  const Level& outer = inner[-1];
  const bool closes_level = inner != levels_.end();
  if (outer.column == column || (follows_empty && !closes_level)) return {};

  // A key that is indented too little is still followed by the lines of its value.
  const bool is_top = inner - 1 == levels_.begin();
  const bool is_object = is_top && support::is_upper(text_[outer.last_entry]);
  if (!is_object &&
      (outer.follows_empty || (outer.closed_column == column && (closes_level || is_top)))) {
    return IndentError{outer.last_entry, outer.column, column};
  }
  if (closes_level && has_unusual_step(outer, *inner, column)) {
    return IndentError{inner->first_entry, inner->column, column};
  }
  if (!is_top && has_unusual_step(inner[-2], outer, column)) {
    return IndentError{outer.first_entry, outer.column, column};
  }
  return IndentError{offset, column, outer.column, closes_level ? inner->column : -1};
}

// Whether `level` has one entry, and an indentation step that is rarer than that of `column`.
bool IndentStack::has_unusual_step(const Level& outer, const Level& level, int column) const {
  const auto count_uses = [&](int inner) {
    const auto step = static_cast<std::size_t>(inner - outer.column);
    return step < step_counts_.size() ? step_counts_[step] : 1;
  };
  return level.first_entry == level.last_entry && count_uses(column) > 2 * count_uses(level.column);
}

void IndentStack::add_entry(int column, std::uint32_t offset, bool follows_empty) {
  int closed_column = -1;
  for (; !levels_.empty() && levels_.back().column > column; levels_.pop_back()) {
    closed_column = levels_.back().column;
  }
  if (!levels_.empty() && levels_.back().column == column) {
    levels_.back() = {column, levels_.back().first_entry, offset, closed_column,
                      follows_empty && closed_column < 0};
    return;
  }
  const auto step = static_cast<std::size_t>(levels_.empty() ? 0 : column - levels_.back().column);
  if (step < step_counts_.size()) ++step_counts_[step];
  levels_.push_back({column, offset, offset});
}

}  // namespace reliquary::yaml
