#include "cli/recording.hpp"

#include <cerrno>
#include <reliquary/files.hpp>
#include <system_error>

#include "common/paths.hpp"

namespace reliquary::tools::cli {

Expected<void> Recording::create(const std::string& path) {
  stream_.open(to_native_path(path), std::ios::binary | std::ios::noreplace);
  if (!stream_) return Error{std::generic_category().message(errno)};
  path_ = path;
  return {};
}

void Recording::append(std::string_view text) {
  if (!path_.empty() && !(stream_ << text << std::flush)) has_failed_ = true;
}

void Recording::replace(std::string_view text) {
  if (path_.empty()) return;
  stream_.close();
  const bool is_replaced = static_cast<bool>(replace_file(path_, text));
  if (is_replaced) stream_.open(to_native_path(path_), std::ios::binary | std::ios::app);
  has_failed_ = !is_replaced || !stream_;
}

}  // namespace reliquary::tools::cli
