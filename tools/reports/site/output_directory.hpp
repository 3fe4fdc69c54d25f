#pragma once

#include <filesystem>
#include <reliquary/expected.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::tools::reports::site {

// The directory that a site is written to. Files are staged in a hidden subdirectory, so the
// previous site is unchanged until `commit`. A marker file lists the generated files, and no other
// file is ever replaced or removed.
class OutputDirectory {
 public:
  // `path` must be missing, empty, or hold a previous site; otherwise `commit` fails.
  explicit OutputDirectory(std::string path);
  OutputDirectory(const OutputDirectory&) = delete;
  OutputDirectory& operator=(const OutputDirectory&) = delete;
  ~OutputDirectory();

  // `name` is relative to the directory. Does nothing after a failure.
  void stage_file(const std::string& name, std::string_view content);
  [[nodiscard]] bool has_failed() const { return !error_.empty(); }

  // Moves the staged files into place and removes obsolete ones, or returns the first error.
  Expected<void> commit();

 private:
  void open();
  void find_generated_files();
  void write_marker(const std::set<std::string>& names);
  void publish_files();
  // Runs `action` unless an earlier one has failed, and records its file system error.
  void run_unless_failed(const auto& action);

  std::string path_;
  std::filesystem::path root_;
  std::filesystem::path staging_;       // empty until it is created
  std::set<std::string> old_names_;     // generated files of the previous site
  std::vector<std::string> new_names_;  // in staging order
  std::string error_;
};

}  // namespace reliquary::tools::reports::site
