#include <algorithm>
#include <compare>
#include <format>
#include <map>

#include "admission/starting_items.hpp"
#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "graph/arithmetic.hpp"
#include "graph/limits.hpp"
#include "graph/text.hpp"

namespace reliquary::evaluate {
namespace {

namespace member = builtin::member;

// Reports each rule that an object violates, unless a parent violates it too.
class RuleChecker {
 public:
  explicit RuleChecker(GraphBuilder& builder) : builder_{builder}, graph_{builder.graph()} {}

  void check(ObjectId object) {
    const GraphData& data = builder_.data();
    if (data.is_a(object, builtin::item)) check_stacking(object);
    if (data.is_a(object, builtin::item)) check_equip_abilities(object);
    if (data.is_a(object, builtin::inventory_item)) check_disabled(object);
    if (data.is_a(object, builtin::resource_bonus)) check_player_wide(object);
    if (data.is_a(object, builtin::bonus)) check_bonus_scope(object);
    if (data.is_a(object, builtin::scope)) check_scope_kind(object);
    if (data.is_a(object, builtin::trigger)) check_trigger_cause(object);
    if (data.is_a(object, builtin::stat)) check_bounds(object);
    if (data.is_a(object, builtin::tech)) check_patches(object);
  }

 private:
  // Returns false if a parent violates the same rule, and so has the error.
  bool record_violation(ObjectId object, MemberId rule) {
    violations_.emplace(object, rule);
    builder_.edit(object).has_invalid_value = true;
    return std::ranges::none_of(builder_[object].parents, [&](ObjectId parent) {
      return violations_.contains({parent, rule});
    });
  }

  // Returns an empty span if the set is shared with a parent, where it has been checked.
  [[nodiscard]] std::span<const Value> get_own_set(ObjectId object, MemberId member) const {
    const std::span<const Value> list = graph_.value(object, member).as_set();
    for (const ObjectId parent : builder_[object].parents) {
      if (list.empty() || graph_.value(parent, member).as_set().data() == list.data()) return {};
    }
    return list;
  }

  [[nodiscard]] std::pair<MemberId, std::string> explain_uniqueness(ObjectId item) const {
    if (graph_.value(item, member::item_unique).as_bool()) {
      return {member::item_unique, "it sets `unique`"};
    }
    if (graph_.value(item, member::item_durability).as_int() > 0) {
      return {member::item_durability, "it has a `durability`"};
    }
    if (graph_.is_a(item, builtin::unit)) return {{}, "it is a Unit too"};
    if (graph_.is_a(item, builtin::building)) return {{}, "it is a Building too"};
    for (const MapEntry& stat : graph_.value(item, member::game_entity_stats).as_map()) {
      if (!graph_.is_a(stat.key.as_object(), builtin::pool)) continue;
      return {member::game_entity_stats, "it has a Pool in `stats`"};
    }
    return {member::game_entity_abilities, "it has an Inventory in `abilities`"};
  }

  void check_stacking(ObjectId item) {
    const std::int64_t size = graph_.value(item, member::item_stack_size).as_int();
    if (size <= 1 || !admission::is_unique(graph_, item)) return;
    if (!record_violation(item, member::item_stack_size)) return;
    const auto [cause, reason] = explain_uniqueness(item);
    ErrorLocator locator{builder_, item};
    if (cause)
      locator.members({member::item_stack_size, cause});
    else if (std::ranges::contains(graph_.changed_members(item), member::item_stack_size)) {
      locator.members({member::item_stack_size});
    }
    locator.add_patches_on(item, {member::item_stack_size})
        .add_inheritance_path(item, builtin::unit)
        .add_inheritance_path(item, builtin::building)
        .add_inheritance_path(item, builtin::item)
        .report("unique-stack", std::format("{} is unique, so its `stack_size` must be 1, not {}",
                                            builder_.name(item), size))
        .label(std::format(
            "{}, so each one is a separate entity: remove that, or make `stack_size` 1", reason));
  }

