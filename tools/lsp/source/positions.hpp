#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace reliquary::tools::lsp::source {

// Both are zero-based, and `character` counts UTF-16 code units.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;

  bool operator==(const Position&) const = default;
};

// Converts between positions and byte offsets of a text, which must outlive it.
class LineIndex {
 public:
  // The first line starts at `first_offset`: editors do not count a file's byte order mark.
  explicit LineIndex(std::string_view text, std::size_t first_offset = 0);

  // Clamps `position` to the end of its line, or of the text.
  [[nodiscard]] std::size_t to_offset(Position position) const;
  [[nodiscard]] Position to_position(std::size_t offset);

 private:
  std::string_view text_;
  std::vector<std::size_t> line_offsets_;
  // The previous result. Counting from it avoids quadratic time in a file of one long line.
  std::size_t last_offset_;
  Position last_position_;
};

}  // namespace reliquary::tools::lsp::source
