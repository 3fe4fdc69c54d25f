#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <reliquary/ids.hpp>
#include <span>
#include <utility>
#include <vector>

namespace reliquary::graph {

// For each object, an ascending list of T, stored in compressed sparse row form.
template <class T>
class AdjacencyList {
 public:
  using Pairs = std::vector<std::pair<ObjectId, T>>;

  AdjacencyList() = default;
  AdjacencyList(std::size_t object_count, const Pairs& pairs) {
    if (pairs.empty()) return;
    starts_.resize(object_count + 1);
    elements_.resize(pairs.size());
    for (const auto& pair : pairs) ++starts_[pair.first.index];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& pair : std::views::reverse(pairs)) {
      elements_[--starts_[pair.first.index]] = pair.second;
    }
    for (std::size_t index = 0; index < object_count; ++index) {
      const auto first = elements_.begin() + starts_[index];
      const auto last = elements_.begin() + starts_[index + 1];
      if (!std::is_sorted(first, last)) std::sort(first, last);
    }
  }

  std::span<const T> operator[](ObjectId object) const {
    if (starts_.empty()) return {};
    return {elements_.data() + starts_[object.index], elements_.data() + starts_[object.index + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<T> elements_;
};

}  // namespace reliquary::graph