  void check_disabled(ObjectId entry) {
    for (const Value& ability : get_own_set(entry, member::entry_disable_abilities)) {
      if (!graph_.is_a(ability.as_object(), builtin::inventory)) continue;
      ErrorLocator{builder_, entry}
          .key(member::entry_disable_abilities, ability)
          .add_inheritance_path(ability.as_object(), builtin::inventory)
          .report("disabled-inventory",
                  std::format("{} is an Inventory, which `disable_abilities` cannot disable",
                              builder_.name(ability.as_object())))
          .label("for a temporary inventory, let an entry enable it");
    }
  }

  void check_equip_abilities(ObjectId item) {
    for (const Value& ability : get_own_set(item, member::item_equip_abilities)) {
      if (!graph_.is_a(ability.as_object(), builtin::inventory)) continue;
      ErrorLocator{builder_, item}
          .key(member::item_equip_abilities, ability)
          .add_inheritance_path(ability.as_object(), builtin::inventory)
          .report("equipped-inventory",
                  std::format("{} is an Inventory, which `equip_abilities` cannot enable",
                              builder_.name(ability.as_object())))
          .label("list it in the `enable_abilities` of the item's entry");
    }
  }

  void check_bonus_scope(ObjectId bonus) {
    const ObjectId scope = graph_.value(bonus, member::bonus_scope).as_object();
    if (!scope || graph_.is_a(scope, builtin::self) || builder_[scope].has_unresolved_parents)
      return;
    const bool is_for_effects =
        graph_.is_a(scope, builtin::target) || graph_.is_a(scope, builtin::used_item);
    if (!is_for_effects && !graph_.is_a(bonus, builtin::resource_bonus)) return;
    if (!record_violation(bonus, member::bonus_scope)) return;
    ErrorLocator{builder_, bonus}
        .members({member::bonus_scope})
        .add_inheritance_path(bonus, builtin::resource_bonus)
        .report("bad-scope",
                std::format("{} is a {}, which cannot have the scope {}", builder_.name(bonus),
                            is_for_effects ? "Bonus" : "ResourceBonus", builder_.name(scope)))
        .label(is_for_effects ? "only an effect has a target or a used item; to give either a "
                                "bonus, use a GrantBonus"
                              : "it pays the owner of the entity that has it; leave `scope` out");
  }

  void check_scope_kind(ObjectId scope) {
    const ObjectState& state = builder_[scope];
    if (state.abstract || state.has_unresolved_parents) return;
    const auto kind_count = std::ranges::count_if(state.linearization, [&](ObjectId ancestor) {
      return builtin::is_builtin(ancestor) && ancestor != builtin::scope &&
             graph_.is_a(ancestor, builtin::scope);
    });
    if (kind_count == 1) return;
    if (!record_violation(scope, member::contents_inventory)) return;
    ErrorLocator{builder_, scope}
        .add_parent_patches(scope)
        .report("bad-scope",
                std::format("{} must inherit from exactly one built-in scope, but inherits from {}",
                            builder_.name(scope), kind_count))
        .label(
            "for entities that the game chooses, inherit from `Link`; for held items, from "
            "`Contents`");
  }

  void check_trigger_cause(ObjectId trigger) {
    const ObjectState& state = builder_[trigger];
    const Value event = graph_.value(trigger, member::trigger_event);
    const Value every = graph_.value(trigger, member::trigger_every);
    if (!event.has_value() || !every.has_value() || event.is_null() != every.is_null()) return;
    const bool has_both = !event.is_null();
    if (!has_both && (state.abstract || state.has_skipped_members || state.has_unresolved_parents))
      return;
    if (!record_violation(trigger, has_both ? member::trigger_every : member::trigger_event))
      return;
    ErrorLocator{builder_, trigger}
        .members({member::trigger_event, member::trigger_every})
        .add_inheritance_path(trigger, builtin::trigger)
        .report("bad-trigger",
                std::format("{} sets {}, but a Trigger needs exactly one of them",
                            builder_.name(trigger),
                            has_both ? "both `event` and `every`" : "neither `event` nor `every`"))
        .label(has_both ? "declare one Trigger for each, or set one of them to null"
                        : "set one, or write `abstract: true` if it is only a base for others");
  }

