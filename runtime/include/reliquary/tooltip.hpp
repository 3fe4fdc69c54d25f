#pragma once

#include <reliquary/export.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <reliquary/graph.hpp>
#include <reliquary/number.hpp>
#include <reliquary/world.hpp>
#include <string>
#include <vector>

// What an item does for a holder, in English, derived from the rules alone.
namespace reliquary {

namespace tooltip {
class EquipmentUses;
}

/// A run of a line's text, which a game can colour, link, translate or replace with an icon.
struct TooltipPart {
  /// The values are stable: new ones are appended.
  enum class Kind : std::uint8_t {
    text = 0,    ///< connecting words and punctuation
    name = 1,    ///< the `name` member of `object`, or else the last component of its full name
    number = 2,  ///< `number`, which may be the value of a formula
    formula = 3  ///< a condition, or a formula whose subjects are unknown, as it was written
  };

  Kind kind = Kind::text;
  std::string text{};
  ObjectId object{};  ///< `World::type` converts it
  Number number{};

  bool operator==(const TooltipPart&) const = default;
};

/// One sentence.
struct TooltipLine {
  /// The values are stable: new ones are appended.
  enum class Kind : std::uint8_t {
    bonus = 0,       ///< `source` is the Bonus, or the item for its `equip_stats`
    ability = 1,     ///< `source` is the Ability that holding the item enables or disables
    trigger = 2,     ///< `source` is the Trigger
    use = 3,         ///< `source` is the UseItem
    cost = 4,        ///< the cost and cooldown of the preceding line, with the same `source`
    restriction = 5  ///< `source` is the entry
  };

  Kind kind = Kind::bonus;
  ObjectId source{};
  bool is_active = true;  ///< false if a `when` or `requires` is known not to hold now
  std::vector<TooltipPart> parts{};

  bool operator==(const TooltipLine&) const = default;
};

/// What one item does for one holder.
struct Tooltip {
  /// Further lines are omitted.
  static constexpr std::size_t max_lines = 100;

  ObjectId inventory{};  ///< where the item is or would be; invalid if no inventory admits it
  ObjectId entry{};      ///< the element of its `allowed_items` that admits the item
  std::vector<TooltipLine> lines{};
  bool is_truncated = false;  ///< lines were omitted

  bool operator==(const Tooltip&) const = default;
};

/// Returns what `item` does for `holder` under its owner's rules. `item` is a type, a slot of
/// `holder`, a unique item or a pile. It is described in the inventory that holds it, or else in
/// the first active one that admits it. Formulas are evaluated on the current state; one is
/// printed instead if it reads an absent `target`, or a stat that taking the item would change.
/// Returns an empty tooltip for a stale handle or a free slot.
[[nodiscard]] RELIQUARY_API Tooltip make_tooltip(const World& world, Entity holder, ItemRef item,
                                                 Entity target = {});

/// A graph, with the lookup table that tooltips without a world need. Construction visits every
/// object, so keep it for all tooltips of that graph. It is immutable, and a copy is cheap.
class RELIQUARY_API TooltipIndex {
 public:
  /// Throws std::logic_error if `graph` comes from a failed load.
  explicit TooltipIndex(const Graph& graph);

  [[nodiscard]] const Graph& get_graph() const { return graph_; }
  /// For the library's own use.
  [[nodiscard]] const tooltip::EquipmentUses& get_equipment_uses() const { return *uses_; }

 private:
  Graph graph_;
  std::shared_ptr<const tooltip::EquipmentUses> uses_;
};

/// Returns what the type `item` does for the type `holder` in `inventory`, or by default in the
/// first inventory that admits it. Formulas are printed, and uses that need another item name it.
/// If `holder` is invalid, it describes what the item does wherever it is equipped.
[[nodiscard]] RELIQUARY_API Tooltip make_tooltip(const TooltipIndex& index, ObjectId holder,
                                                 ObjectId item, ObjectId inventory = {});

/// Returns the parts of `line` joined, followed by " (inactive)" unless it is active.
[[nodiscard]] RELIQUARY_API std::string to_text(const TooltipLine& line);
/// Returns all lines as one paragraph: "+6 Attack. Use: 100 damage to the target."
[[nodiscard]] RELIQUARY_API std::string to_text(const Tooltip& tooltip);

}  // namespace reliquary
