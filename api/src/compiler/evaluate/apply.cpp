#include <algorithm>
#include <format>

#include "compiler/evaluate/cycles.hpp"
#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "compiler/evaluate/patcher.hpp"
#include "graph/members.hpp"
#include "graph/text.hpp"

namespace reliquary {
namespace evaluate {
namespace {

namespace member = builtin::member;

constexpr MemberId container_members[] = {
    member::game_entity_abilities, member::inventory_allowed_items, member::inventory_starts_with,
    member::entry_enable_abilities};
constexpr MemberId admission_members[] = {member::game_entity_stats, member::item_stack_size,
                                          member::item_durability,   member::item_unique,
                                          member::entry_item,        member::entry_items_per_slot,
                                          member::entry_conflicts};

bool is_among(MemberId member, std::span<const MemberId> members) {
  return std::ranges::contains(members, member);
}

// Patches add only references that their own operations contain, so the result is valid for every
// derived graph.
Dependents find_dependents(const GraphData& graph) {
  const GraphCatalog& catalog = *graph.catalog;
  std::vector<Edge> children;
  std::vector<Edge> users;
  for (ObjectId id{0}; id.index < catalog.objects.size(); ++id.index) {
    for (const ObjectId parent : graph[id].parents) children.emplace_back(parent, id);
    const ObjectId user = catalog.find_final_target(id).first;
    for (const Operation& operation : graph[id].operations) {
      if (!operation.member && catalog[id].target) {
        children.emplace_back(operation.operand.as_object(), catalog[id].target);
      }
      if (!user || !is_among(operation.member, container_members)) continue;
      for_each_scalar(operation.operand, [&](Value part, bool) {
        if (part.as_object()) users.emplace_back(part.as_object(), user);
      });
    }
  }
  return {{catalog.objects.size(), children}, {catalog.objects.size(), users}};
}

// Returns `found` and their descendants in ascending order. With `users`, also includes the objects
// that contain any of them.
std::vector<ObjectId> collect_dependents(const GraphBuilder& builder, std::vector<ObjectId> found,
                                         bool users) {
  const Dependents& dependents = builder.catalog().dependents;
  std::vector<bool> seen(builder.catalog().objects.size());
  for (const ObjectId object : found) seen[object.index] = true;
  const auto add = [&](ObjectId object) {
    if (!seen[object.index]) found.push_back(object);
    seen[object.index] = true;
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to `found`
  for (std::size_t index = 0; index < found.size(); ++index) {
    const ObjectId object = found[index];
    for (const ObjectId child : dependents.children[object]) {
      const std::span<const ObjectId> parents = builder[child].parents;
      if (std::ranges::contains(parents, object)) add(child);
    }
    if (users) std::ranges::for_each(dependents.users[object], add);
  }
  std::ranges::sort(found);
  return found;
}

struct PatchScope {
  bool parents = false;
  bool groups = false;
  bool containers = false;
  bool effects = false;
};

PatchScope get_patch_scope(const GraphBuilder& builder) {
  PatchScope scope;
  for (const ObjectId patch : builder.applied_patches) {
    for (const Operation& operation : builder[patch].operations) {
      scope.parents |= !operation.member;
      scope.groups |= operation.member == member::bonus_group;
      scope.effects |= operation.member == member::effect_list_effects ||
                       operation.member == member::random_effect_weights;
      scope.containers |= is_among(operation.member, container_members) ||
                          is_among(operation.member, admission_members);
    }
  }
  return scope;
}

std::vector<ObjectId> reevaluate_objects(GraphBuilder& builder, const GraphData& base,
                                         std::vector<ObjectId> targets) {
  const PatchScope scope = get_patch_scope(builder);
  std::vector<ObjectId> changed = collect_dependents(builder, std::move(targets), false);
  std::vector<ObjectId> order = scope.parents ? linearize(builder, changed) : changed;
  std::ranges::stable_sort(order, {},
                           [&](ObjectId id) { return builder[id].linearization.size(); });
  evaluate_values(builder, order);
  check_rules(builder, order);
  if (scope.parents || scope.groups) check_totals(builder);
  check_containers(builder, scope.parents || scope.containers
                                ? collect_dependents(builder, changed, true)
                                : changed);
  if (builder.catalog().has_reservations)
    check_reservations(builder, collect_dependents(builder, changed, true));
  const auto is_unchanged = [&](ObjectId object) {
    return has_same_dependencies(base, builder.data(), object);
  };
  if (builder.catalog().has_bonus_formulas && !std::ranges::all_of(changed, is_unchanged))
    check_formula_dependencies(builder);
  if (scope.parents || scope.effects) check_effect_nesting(builder);
  return changed;
}

// A world assigns roles (item, inventory, bonus and so on) once for each loaded graph, from the
// built-in ancestors of each concrete object. Reports a patch that changes those of `object`.
void check_role_unchanged(GraphBuilder& builder, const ObjectState& before, ObjectId object) {
  if (builder.catalog()[object].is_patch) return;
  const ObjectState& after = builder[object];
  const auto role = std::ranges::find_if(after.linearization, [&](ObjectId ancestor) {
    return builtin::is_builtin(ancestor) && ancestor != builtin::entity &&
           (!before.builtin_ancestors[ancestor.index] || before.abstract != after.abstract);
  });
  if (role == after.linearization.end()) return;
  ErrorLocator locator{builder, object};
  if (!before.builtin_ancestors[role->index]) {
    locator.add_inheritance_path(object, *role)
        .report("bad-patch", std::format("a patch that applies after loading cannot make {} {}",
                                         builder.name(object), add_article(builder.name(*role))))
        .label("give it that parent in its declaration, or in a top-level YAML patch");
    return;
  }
  for (const MemberId member : find_unset_members(before, max_listed_names)) {
    locator.add_patches_on(object, {member});
  }
  locator.add_parent_patches(object)
      .report("bad-patch",
              std::format("a patch that applies after loading cannot make the abstract {} concrete",
                          builder.name(object)))
      .label("give each of its members a value in its declaration, or declare it `abstract`");
}

}  // namespace
}  // namespace evaluate

PatchResult Graph::apply(ObjectId patch_or_tech) const {
  const graph::GraphCatalog& catalog = *data_->catalog;
  std::call_once(catalog.dependents_once,
                 [&] { catalog.dependents = evaluate::find_dependents(*data_); });
  evaluate::GraphBuilder builder{*data_};
  evaluate::Patcher patcher{builder};
  const Value patches = value(patch_or_tech, builtin::member::tech_patches);
  if (patch_target(patch_or_tech)) {
    patcher.apply(patch_or_tech);
  } else if (patches.has_value()) {
    for (const Value& patch : patches.as_set()) patcher.apply(patch.as_object());
  } else {
    builder.error("bad-patch", span(patch_or_tech),
                  std::format("{} cannot be applied: it is neither a patch nor a Tech with patches",
                              name(patch_or_tech)));
  }
  std::vector<ObjectId> changed = evaluate::reevaluate_objects(builder, *data_, patcher.finish());
  if (!builder.has_errors()) {
    for (const ObjectId object : changed)
      evaluate::check_role_unchanged(builder, (*data_)[object], object);
  }
  if (builder.has_errors()) return {*this, {}, builder.take_diagnostics()};
  return {builder.graph(), std::move(changed), {}};
}

}  // namespace reliquary
