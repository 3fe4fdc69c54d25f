#pragma once

#include <optional>

#include "graph/data.hpp"

namespace reliquary::graph {

[[nodiscard]] inline std::size_t count_elements(Value collection) {
  return collection.as_set().size() + collection.as_map().size();
}

// Returns the element of a set, or the key of a map, at `index`.
[[nodiscard]] inline Value get_key(Value collection, std::size_t index) {
  return collection.kind() == Value::Kind::set ? collection.as_set()[index]
                                               : collection.as_map()[index].key;
}

// Maps each element of a set or key of a map to the index of its first occurrence.
class KeyIndex {
 public:
  static constexpr std::uint32_t none = HashIndex::none;

  explicit KeyIndex(Value collection) : collection_{collection}, size_{count_elements(collection)} {
    constexpr std::size_t max_linear_size = 8;
    if (size_ <= max_linear_size) return;
    index_.emplace(size_);
    for (std::uint32_t index = 0; index < size_; ++index) {
      const Value key = get_key(collection, index);
      index_->insert(hash(key), index, [&](std::uint32_t other) { return has_key_at(other, key); });
    }
  }

  [[nodiscard]] std::uint32_t find(Value key) const {
    if (index_)
      return index_->find(hash(key), [&](std::uint32_t index) { return has_key_at(index, key); });
    for (std::uint32_t index = 0; index < size_; ++index) {
      if (has_key_at(index, key)) return index;
    }
    return none;
  }

 private:
  static std::uint64_t hash(Value key) {
    if (!key.as_text().empty()) return hash_text(key.as_text());
    return static_cast<std::uint64_t>(key.get_payload()) + key.as_object().index;
  }

  [[nodiscard]] bool has_key_at(std::uint32_t index, Value key) const {
    return get_key(collection_, index) == key;
  }

  Value collection_;
  std::size_t size_;
  std::optional<HashIndex> index_;
};

}  // namespace reliquary::graph
