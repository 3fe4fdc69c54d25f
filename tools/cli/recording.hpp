#pragma once

#include <fstream>
#include <reliquary/expected.hpp>
#include <string>
#include <string_view>

namespace reliquary::tools::cli {

// The file of `play --record`. Each change is written at once, so a signal or a crash loses no
// completed line. Until `create` succeeds, the other functions do nothing.
class Recording {
 public:
  // Fails if a file exists at `path`.
  Expected<void> create(const std::string& path);

  void append(std::string_view text);
  void replace(std::string_view text);
  [[nodiscard]] bool has_failed() const { return has_failed_; }

 private:
  std::string path_;
  std::ofstream stream_;
  bool has_failed_ = false;
};

}  // namespace reliquary::tools::cli
