#pragma once

#include <cstdint>
#include <optional>
#include <reliquary/files.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::tools::lsp::workspace {

enum class DocumentKind : std::uint8_t { none, yaml, nyan, manifest, scenario };

[[nodiscard]] DocumentKind get_document_kind(std::string_view path);

// Returns the path of the manifest in `directory`, or nullopt.
[[nodiscard]] std::optional<std::string> find_manifest(const FileSystem& files,
                                                       const std::string& directory);

// The mods to load.
struct Layout {
  // Each element is the paths of one load: sibling mods, or one mod without a manifest.
  std::set<std::vector<std::string>> groups;
  std::vector<std::string> mod_search_paths;  // the parent directories of the mods
};

// Finds the mods in the workspace folders `roots`, and the mods of `open_files`.
[[nodiscard]] Layout find_layout(const FileSystem& files, const std::set<std::string>& roots,
                                 const std::vector<std::string>& open_files);

}  // namespace reliquary::tools::lsp::workspace
