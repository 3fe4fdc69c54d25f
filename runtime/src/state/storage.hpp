#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <new>
#include <vector>

#include "admission/simd.hpp"

namespace reliquary::state {

[[nodiscard]] void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes);

// For large arrays that are read at random: it requests huge pages.
template <class T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <class Other>
  PageAllocator(const PageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_pages(memory, count * sizeof(T)); }
  bool operator==(const PageAllocator&) const = default;
};

template <class T>
using PagedVector = std::vector<T, PageAllocator<T>>;

// Arrays of T, addressed by offset so that a copy of the world needs no pointer updates. Each may
// be read `simd::lane_count` elements past its end.
template <class T>
class Arena {
 public:
  // Returns the offset of `size` zeros.
  std::uint32_t allocate(std::size_t size) {
    if (auto& free_list = free_lists_[size]; !free_list.empty()) {
      const std::uint32_t offset = free_list.back();
      free_list.pop_back();
      std::fill_n(at(offset), size, T{});
      return offset;
    }
    const std::size_t offset = values_.size() - admission::simd::lane_count;
    if (offset + size > std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc{};
    values_.resize(values_.size() + size);
    return static_cast<std::uint32_t>(offset);
  }
  void release(std::uint32_t offset, std::size_t size) { free_lists_[size].push_back(offset); }

  [[nodiscard]] T* at(std::size_t offset) { return values_.data() + offset; }

 private:
  PagedVector<T> values_ = PagedVector<T>(admission::simd::lane_count);
  std::map<std::size_t, std::vector<std::uint32_t>> free_lists_;
};

}  // namespace reliquary::state
