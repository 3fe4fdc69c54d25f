#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Offsets, ranges and word boundaries in a file's text. Nothing here depends on its language.
namespace reliquary::tools::lsp::source {

struct Cursor {
  std::string path;
  std::size_t offset = 0;  // in bytes
};

struct FileRange {
  std::string path;
  std::size_t begin = 0;
  std::size_t end = 0;

  auto operator<=>(const FileRange&) const = default;
};

struct TextEdit {
  FileRange range;
  std::string new_text;

  auto operator<=>(const TextEdit&) const = default;
};

// Includes the dot of a qualified name.
constexpr bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.';
}

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }

inline std::size_t find_name_begin(std::string_view text, std::size_t offset) {
  while (offset > 0 && is_name_character(text[offset - 1])) --offset;
  return offset;
}

inline std::size_t find_name_end(std::string_view text, std::size_t offset) {
  while (offset < text.size() && is_name_character(text[offset])) ++offset;
  return offset;
}

inline std::size_t find_line_begin(std::string_view text, std::size_t offset) {
  while (offset > 0 && !is_line_break(text[offset - 1])) --offset;
  return offset;
}

inline std::size_t find_line_end(std::string_view text, std::size_t offset) {
  while (offset < text.size() && !is_line_break(text[offset])) ++offset;
  return offset;
}

inline std::size_t skip_blanks(std::string_view text, std::size_t offset) {
  while (offset < text.size() && is_blank(text[offset])) ++offset;
  return offset;
}

// Returns "Hands" for "relics.Monk.Hands".
inline std::string_view get_last_component(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

// Returns whether `query` is a subsequence of `name`, ignoring letter case.
inline bool is_fuzzy_match(std::string_view name, std::string_view query) {
  std::size_t match_count = 0;
  for (const char c : name) {
    if (match_count < query.size() && (c | 0x20) == (query[match_count] | 0x20)) ++match_count;
  }
  return match_count == query.size();
}

}  // namespace reliquary::tools::lsp::source
