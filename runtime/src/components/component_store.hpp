#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/mp11/algorithm.hpp>
#include <functional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "components/components.hpp"

namespace reliquary::components {

template <class T>
inline constexpr std::size_t component_index = boost::mp11::mp_find<Component, T>::value;

// Each entity's components, in a list sorted by descending type, then by key. Link members can be
// numerous, and so come first, where no other change shifts them. Writing to any list invalidates
// all pointers and views.
class ComponentStore {
 public:
  // Entities without components share list 0, which stays empty.
  using ListIndex = std::uint32_t;

  [[nodiscard]] std::span<const Component> get_list(ListIndex list) const {
    return {lists_[list].data(), lists_[list].size()};
  }

  template <class T>
  [[nodiscard]] auto get_all(ListIndex list) const {
    return view_as<T>(std::ranges::equal_range(get_list(list), component_index<T>, std::greater{},
                                               &Component::index));
  }

  // Returns the components of type T with keys from `first_key` to below `end_key`.
  template <class T>
  [[nodiscard]] auto get_range(ListIndex list, std::uint64_t first_key,
                               std::uint64_t end_key) const {
    const auto begin = get_list(list).begin();
    return view_as<T>(
        {begin + search<T>(list, first_key).first, begin + search<T>(list, end_key).first});
  }

  template <class T>
  [[nodiscard]] const T* find(ListIndex list, std::uint64_t key) const {
    const auto [index, found] = search<T>(list, key);
    return found ? std::get_if<T>(&lists_[list][index]) : nullptr;
  }

  // Adds `component`, or replaces the one with the same key.
  template <class T>
  void put(ListIndex& list, T component) {
    if (list == 0) list = allocate_list();
    const auto [index, found] = search<T>(list, component.get_key());
    if (found) {
      lists_[list][index] = component;
    } else {
      lists_[list].emplace(lists_[list].begin() + index, component);
    }
  }

  template <class T>
  void erase(ListIndex& list, std::uint64_t key) {
    const auto [index, found] = search<T>(list, key);
    if (found) erase_range(list, index, 1);
  }

  // Replaces the components of type T with keys from `first_key` to below `end_key`.
  // `replacements` is sorted by key.
  template <class T>
  void replace_range(ListIndex& list, std::uint64_t first_key, std::uint64_t end_key,
                     std::span<const T> replacements) {
    const std::ptrdiff_t first = search<T>(list, first_key).first;
    erase_range(list, first, search<T>(list, end_key).first - first);
    if (replacements.empty()) return;
    if (list == 0) list = allocate_list();
    lists_[list].insert(lists_[list].begin() + first, replacements.data(),
                        replacements.data() + replacements.size());
  }
  template <class T>
  void replace_all(ListIndex& list, std::span<const T> replacements = {}) {
    replace_range<T>(list, 0, ~std::uint64_t{0}, replacements);
  }

  void clear(ListIndex& list) { erase_range(list, 0, std::ssize(lists_[list])); }

 private:
  template <class T>
  [[nodiscard]] static auto view_as(std::span<const Component> components) {
    return components | std::views::transform([](const Component& each) -> const T& {
             return *std::get_if<T>(&each);
           });
  }

  // Returns the index at which the component is or would be, and whether it is there.
  template <class T>
  [[nodiscard]] std::pair<std::ptrdiff_t, bool> search(ListIndex list, std::uint64_t key) const {
    const std::span components = get_list(list);
    const auto position = std::ranges::partition_point(components, [&](const Component& each) {
      const T* same_type = std::get_if<T>(&each);
      return same_type != nullptr ? same_type->get_key() < key : each.index() > component_index<T>;
    });
    const T* found = position != components.end() ? std::get_if<T>(&*position) : nullptr;
    return {position - components.begin(), found != nullptr && found->get_key() == key};
  }

  ListIndex allocate_list() {
    if (free_lists_.empty()) {
      lists_.emplace_back();
      free_lists_.reserve(lists_.capacity());  // so that erasing never allocates
      return static_cast<ListIndex>(lists_.size() - 1);
    }
    const ListIndex list = free_lists_.back();
    free_lists_.pop_back();
    return list;
  }

  void erase_range(ListIndex& list, std::ptrdiff_t first, std::ptrdiff_t count) {
    if (count == 0) return;
    auto& components = lists_[list];
    components.erase(components.begin() + first, components.begin() + first + count);
    if (components.empty()) free_lists_.push_back(std::exchange(list, 0));
  }

  std::vector<boost::container::small_vector<Component, 2>> lists_{1};
  std::vector<ListIndex> free_lists_;
};

}  // namespace reliquary::components
