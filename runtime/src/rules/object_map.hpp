#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <reliquary/ids.hpp>
#include <utility>
#include <vector>

namespace reliquary::rules {

// An immutable hash table that returns a default value for a missing key. It is sized to avoid
// collisions.
template <class T>
class ObjectMap {
 public:
  ObjectMap() = default;

  explicit ObjectMap(const std::vector<std::pair<ObjectId, T>>& entries) {
    const std::size_t min_size = std::bit_ceil(entries.size() + 1);
    for (std::size_t size = min_size; !try_fill(entries, size) && size < 8 * min_size;) size *= 2;
  }

  // Faster if `key` is usually present.
  [[nodiscard]] const T& find_likely(ObjectId key) const {
    const Bucket& bucket = buckets_[get_home_index(key)];
    if (bucket.key == key) [[likely]] {
      return bucket.value;
    }
    return (*this)[key];
  }

  // Does not branch on whether `key` is present.
  [[nodiscard]] const T& operator[](ObjectId key) const {
    std::uint32_t index = get_home_index(key);
    while (buckets_[index].overflows && buckets_[index].key != key) [[unlikely]] {
      index = (index + 1) & (size_ - 1);
    }
    const std::uint32_t found = 0U - std::uint32_t{buckets_[index].key == key};
    return buckets_[(index & found) | (size_ & ~found)].value;
  }

 private:
  struct alignas(16) Bucket {
    ObjectId key;
    bool overflows = false;
    T value{};
  };

  [[nodiscard]] std::uint32_t get_home_index(ObjectId key) const {
    const std::uint32_t hashed = key.index * 0x9e37'79b9U;
    return static_cast<std::uint32_t>(std::uint64_t{hashed} * size_ >> 32);
  }

  bool try_fill(const std::vector<std::pair<ObjectId, T>>& entries, std::size_t size) {
    buckets_.assign(size + 1, {});
    size_ = static_cast<std::uint32_t>(size);
    bool is_collision_free = true;
    for (const auto& [key, value] : entries) {
      std::uint32_t index = get_home_index(key);
      for (; buckets_[index].key; index = (index + 1) & (size_ - 1)) {
        buckets_[index].overflows = true;
        is_collision_free = false;
      }
      buckets_[index].key = key;
      buckets_[index].value = value;
    }
    return is_collision_free;
  }

  std::vector<Bucket> buckets_{2};  // and the default at the end
  std::uint32_t size_ = 1;
};

}  // namespace reliquary::rules
