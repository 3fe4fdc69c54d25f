#pragma once

#include <reliquary/handles.hpp>

#include "rules/catalog.hpp"

namespace reliquary::state {

// An item that a formula refers to. A counted, new or destroyed one has no entity.
struct ItemSubject {
  rules::ItemIndex item = rules::no_item;
  Entity entity{};
};

// The subjects of a formula. Any of the entities may be empty or stale.
struct FormulaContext {
  Entity self{};
  std::uint8_t player = 0;  // whose rules apply
  Entity target{};
  ItemSubject item{};
  Entity former_carrier{};  // of a dying `self`
};

}  // namespace reliquary::state
