#include "rules/name_registry.hpp"

namespace reliquary::rules {

// Never destroyed, since a game's static objects may still use a world at exit.
NameRegistry& NameRegistry::for_types() {
  static auto* const registry = new NameRegistry;
  return *registry;
}

NameRegistry& NameRegistry::for_fields() {
  static auto* const registry = new NameRegistry;
  return *registry;
}

NameRegistry::Entry NameRegistry::intern(std::string_view name) {
  const std::scoped_lock lock{mutex_};
  auto found = indexes_.find(name);
  if (found == indexes_.end()) {
    const auto index = static_cast<std::uint32_t>(names_.size());
    found = indexes_.emplace(names_.emplace_back(name), index).first;
  }
  return {found->second, found->first};
}

std::string_view NameRegistry::get_name(std::uint32_t index) const {
  const std::scoped_lock lock{mutex_};
  return index < names_.size() ? names_[index] : std::string_view{};
}

}  // namespace reliquary::rules
