#pragma once

#include <optional>
#include <string>
#include <string_view>

// The server's paths are absolute, with `/` as the separator and none at the end.
namespace reliquary::tools::lsp::source {

// Returns nullopt unless `uri` is a well-formed `file:` URI.
[[nodiscard]] std::optional<std::string> uri_to_path(std::string_view uri);
[[nodiscard]] std::string path_to_uri(std::string_view path);

[[nodiscard]] std::string_view get_file_name(std::string_view path);
// Returns whether `path` is `directory` or a descendant of it.
[[nodiscard]] bool is_within(std::string_view path, std::string_view directory);

}  // namespace reliquary::tools::lsp::source
