#include "tooltip/tooltip_writer.hpp"

#include <algorithm>
#include <map>
#include <reliquary/formula.hpp>
#include <reliquary/items.hpp>
#include <set>

#include "tooltip/abilities.hpp"
#include "tooltip/boni.hpp"
#include "tooltip/effects.hpp"

namespace reliquary::tooltip {
namespace {

using LineKind = TooltipLine::Kind;

class TooltipWriter {
 public:
  TooltipWriter(const Graph& graph, const World* world, const Holder& holder, Entity target)
      : graph_{graph},
        holder_{holder},
        item_{holder.item},
        entry_{holder.inventory ? admission::find_entry(graph, holder.inventory, item_)
                                : ObjectId{}},
        is_equipped_{!holder.type ||
                     (entry_ && graph.value(entry_, member::entry_equips).as_bool())},
        context_{&graph, world, {"the holder", true, holder.entity}},
        use_context_{
            &graph, world, {"the user", true, holder.entity}, {"the target", false, target}},
        tooltip_{holder.inventory, entry_} {
    if (world != nullptr) {
      use_context_.item =
          holder.item_entity ? ItemRef{holder.item_entity} : ItemRef{world->type(item_)};
    }
    const std::vector<ObjectId> own = list_members(holder.type, member::game_entity_abilities);
    own_abilities_.insert(own.begin(), own.end());
    enabled_ = list_members(entry_, member::entry_enable_abilities);
    if (is_equipped_) enabled_.append_range(list_members(item_, member::item_equip_abilities));
    std::erase_if(enabled_, [&](ObjectId ability) { return !enabled_set_.insert(ability).second; });
  }

  Tooltip write() && {
    if (!holder_.holds_item) collect_pending_stats();
    add_boni();
    add_abilities();
    add_item_triggers();
    add_uses();
    if (entry_) add_restrictions();
    return std::move(tooltip_);
  }

 private:
  // `object` may be invalid.
  [[nodiscard]] std::vector<ObjectId> list_members(ObjectId object, MemberId member) const {
    return object ? list_objects(graph_, object, member) : std::vector<ObjectId>{};
  }
  [[nodiscard]] bool is_any_of(ObjectId object, const std::vector<ObjectId>& types) const {
    return object &&
           std::ranges::any_of(types, [&](ObjectId type) { return graph_.is_a(object, type); });
  }
  [[nodiscard]] bool has_stat(ObjectId stat) const {
    return !holder_.type ||
           std::ranges::contains(graph_.value(holder_.type, member::game_entity_stats).as_map(),
                                 Value::object(stat), &MapEntry::key);
  }

  void add_line(LineKind kind, ObjectId source, Phrase phrase, bool is_active = true) {
    if (phrase.empty()) return;
    if (tooltip_.lines.size() == Tooltip::max_lines) {
      tooltip_.is_truncated = true;
      return;
    }
    tooltip_.lines.push_back({kind, source, is_active, std::move(phrase).to_sentence()});
  }

  void collect_pending_stats() {
    std::vector<ObjectId> boni = list_members(entry_, member::entry_boni);
    if (is_equipped_) {
      boni.append_range(list_members(item_, member::item_equip_boni));
      for (const MapEntry& entry : graph_.value(item_, member::item_equip_stats).as_map()) {
        pending_stats_.insert(entry.key.as_object());
      }
    }
    for (const ObjectId bonus : boni) {
      pending_stats_.insert(context_.get_object(bonus, member::stat_bonus_stat));
    }
    context_.self.pending_stats = use_context_.self.pending_stats = &pending_stats_;
  }

  void add_boni() {
    if (is_equipped_) {
      for (const auto& [stat, amount] : graph_.value(item_, member::item_equip_stats).as_map()) {
        if (!has_stat(stat.as_object())) continue;
        add_line(LineKind::bonus, item_,
                 make_number(amount.as_number(), true) + " " + make_name(graph_, stat.as_object()));
      }
      for (const ObjectId bonus : list_members(item_, member::item_equip_boni)) add_bonus(bonus);
      for (const ObjectId bonus : list_members(item_, member::game_entity_boni)) {
        add_carrier_bonus(bonus, 1);
      }
      for (const TypeCount& grant : holder_.item_grants) {
        add_carrier_bonus(context_.world->get_object(grant.type), grant.count);
      }
    }
    for (const ObjectId bonus : list_members(entry_, member::entry_boni)) add_bonus(bonus);
    // The holder's own boni that require this entry.
    for (const ObjectId bonus : list_members(holder_.type, member::game_entity_boni)) {
      if (is_any_of(entry_, list_members(bonus, member::bonus_requires))) add_bonus(bonus);
    }
  }

  void add_carrier_bonus(ObjectId bonus, std::int64_t stack_count) {
    if (graph_.is_a(get_bonus_scope(graph_, bonus), builtin::carrier)) {
      add_bonus(bonus, true, stack_count);
    }
  }

