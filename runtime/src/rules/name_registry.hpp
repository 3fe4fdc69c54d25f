#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace reliquary::rules {

// Interns qualified names for the whole process, so that an id means the same name in every world.
// Indexes depend on what the process loaded before, so no result may depend on their order.
class NameRegistry {
 public:
  struct Entry {
    std::uint32_t index;
    std::string_view name;  // valid until the process ends
  };

  static NameRegistry& for_types();
  static NameRegistry& for_fields();

  Entry intern(std::string_view name);
  // Returns an empty view if `index` was never returned by `intern`.
  [[nodiscard]] std::string_view get_name(std::uint32_t index) const;

 private:
  mutable std::mutex mutex_;
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, std::uint32_t> indexes_;
};

}  // namespace reliquary::rules
