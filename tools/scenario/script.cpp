#include "scenario/script.hpp"

#include <algorithm>
#include <memory>

namespace reliquary::tools::scenario {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr std::string_view no_break_space = "\xc2\xa0";

std::size_t get_whitespace_size(std::string_view rest) {
  if (rest.starts_with(no_break_space)) return no_break_space.size();
  return rest[0] == ' ' || rest[0] == '\t' ? 1 : 0;
}

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

std::uint32_t count_characters(std::string_view text) {
  return static_cast<std::uint32_t>(std::count_if(text.begin(), text.end(), starts_character));
}

Location get_location(const std::string& path, const Line& line, std::string_view part) {
  constexpr std::size_t context = 100;
  const std::uint32_t begin = line.get_offset(part);
  const std::size_t start = begin - line.offset;
  std::size_t first = start - std::min(start, context);
  std::size_t last = std::min(line.text.size(), start + context);
  while (first < start && !starts_character(line.text[first])) ++first;
  while (last < line.text.size() && last > start && !starts_character(line.text[last])) --last;
  const std::uint32_t column = 1 + count_characters(line.text.substr(0, start));
  return {.file = path,
          .line = line.number,
          .column = column,
          .end_line = line.number,
          .end_column = column + count_characters(part),
          .begin = begin,
          .end = begin + static_cast<std::uint32_t>(part.size()),
          .excerpt = std::string{line.text.substr(first, last - first)},
          .excerpt_column = 1 + count_characters(line.text.substr(0, first))};
}

}  // namespace

std::vector<std::string_view> Line::split_words() const {
  std::string_view rest = text.substr(0, text.find('#'));
  std::vector<std::string_view> found;
  for (std::size_t total = 0; !rest.empty() && total <= max_line_bytes;) {
    std::size_t size = 0;
    while (size < rest.size() && get_whitespace_size(rest.substr(size)) == 0) ++size;
    if (size > 0) found.push_back(rest.substr(0, size));
    total += size;
    rest.remove_prefix(size > 0 ? size : get_whitespace_size(rest));
  }
  return found;
}

std::uint32_t Line::get_offset(std::string_view part) const {
  return offset + static_cast<std::uint32_t>(part.data() - text.data());
}

LineReader::LineReader(std::string_view text)
    : text_{text}, offset_{text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0} {}

std::optional<Line> LineReader::next() {
  if (offset_ > text_.size()) return {};
  const std::size_t end = std::min(text_.find_first_of("\r\n", offset_), text_.size());
  const Line line{text_.substr(offset_, end - offset_), ++number_,
                  static_cast<std::uint32_t>(offset_)};
  offset_ = end + (text_.substr(end).starts_with("\r\n") ? 2 : 1);
  return line;
}

ScenarioError add_suggestion(ScenarioError error, std::span<const std::string_view> candidates) {
  error.replacement = find_closest_match(error.range, candidates);
  if (!error.replacement.empty()) error.label = "did you mean `" + error.replacement + "`?";
  return error;
}

std::string_view join_ranges(std::string_view first, std::string_view last) {
  return {std::to_address(first.begin()), std::to_address(last.end())};
}

Diagnostic make_diagnostic(const std::string& path, const Line& line, const ScenarioError& error) {
  Diagnostic diagnostic{.code = std::string{error.code},
                        .message = error.message,
                        .location = get_location(path, line, error.range),
                        .label = error.label};
  for (const std::string& note : error.notes) diagnostic.notes.push_back({note});
  if (!error.replacement.empty()) {
    diagnostic.fix =
        Fix{"Write `" + error.replacement + '`', {{diagnostic.location, error.replacement}}};
  }
  return diagnostic;
}

std::optional<Diagnostic> check_file_text(const std::string& path, std::string_view text) {
  const auto make_file_error = [&path](std::string message, std::string label) {
    Diagnostic diagnostic{.code = std::string{file_error_code},
                          .message = std::move(message),
                          .label = std::move(label)};
    diagnostic.location.file = path;
    return diagnostic;
  };
  if (text.size() > max_file_bytes) {
    return make_file_error("this scenario is larger than the limit of 16 MiB",
                           "split it into several files");
  }
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return make_file_error("this scenario is saved as UTF-16", "save it again as UTF-8");
  }
  return {};
}

}  // namespace reliquary::tools::scenario