  // With `is_from_item`, the source of `bonus` is the item and not the holder.
  void add_bonus(ObjectId bonus, bool is_from_item = false, std::int64_t stack_count = 1) {
    if (tooltip_.is_truncated) return;
    const bool lands_on_holder = is_from_item || has_self_scope(graph_, bonus);
    if (lands_on_holder && holder_.type) {
      const std::vector<ObjectId> types = list_members(bonus, member::bonus_player_wide);
      if (!types.empty() && !is_any_of(holder_.type, types)) return;
      const ObjectId stat = context_.get_object(bonus, member::stat_bonus_stat);
      if (stat && !has_stat(stat) && !graph_.is_a(bonus, builtin::resource_bonus)) return;
    }
    Phrase phrase = describe_bonus(context_, bonus, is_from_item);
    bool is_active = !lands_on_holder || context_.may_hold(bonus, member::bonus_when);
    if (stack_count > 1) phrase += ", " + make_count(stack_count) + " times";

    // The `requires` of an item's own bonus refers to what the item holds.
    std::vector<ObjectId> required = list_members(bonus, member::bonus_requires);
    if (!is_from_item) {
      std::erase_if(required, [&](ObjectId type) { return is_any_of(entry_, {type}); });
      is_active = is_active &&
                  std::ranges::all_of(required, [&](ObjectId type) { return may_use_entry(type); });
    }
    if (!required.empty()) {
      phrase += ", together with " + make_list(required, ", ", [&](ObjectId entry) {
                  const ObjectId item = context_.get_object(entry, member::entry_item);
                  return make_name(graph_, item && !graph_.is_abstract(item) ? item : entry);
                });
    }
    if (const Value limit = graph_.value(bonus, member::bonus_max_stacks); !limit.is_null()) {
      phrase += limit.as_int() == 1 ? ", does not stack"
                                    : ", stacks up to " + make_count(limit.as_int()) + " times";
    }
    if (context_.get_object(bonus, member::bonus_group)) {
      phrase += ", unless outranked in " + context_.describe_reference(bonus, member::bonus_group);
    }
    add_line(LineKind::bonus, bonus, std::move(phrase), is_active);
  }

  // Returns false if the holder is known to hold no item through an entry of `type`.
  [[nodiscard]] bool may_use_entry(ObjectId type) const {
    return !holder_.used_entries || std::ranges::any_of(*holder_.used_entries, [&](ObjectId entry) {
      return graph_.is_a(entry, type);
    });
  }

  [[nodiscard]] bool is_use_of_item(ObjectId ability) const {
    const ObjectId type = context_.get_object(ability, member::use_item);
    return type && graph_.is_a(item_, type);
  }

  // Returns whether holding the item disables an ability of the holder's type.
  [[nodiscard]] bool is_disabled(ObjectId ability) const {
    return own_abilities_.contains(ability) && !enabled_set_.contains(ability) &&
           !graph_.is_a(ability, builtin::inventory) && is_any_of(ability, disabled_types_);
  }

  void add_trigger(const Context& context, ObjectId trigger) {
    if (tooltip_.is_truncated) return;
    add_line(LineKind::trigger, trigger, describe_trigger(context, trigger));
    add_line(LineKind::cost, trigger,
             describe_cooldown(context, trigger, member::trigger_cooldown));
  }

  void add_abilities() {
    for (const ObjectId ability : enabled_) {
      if (own_abilities_.contains(ability) || is_use_of_item(ability)) continue;
      const Phrase phrase = "enables " + make_name(graph_, ability);
      if (graph_.is_a(ability, builtin::trigger)) {
        add_trigger(context_, ability);
      } else if (graph_.is_a(ability, builtin::exchange)) {
        add_line(LineKind::ability, ability, phrase + ": " + describe_exchange(context_, ability));
        add_line(LineKind::cost, ability,
                 describe_cooldown(context_, ability, member::exchange_cooldown));
      } else {
        add_line(LineKind::ability, ability, phrase);
      }
    }
    for (const ObjectId ability : list_members(holder_.type, member::game_entity_abilities)) {
      if (is_disabled(ability)) {
        add_line(LineKind::ability, ability, "disables " + make_name(graph_, ability));
      }
    }
  }

  // Adds the holder's triggers that filter for the item, and the item's own.
  void add_item_triggers() {
    if (holder_.type && !entry_) return;
    for (const auto& [ability, required_item] : holder_.abilities) {
      const ObjectId filter = context_.get_object(ability, member::trigger_item);
      const bool is_listed = enabled_set_.contains(ability) && !own_abilities_.contains(ability);
      if (filter && filter != builtin::item && graph_.is_a(item_, filter) && !required_item &&
          !is_listed && !is_disabled(ability)) {
        add_trigger(context_, ability);
      }
    }
    const Context item_context{
        .graph = &graph_,
        .world = context_.world,
        .self{"the item", false, holder_.holds_item ? holder_.item_entity : Entity{}},
        .carrier = context_.self};
    for (const ObjectId ability : list_members(item_, member::game_entity_abilities)) {
      const bool has_fired =
          holder_.item_entity &&
          context_.get_object(ability, member::trigger_event) == builtin::spawned;
      if (graph_.is_a(ability, builtin::trigger) && !has_fired) add_trigger(item_context, ability);
    }
  }

