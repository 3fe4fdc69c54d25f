#pragma once

#include <cstdint>
#include <mutex>
#include <reliquary/diagnostic.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::support {

// A file's path and its bytes as they are stored. Thread-safe.
class Source {
 public:
  Source(std::string path, std::string text) : path_{std::move(path)}, text_{std::move(text)} {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string_view text() const { return text_; }

  // The first call indexes the file. Later calls take constant time.
  [[nodiscard]] Location locate(std::uint32_t begin, std::uint32_t end) const;

 private:
  struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
  };

  [[nodiscard]] Position advance_position(Position from, std::size_t begin, std::size_t end) const;
  [[nodiscard]] Position compute_position(std::size_t offset) const;

  std::string path_;
  std::string text_;
  mutable std::once_flag indexed_;
  mutable std::vector<Position> checkpoints_;  // at fixed intervals, since a line can be huge
};

}  // namespace reliquary::support
