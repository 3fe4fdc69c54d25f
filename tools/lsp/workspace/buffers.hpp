#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <reliquary/files.hpp>
#include <reliquary/syntax.hpp>
#include <string>
#include <utility>
#include <vector>

namespace reliquary::tools::lsp::workspace {

// One version of a document that is open in the editor.
struct Buffer {
  std::string text;
  std::string uri{};  // as the client sent it
  std::int64_t version = 0;
  std::string canonical_path{};
  mutable std::shared_ptr<const syntax::Tree> tree{};  // null until `Buffers::get_tree` is called
};

// Overlays buffers on a file system. An unsaved buffer and its parent directories exist in it too.
class Buffers final : public FileSystem {
 public:
  explicit Buffers(std::shared_ptr<const FileSystem> base) : base_{std::move(base)} {}

  void set_buffer(const std::string& path, Buffer buffer);
  void remove_buffer(const std::string& path) { buffers_.erase(path); }
  // Follows symbolic links. Returns null if the file is not open.
  [[nodiscard]] const Buffer* find_buffer(const std::string& path) const;
  [[nodiscard]] const std::map<std::string, Buffer>& get_all() const { return buffers_; }
  // Returns an empty string if the file cannot be read.
  [[nodiscard]] std::string get_text(const std::string& path) const;
  // Returns the syntax tree of a YAML or nyan file. Parses each version of a buffer at most once.
  [[nodiscard]] std::shared_ptr<const syntax::Tree> get_tree(const std::string& path) const;

  [[nodiscard]] FileKind kind(const std::string& path) const override;
  Expected<std::vector<DirectoryEntry>> list(const std::string& directory) const override;
  Expected<std::string> read(const std::string& path, std::size_t max_bytes) const override;
  [[nodiscard]] std::string canonical(const std::string& path) const override {
    return base_->canonical(path);
  }

 private:
  std::shared_ptr<const FileSystem> base_;
  std::map<std::string, Buffer> buffers_;
};

// Maps all paths of one file, which differ by symbolic links, to the first that it was given.
class PathCache {
 public:
  explicit PathCache(const FileSystem& files) : files_{files} {}

  [[nodiscard]] const std::string& get_unique_path(const std::string& path);

 private:
  const FileSystem& files_;
  std::map<std::string, std::string> by_path_;
  std::map<std::string, std::string> by_canonical_path_;
};

}  // namespace reliquary::tools::lsp::workspace