  void add_uses() {
    std::vector<AvailableAbility> uses;
    std::set<ObjectId> seen;
    const auto add_use = [&](const AvailableAbility& use) {
      if (is_use_of_item(use.ability) && seen.insert(use.ability).second) uses.push_back(use);
    };
    for (const AvailableAbility& use : holder_.abilities) {
      add_use({use.ability, enabled_set_.contains(use.ability) ? ObjectId{} : use.required_item});
    }
    for (const ObjectId ability : enabled_) add_use({ability});
    // An order without `with` selects the ability whose `item` is nearest.
    const std::span<const ObjectId> ancestors = graph_.linearization(item_);
    std::ranges::stable_sort(uses, {}, [&](const AvailableAbility& use) {
      return std::ranges::find(ancestors, context_.get_object(use.ability, member::use_item));
    });

    for (const auto& [use, required_item] : uses) {
      if (tooltip_.is_truncated) return;
      Phrase phrase = "use";
      if (uses.size() > 1) phrase += " (" + make_name(graph_, use) + ")";
      if ((holder_.type && !entry_) || is_disabled(use)) phrase += " from the ground";
      if (required_item) phrase += " while holding " + make_name(graph_, required_item);
      const Phrase effects = describe_effects(use_context_, use, member::use_effects);
      add_line(LineKind::use, use,
               phrase + use_context_.describe_condition(use, member::use_when) + ": " +
                   (effects.empty() ? make_name(graph_, use) : effects),
               use_context_.may_hold(use, member::use_when));
      add_line(LineKind::cost, use, describe_use_cost(use_context_, use, item_));
    }
  }

  // A conflict is symmetric, and comes from every entry that covers the item.
  [[nodiscard]] std::vector<ObjectId> list_conflicts() const {
    std::map<ObjectId, ObjectId> entries;  // a later entry for one item overrides an earlier one
    for (const ObjectId entry : list_members(holder_.inventory, member::inventory_allowed_items)) {
      entries[context_.get_object(entry, member::entry_item)] = entry;
    }
    std::set<ObjectId> found;
    for (const auto& [item, entry] : entries) {
      const std::vector<ObjectId> conflicts = list_members(entry, member::entry_conflicts);
      if (graph_.is_a(item_, item)) found.insert(conflicts.begin(), conflicts.end());
      if (is_any_of(item_, conflicts)) found.insert(item);
    }
    std::vector<ObjectId> most_general{found.begin(), found.end()};
    std::erase_if(most_general, [&](ObjectId type) {
      return std::ranges::any_of(graph_.linearization(type).subspan(1),
                                 [&](ObjectId ancestor) { return found.contains(ancestor); });
    });
    return most_general;
  }

  void add_restrictions() {
    const auto add = [&](Phrase phrase) {
      add_line(LineKind::restriction, entry_, std::move(phrase));
    };
    if (const Phrase condition = context_.describe_condition(entry_, member::entry_when);
        !condition.empty()) {
      add("can be taken only" + condition);
    }
    for (const auto& [inventory, count] : graph_.value(entry_, member::entry_occupies).as_map()) {
      if (count.as_int() == 0) continue;
      add("occupies " + make_count(count.as_int()) +
          (count.as_int() == 1 ? " slot of " : " slots of ") +
          make_name(graph_, inventory.as_object()));
    }
    if (const std::vector<ObjectId> conflicts = list_conflicts(); !conflicts.empty()) {
      add("conflicts with " + make_name_list(graph_, conflicts));
    }
    const auto stats = graph_.value(item_, member::game_entity_stats).as_map();
    for (const auto& [stat, limit] :
         graph_.value(holder_.inventory, member::inventory_capacity).as_map()) {
      const auto own = std::ranges::find(stats, stat, &MapEntry::key);
      if (own == stats.end() || own->value.as_number() <= Number{} || limit.as_infinity() > 0) {
        continue;
      }
      add("takes " + make_number(own->value.as_number()) + " of " + make_number(limit.as_number()) +
          " " + make_name(graph_, stat.as_object()));
    }
    if (graph_.value(entry_, member::entry_locked).as_bool()) add("cannot be removed");
    if (graph_.value(entry_, member::entry_dies_with_holder).as_bool()) {
      add("is destroyed with its holder");
    }
  }

  const Graph& graph_;
  const Holder& holder_;
  ObjectId item_;
  ObjectId entry_;  // invalid if the holder cannot hold the item, or is unknown
  bool is_equipped_;
  Context context_;
  Context use_context_;
  Tooltip tooltip_;
  std::vector<ObjectId> disabled_types_ = list_members(entry_, member::entry_disable_abilities);
  std::set<ObjectId> own_abilities_;
  std::vector<ObjectId> enabled_;  // by holding the item, in written order
  std::set<ObjectId> enabled_set_;
  std::set<ObjectId> pending_stats_;
};

}  // namespace

Tooltip write_tooltip(const Graph& graph, const World* world, const Holder& holder, Entity target) {
  return holder.item ? TooltipWriter{graph, world, holder, target}.write() : Tooltip{};
}

}  // namespace reliquary::tooltip
