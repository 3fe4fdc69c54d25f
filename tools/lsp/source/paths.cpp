#include "lsp/source/paths.hpp"

#include <charconv>
#include <filesystem>
#include <format>

#include "common/paths.hpp"
#include "common/text.hpp"
#include "lsp/source/text.hpp"

namespace reliquary::tools::lsp::source {
namespace {

std::optional<std::string> decode_percent_escapes(std::string_view text) {
  std::string result;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    auto byte = static_cast<unsigned char>(text[offset]);
    if (byte == '%') {
      if (text.size() - offset < 3) return {};
      const char* digits = &text[offset + 1];
      if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) return {};
      offset += 2;
    }
    if (byte == 0) return {};
    result += static_cast<char>(byte);
  }
  return result;
}

std::string normalize_path(std::string_view path) {
  const std::filesystem::path native = to_native_path(path);
  std::u8string text = native.lexically_normal().generic_u8string();
  if (native.has_relative_path() && text.size() > 1 && text.ends_with('/')) text.pop_back();
  return {text.begin(), text.end()};
}

}  // namespace

std::optional<std::string> uri_to_path(std::string_view uri) {
  if (to_lower_case(uri.substr(0, 6)) != "file:/") return {};
  uri.remove_prefix(5);
  if (uri.starts_with("///")) uri.remove_prefix(2);
  if (uri.starts_with("//localhost/")) uri.remove_prefix(11);
  std::optional<std::string> path = decode_percent_escapes(uri);
  if (!path) return {};
#ifdef _WIN32
  if (path->size() > 2 && (*path)[2] == ':')
    path = to_lower_case(path->substr(1, 1)) + path->substr(2);
#else
  if (uri.starts_with("//")) return {};  // a file on another host
#endif
  return normalize_path(*path);
}

std::string path_to_uri(std::string_view path) {
  std::string uri = path.starts_with("//")  ? "file:"
                    : path.starts_with('/') ? "file://"
                                            : "file:///";
  for (const char c : normalize_path(path)) {
    if (is_name_character(c) || c == '/' || c == '-' || c == '~') {
      uri += c;
    } else {
      uri += std::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return uri;
}

std::string_view get_file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_within(std::string_view path, std::string_view directory) {
  return path.starts_with(directory) && (path.size() == directory.size() ||
                                         directory.ends_with('/') || path[directory.size()] == '/');
}

}  // namespace reliquary::tools::lsp::source
