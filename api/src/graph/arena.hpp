#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace reliquary::graph {

// Memory for one generation of a graph, freed all at once. Keeps earlier generations alive.
class GraphArena {
 public:
  explicit GraphArena(std::shared_ptr<const GraphArena> earlier = {})
      : earlier_{std::move(earlier)} {}
  GraphArena(const GraphArena&) = delete;
  GraphArena& operator=(const GraphArena&) = delete;
  ~GraphArena() {
    // Iterative, because recursive destruction of a long chain would overflow the stack.
    while (earlier_.use_count() == 1) earlier_ = std::shared_ptr{earlier_->earlier_};
  }

  // Allocates `size` elements: a copy of `prefix`, then value-initialized ones.
  template <class T>
  std::span<T> make_array(std::size_t size, std::span<const T> prefix = {}) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    T* first = static_cast<T*>(allocate(size * sizeof(T)));
    std::uninitialized_value_construct(std::uninitialized_copy(prefix.begin(), prefix.end(), first),
                                       first + size);
    return {first, size};
  }

  template <class T>
  std::span<const T> copy(const std::vector<T>& elements) {
    return make_array<T>(elements.size(), elements);
  }

  template <class T>
  const T* store(const T& value) {
    return make_array<T>(1, {&value, 1}).data();
  }

  std::string_view join(std::initializer_list<std::string_view> parts) {
    std::size_t size = 0;
    for (const std::string_view part : parts) size += part.size();
    char* const first = static_cast<char*>(allocate(size));
    char* next = first;
    for (const std::string_view part : parts) next = std::copy(part.begin(), part.end(), next);
    return {first, size};
  }

 private:
  static constexpr std::size_t alignment = 8;
  static constexpr std::size_t max_block_size = std::size_t{1} << 20;

  void* allocate(std::size_t size) {
    size = (size + alignment - 1) & ~(alignment - 1);
    if (size > remaining_bytes_) {
      if (size > block_size_ / 4) return add_block(size);
      next_ = add_block(remaining_bytes_ = block_size_);
    }
    remaining_bytes_ -= size;
    return std::exchange(next_, next_ + size);
  }

  std::byte* add_block(std::size_t size) {
    block_size_ = std::min(max_block_size, block_size_ + size);
    return blocks_.emplace_back(new std::byte[size]).get();
  }

  std::shared_ptr<const GraphArena> earlier_;
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::byte* next_ = nullptr;
  std::size_t remaining_bytes_ = 0;
  std::size_t block_size_ = 1024;
};

}  // namespace reliquary::graph
