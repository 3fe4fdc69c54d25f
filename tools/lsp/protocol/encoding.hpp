#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "lsp/protocol/methods.hpp"
#include "lsp/source/positions.hpp"
#include "lsp/source/text.hpp"

namespace reliquary::tools::lsp::protocol {

// Throws a ResponseError unless `line` and `character` are non-negative integers.
[[nodiscard]] source::Position decode_position(const Json& position);
// Returns the path for `object["uri"]`, or nullopt if that is no file URI.
[[nodiscard]] std::optional<std::string> decode_path(const Json& object);

// Converts between byte ranges of files and the protocol's structures. It caches the texts that it
// reads, so use one for each message.
class Encoder {
 public:
  explicit Encoder(const ServerState& state) : state_{state} {}

  [[nodiscard]] std::size_t decode_offset(const std::string& path, const Json& position);
  [[nodiscard]] source::Position to_position(const std::string& path, std::size_t offset);
  [[nodiscard]] const std::string& get_uri(const std::string& path) {
    return get_document(path).uri;
  }
  // Returns null unless the file is open.
  [[nodiscard]] Json get_version(const std::string& path);
  [[nodiscard]] Json encode_range(const source::FileRange& range);
  [[nodiscard]] Json encode_location(const source::FileRange& range);
  [[nodiscard]] Json encode_diagnostic(const Diagnostic& diagnostic);
  [[nodiscard]] Json encode_workspace_edit(const std::vector<source::TextEdit>& edits);

 private:
  struct Document {
    Document(const workspace::Buffers& buffers, const std::string& path);

    const workspace::Buffer* buffer;
    std::string disk_text;  // only if there is no buffer
    std::string uri;
    source::LineIndex lines;
  };

  Document& get_document(const std::string& path);

  const ServerState& state_;
  std::map<std::string, Document> documents_;
};

[[nodiscard]] inline source::FileRange to_file_range(const Location& location) {
  return {location.file, location.begin, location.end};
}

}  // namespace reliquary::tools::lsp::protocol