  void check_player_wide(ObjectId bonus) {
    if (graph_.value(bonus, member::bonus_player_wide).as_set().empty()) return;
    if (!record_violation(bonus, member::bonus_player_wide)) return;
    ErrorLocator locator{builder_, bonus};
    if (std::ranges::contains(graph_.changed_members(bonus), member::bonus_player_wide)) {
      locator.members({member::bonus_player_wide});
    }
    locator.add_patches_on(bonus, {member::bonus_player_wide})
        .add_inheritance_path(bonus, builtin::resource_bonus)
        .report("bad-bonus", std::format("{} is a ResourceBonus, which cannot be `player_wide`",
                                         builder_.name(bonus)))
        .label("it pays the player already; leave `player_wide` out");
  }

  void check_bounds(ObjectId stat) {
    const Value min = graph_.value(stat, member::stat_min);
    const Value max = graph_.value(stat, member::stat_max);
    if (!is_numeric(min) || !is_numeric(max) || std::is_lteq(compare_numeric(min, max))) return;
    if (!record_violation(stat, member::stat_min)) return;
    ErrorLocator{builder_, stat}
        .members({member::stat_min, member::stat_max})
        .report("out-of-range",
                std::format("the `min` of {}, {}, exceeds its `max`, {}", builder_.name(stat),
                            format_scalar(min), format_scalar(max)))
        .label("no value is within that range");
  }

  void check_patches(ObjectId tech) {
    for (const Value& patch : get_own_set(tech, member::tech_patches)) {
      if (!builder_.catalog().applies_at_load(patch.as_object())) continue;
      ErrorLocator{builder_, tech}
          .key(member::tech_patches, patch)
          .report("bad-patch",
                  std::format("{} is a top-level patch, which applies when its mod loads, so a "
                              "Tech cannot list it",
                              builder_.name(patch.as_object())))
          .label("declare it in place in this list, so that research applies it")
          .note("it is declared here", graph_.span(patch.as_object()));
    }
  }

  GraphBuilder& builder_;
  const Graph& graph_;
  std::set<std::pair<ObjectId, MemberId>> violations_;
};

void report_mixed_group(GraphBuilder& builder, ObjectId group, ObjectId first, ObjectId other) {
  const bool is_first_resource_bonus = builder.data().is_a(first, builtin::resource_bonus);
  ErrorLocator{builder, other}
      .members({member::bonus_group})
      .add_patches_on(first, {member::bonus_group})
      .add_inheritance_path(other, builtin::resource_bonus)
      .add_inheritance_path(first, builtin::resource_bonus)
      .report(
          "bad-bonus",
          std::format("the group {} mixes a ResourceBonus, {}, with another kind of bonus, {}",
                      builder.name(group), builder.name(is_first_resource_bonus ? first : other),
                      builder.name(is_first_resource_bonus ? other : first)))
      .label("give each kind a group of its own")
      .note(std::format("{} is in the group too", builder.name(first)),
            builder.graph().span(first));
}

}  // namespace

void check_rules(GraphBuilder& builder, std::span<const ObjectId> objects) {
  RuleChecker rules{builder};
  for (const ObjectId object : objects) rules.check(object);
}

void check_totals(GraphBuilder& builder) {
  const GraphData& data = builder.data();
  std::size_t item_types = 0;
  std::map<ObjectId, ObjectId> first_in_group;  // invalid once the group is reported
  for (ObjectId id{0}; id.index < builder.catalog().objects.size(); ++id.index) {
    if (data[id].abstract || data[id].has_unresolved_parents) continue;
    if (data.is_a(id, builtin::item) && ++item_types == limits::max_item_types + 1) {
      ErrorLocator{builder, id}
          .add_inheritance_path(id, builtin::item)
          .report("limit", std::format("with {}, there are more than the limit of {} item types",
                                       builder.name(id), format_thousands(limits::max_item_types)));
    }
    if (!data.is_a(id, builtin::bonus)) continue;
    const ObjectId group = data.value(id, member::bonus_group).as_object();
    if (!group) continue;
    ObjectId& first = first_in_group.try_emplace(group, id).first->second;
    if (first &&
        data.is_a(first, builtin::resource_bonus) != data.is_a(id, builtin::resource_bonus)) {
      report_mixed_group(builder, group, std::exchange(first, {}), id);
    }
  }
}

}  // namespace reliquary::evaluate
