#include "lsp/workspace/buffers.hpp"

#include <algorithm>
#include <reliquary/assert.hpp>

#include "common/paths.hpp"

namespace reliquary::tools::lsp::workspace {

void Buffers::set_buffer(const std::string& path, Buffer buffer) {
  RELIQUARY_ASSERT(buffer.tree == nullptr);
  buffer.canonical_path = canonical(path);
  buffers_.insert_or_assign(path, std::move(buffer));
}

const Buffer* Buffers::find_buffer(const std::string& path) const {
  if (const auto entry = buffers_.find(path); entry != buffers_.end()) return &entry->second;
  const std::string canonical_path = canonical(path);
  for (const auto& [buffer_path, buffer] : buffers_) {
    if (buffer.canonical_path == canonical_path) return &buffer;
  }
  return nullptr;
}

std::string Buffers::get_text(const std::string& path) const {
  constexpr std::size_t max_bytes = std::size_t{32} << 20;  // above the loader's limit
  Expected<std::string> content = read(path, max_bytes);
  return content ? *std::move(content) : "";
}

std::shared_ptr<const syntax::Tree> Buffers::get_tree(const std::string& path) const {
  const SourceLanguage language = detect_language(path);
  RELIQUARY_ASSERT(language != SourceLanguage::none);
  const Buffer* buffer = find_buffer(path);
  if (buffer != nullptr && buffer->tree) return buffer->tree;
  auto tree = std::make_shared<const syntax::Tree>(syntax::parse(get_text(path), language));
  if (buffer != nullptr) buffer->tree = tree;
  return tree;
}

FileKind Buffers::kind(const std::string& path) const {
  const FileKind base_kind = base_->kind(path);
  if (base_kind != FileKind::missing) return base_kind;
  if (find_buffer(path) != nullptr) return FileKind::file;
  return list(path) ? FileKind::directory : FileKind::missing;
}

Expected<std::vector<DirectoryEntry>> Buffers::list(const std::string& directory) const {
  Expected<std::vector<DirectoryEntry>> entries = base_->list(directory);
  const std::string prefix = join_path(canonical(directory), "");
  for (const auto& [path, buffer] : buffers_) {
    if (!buffer.canonical_path.starts_with(prefix)) continue;
    if (!entries) entries = std::vector<DirectoryEntry>{};
    const std::size_t slash = buffer.canonical_path.find('/', prefix.size());
    std::string name = buffer.canonical_path.substr(prefix.size(), slash - prefix.size());
    if (name.empty() || std::ranges::contains(*entries, name, &DirectoryEntry::name)) continue;
    entries->push_back(
        {std::move(name), slash == std::string::npos ? FileKind::file : FileKind::directory});
  }
  return entries;
}

Expected<std::string> Buffers::read(const std::string& path, std::size_t max_bytes) const {
  if (const Buffer* buffer = find_buffer(path)) return buffer->text.substr(0, max_bytes);
  return base_->read(path, max_bytes);
}

const std::string& PathCache::get_unique_path(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path);
  if (is_new) {
    entry->second = by_canonical_path_.try_emplace(files_.canonical(path), path).first->second;
  }
  return entry->second;
}

}  // namespace reliquary::tools::lsp::workspace
