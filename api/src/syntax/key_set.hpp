#pragma once

#include <array>
#include <reliquary/syntax.hpp>
#include <string_view>
#include <unordered_map>

namespace reliquary::syntax {

// Detects duplicate keys. Most mappings are short, so it allocates only from the 17th key on.
class KeySet {
 public:
  explicit KeySet(const Tree& tree) : tree_{tree} {}

  // Returns an earlier key with the same value, or inserts `key` and returns null.
  const Node* insert(const Node& key) {
    if (key.kind != NodeKind::scalar || key.is_invalid) return nullptr;
    const std::string_view value = tree_.get_value(key);
    for (std::size_t index = 0; index < inline_count_; ++index) {
      if (tree_.get_value(*inline_keys_[index]) == value) return inline_keys_[index];
    }
    if (inline_count_ < inline_keys_.size()) {
      inline_keys_[inline_count_++] = &key;
      return nullptr;
    }
    const auto [found, is_new] = overflow_keys_.try_emplace(value, &key);
    return is_new ? nullptr : found->second;
  }

 private:
  const Tree& tree_;
  std::array<const Node*, 16> inline_keys_{};
  std::size_t inline_count_ = 0;
  std::unordered_map<std::string_view, const Node*> overflow_keys_;
};

}  // namespace reliquary::syntax
