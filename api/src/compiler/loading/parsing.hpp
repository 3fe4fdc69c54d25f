#pragma once

#include <memory>
#include <reliquary/load.hpp>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "declarations/parsed_file.hpp"

class reliquary::ParseCache {
 public:
  std::unordered_map<std::string, std::shared_ptr<const declarations::ParsedFile>> by_path;
};

namespace reliquary::loading {

using SharedFile = std::shared_ptr<const declarations::ParsedFile>;

// Parses `source` in the language that its extension indicates.
[[nodiscard]] SharedFile parse(std::shared_ptr<const support::Source> source, unsigned threads);

// Returns one file for each path, or null for one that cannot be read. If the object limit is
// exceeded, all are null.
[[nodiscard]] std::vector<SharedFile> parse_files(std::span<const std::string> paths,
                                                  const FileSystem& files,
                                                  const LoadOptions& options,
                                                  std::vector<Diagnostic>& diagnostics);

}  // namespace reliquary::loading
