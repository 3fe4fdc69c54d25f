#pragma once

#include <reliquary/export.h>

#include <memory>
#include <reliquary/handles.hpp>
#include <reliquary/number.hpp>
#include <vector>

namespace reliquary {

namespace detail {
struct WorldData;
}

/// A value that a command would change. A stat that the entity lacks counts as 0.
struct ValueChange {
  TypeId stat{};
  Number before{};
  Number after{};

  bool operator==(const ValueChange&) const = default;
};

/// What a command would do to one entity, as `World::preview` fills it in. Keep the object between
/// calls: it reuses its memory. It stays valid when the world changes or is destroyed.
class RELIQUARY_API Preview {
 public:
  Preview();
  Preview(Preview&& other) noexcept;
  Preview& operator=(Preview&& other) noexcept;
  ~Preview();

  std::vector<ValueChange> stats;        ///< in written order; for a pool, its maximum
  std::vector<ValueChange> pools;        ///< the current amounts
  std::vector<TypeId> gained_abilities;  ///< in the order of `World::get_abilities`
  std::vector<TypeId> lost_abilities;    ///< likewise

 private:
  friend class World;
  std::unique_ptr<detail::WorldData> workspace_;
};

}  // namespace reliquary
