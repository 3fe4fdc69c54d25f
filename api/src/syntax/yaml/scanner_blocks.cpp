#include <algorithm>
#include <format>
#include <utility>

#include "support/limits.hpp"
#include "syntax/yaml/scanner.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {

// `entry` is an implicit key if `indicator` is 0, and otherwise the position of a `-`, `?` or `:`.
bool Scanner::enter_entry(SourceRange entry, char indicator) {
  const int column = static_cast<int>(entry.begin - line_);
  if (const auto error = indents_.find_indent_error(column, entry.begin, expects_value_)) {
    return report_indent_error(*error, entry.begin);
  }
  const bool is_key = indicator == '\0';
  const IndentStack::Level* level = indents_.find_level(column);
  if (level != nullptr && is_key && column > top_column_ && !check_sibling(*level, entry.begin)) {
    return false;
  }
  // A sequence may be in the column of the key whose value it is.
  const bool is_value_of_key = !is_key && level != nullptr && !is_indicator(level->last_entry, '-');
  indents_.add_entry(column, is_value_of_key ? level->last_entry : entry.begin,
                     expects_value_ && is_key);
  if (!open_block(entry.begin, indicator)) {
    report_unexpected_token(reporter_, entry.begin);
    return recover_section(entry.begin);
  }
  if (builder_.get_depth() > support::limits::depth) {
    reporter_.error({entry.begin, entry.begin + 1}, support::limits::too_deep());
    return recover_section(entry.begin);
  }
  owner_column_ = column;
  expects_value_ = true;
  return true;
}

// Opens or returns to the block collection of the entry at `begin`. Returns false if there is none.
bool Scanner::open_block(Offset begin, char indicator) {
  const int column = static_cast<int>(begin - line_);
  const NodeKind kind = indicator == '-' ? NodeKind::sequence : NodeKind::mapping;
  const bool is_nested = expects_value_ && (column > owner_column_ ||
                                            (column == owner_column_ && indicator == '-' &&
                                             builder_.get_open_node().kind == NodeKind::mapping));
  if (is_nested || builder_.get_depth() == 0) {
    builder_.open(Node{.range = {begin, begin}, .kind = kind, .style = Style::block}, column);
    expects_value_ = false;
    return true;
  }
  complete_entry();
  // The root's column changes after an indented first object.
  const auto get_open_column = [&](std::size_t level) {
    return level + 1 == builder_.get_depth() ? top_column_ : builder_.get_frame(level).column;
  };
  while (builder_.get_depth() > 1 &&
         (column < get_open_column(0) || (indicator != '-' && column == get_open_column(1)))) {
    builder_.close();
  }
  if (column != get_open_column(0) || builder_.get_open_node().kind != kind) return false;
  if (indicator != ':') {
    builder_.complete_pair();
  } else if (builder_.expects(Role::key)) {
    builder_.add_empty(begin);
  }
  return true;
}

// Adds an empty node if the last key or dash has no value.
void Scanner::complete_entry() {
  if (std::exchange(expects_value_, false)) builder_.add_empty(indicator_end_);
}

// Reports a first entry with a dash if keys without one follow it.
bool Scanner::check_sibling(const IndentStack::Level& level, Offset key) {
  if (level.first_entry != level.last_entry || !is_indicator(level.first_entry, '-')) return true;
  const Offset element = skip_blanks(level.first_entry + 1);
  if (!is_pair_start(element) || (support::is_upper(peek(element)) &&
                                  is_content_end(skip_blanks(find_plain_range(element).end + 1)))) {
    return true;
  }
  reporter_.error(
      {level.first_entry, level.first_entry + 1},
      {"syntax", "this `-` starts a list, but the lines below it are `name: value` pairs",
       "delete it"});
  return recover_section(key);
}

bool Scanner::report_indent_error(const IndentError& error, Offset detected) {
  Diagnostic& diagnostic =
      reporter_.error(get_rest_of_line(error.offset), make_indent_error(error, detected));
  if (error.offset != detected) {
    diagnostic.notes.push_back(
        {"as a result, this line belongs to no key", reporter_.locate(get_rest_of_line(detected))});
    // The misindented key belongs to the previous section.
    if (error.column == top_column_ && sections_.size() > first_aligned_section_ + 1) {
      sections_.pop_back();
    }
  }
  return recover_section(detected);
}

// The current line is indented less than all top-level keys before it.
void Scanner::report_indented_sections() {
  const auto first = sections_.begin() + static_cast<std::ptrdiff_t>(first_aligned_section_);
  const Offset name = skip_unicode_blanks(first->begin);
  reporter_
      .error(get_rest_of_line(name),
             {"indentation", "this is indented further than the objects that follow it",
              "every object of a file starts in the same column"})
      .notes.push_back({"this one is indented less", reporter_.locate(get_rest_of_line(offset_))});
  if (!is_pair_start(name) || !is_content_end(skip_blanks(find_plain_range(name).end + 1))) return;
  // If only the object's name is misindented, its members were scanned as sections.
  const auto next_object = std::find_if(first + 1, sections_.end(), [&](const Section& section) {
    return support::is_upper(peek(skip_unicode_blanks(section.begin)));
  });
  first->is_invalid |= next_object != first + 1;
  sections_.erase(first + 1, next_object);
}

// The line at `begin` has no colon, and no key or dash expects a value.
void Scanner::report_misplaced_value(Offset begin) {
  const SourceRange rest = get_rest_of_line(begin);
  const std::string_view text = get_text(rest);
  const std::string_view key = get_text(key_);
  const int column = static_cast<int>(begin - line_);
  const bool is_below_key = column == owner_column_ && column > top_column_ && !key.empty() &&
                            !is_unspaced_dash(text) && text.find_first_of(":=") == text.npos &&
                            find_block_end(begin, column) == find_next_line(begin);
  if (is_below_key && expects_value_ && !text.contains(' ')) {
    builder_.add_empty(indicator_end_).is_invalid = true;
    expects_value_ = false;
    recover_line(begin, make_unindented_value_error(key));
  } else if (is_below_key && (key == "description" || key == "doc") &&
             !support::is_digit(text.back())) {
    reporter_.error(
        rest, {"indentation",
               std::format("this line has no colon, and starts in the same column as `{}`", key),
               "if it continues that text, indent it further"});
    recover_section(begin);
  } else {
    recover_line(begin, make_pair_error(text));
  }
}

}  // namespace reliquary::yaml
