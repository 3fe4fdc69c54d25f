#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace reliquary::yaml {

// The entry that is most probably misindented.
struct IndentError {
  std::uint32_t offset = 0;
  int column = 0;
  int expected_column = 0;
  int alternative_column = -1;
};

// The columns of the open keys and dashes. When a line matches none of them, the error is often in
// an earlier line, and the history kept here identifies which.
class IndentStack {
 public:
  struct Level {
    int column = 0;
    std::uint32_t first_entry = 0;  // offsets
    std::uint32_t last_entry = 0;
    int closed_column = -1;      // of the level that the last entry closed
    bool follows_empty = false;  // the entry before the last one has no value
  };

  explicit IndentStack(std::string_view text) : text_{text} {}

  void clear() { levels_.clear(); }
  // Returns the open level in `column`, or null.
  [[nodiscard]] const Level* find_level(int column) const;

  // Returns nullopt if an entry at `offset` may be in `column`. `follows_empty` is true if the
  // previous entry has no value yet.
  [[nodiscard]] std::optional<IndentError> find_indent_error(int column, std::uint32_t offset,
                                                             bool follows_empty) const;
  void add_entry(int column, std::uint32_t offset, bool follows_empty);

 private:
  [[nodiscard]] bool has_unusual_step(const Level& outer, const Level& level, int column) const;

  std::string_view text_;
  std::vector<Level> levels_;
  std::array<std::uint32_t, 9> step_counts_{};  // how often the file indents by each width
};

}  // namespace reliquary::yaml
