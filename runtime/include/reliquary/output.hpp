#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

namespace reliquary {

/// Where a query writes its list. It refers to the caller's container, so create it in the call.
template <class T>
class Output {
 public:
  using Writer = void (*)(void* target, std::size_t index, const T& element);

  /// Replaces the contents of `list`. This allocates only if its capacity is too small.
  Output(std::vector<T>& list)
      : Output{&list, static_cast<std::size_t>(-1),
               [](void* target, std::size_t, const T& element) {
                 static_cast<std::vector<T>*>(target)->push_back(element);
               }} {
    list.clear();
  }

  /// Fills a span or an array from its start. Elements that do not fit are only counted.
  template <class Buffer>
    requires std::convertible_to<Buffer, std::span<T>>
  Output(Buffer&& buffer)  // NOLINT(bugprone-forwarding-reference-overload): constrained
      : Output{std::span<T>{buffer}.data(), std::span<T>{buffer}.size(),
               [](void* target, std::size_t index, const T& element) {
                 static_cast<T*>(target)[index] = element;
               }} {}

  /// For language bindings: calls `write` for the first `capacity` elements. `write` must not use
  /// the world.
  Output(void* target, std::size_t capacity, Writer write)
      : target_{target}, capacity_{capacity}, write_{write} {}

  void push_back(const T& element) {
    if (size_ < capacity_) write_(target_, size_, element);
    ++size_;
  }
  /// Returns the number of elements so far, including those that did not fit.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void* target_;
  std::size_t capacity_;
  Writer write_;
  std::size_t size_ = 0;
};

}  // namespace reliquary
