#include "compiler/resolve/resolve.hpp"

#include "compiler/evaluate/evaluate.hpp"
#include "compiler/evaluate/patcher.hpp"
#include "compiler/resolve/stages.hpp"

namespace reliquary::resolve {
namespace {

// A patch on a patch precedes its target. Otherwise the order is by mod, then by name.
std::vector<ObjectId> get_load_time_patches(const GraphCatalog& catalog) {
  std::vector<std::tuple<std::ptrdiff_t, ModId, std::string_view, ObjectId>> keyed;
  for (ObjectId id{0}; id.index < catalog.objects.size(); ++id.index) {
    if (!catalog.applies_at_load(id)) continue;
    const auto [end, depth] = catalog.find_final_target(id);
    if (!end) continue;
    keyed.emplace_back(-static_cast<std::ptrdiff_t>(depth), catalog[id].mod, catalog[id].name, id);
  }
  std::ranges::sort(keyed);
  std::vector<ObjectId> patches;
  patches.reserve(keyed.size());
  for (const auto& key : keyed) patches.push_back(std::get<ObjectId>(key));
  return patches;
}

void record_features(GraphCatalog& catalog, const GraphBuilder& builder) {
  namespace member = builtin::member;
  for (ObjectId id{builtin::object_count}; id.index < catalog.objects.size(); ++id.index) {
    for (const Operation& operation : builder[id].operations) {
      catalog.has_bonus_formulas |=
          operation.operand.as_formula() &&
          builder.data().is_a(catalog[operation.member].field.owner, builtin::bonus);
      catalog.has_nested_effects |= operation.member == member::effect_list_effects ||
                                    operation.member == member::random_effect_weights;
      catalog.has_reservations |= operation.member == member::entry_occupies;
    }
  }
}

}  // namespace

Resolution resolve_mods(std::vector<ModToResolve> mods, const FileSystem& files,
                        bool keep_references, bool has_earlier_errors) {
  const auto catalog = std::make_shared<GraphCatalog>();
  catalog->has_errors = has_earlier_errors;
  GraphBuilder builder{catalog};
  NameResolver names{builder, fill_catalog(*catalog, builder, std::move(mods)), keep_references};
  resolve_imports(*catalog, builder, names);
  resolve_parents(*catalog, builder, names);

  const std::vector<ObjectId> patches = get_load_time_patches(*catalog);
  Patcher patcher{builder};
  for (const ObjectId patch : patches) patcher.add_parents(patch);
  patcher.finish();
  std::vector<ObjectId> objects(catalog->objects.size());
  for (std::uint32_t index = 0; index < objects.size(); ++index) objects[index] = ObjectId{index};
  objects = linearize(builder, objects);

  OperandReader operands{builder, names, files};
  resolve_fields(*catalog, builder, names, operands);
  resolve_statements(builder, names, operands, objects);
  record_features(*catalog, builder);
  for (const ObjectId patch : patches) {
    ObjectState& target = builder.edit((*catalog)[patch].target);
    target.has_skipped_members |= builder[patch].has_skipped_members;
    target.has_invalid_value |= builder[patch].has_invalid_value;
    patcher.change_members(patch);
  }
  patcher.finish();

  evaluate_values(builder, objects);
  check_operands(builder);
  check_rules(builder, objects);
  check_totals(builder);
  check_containers(builder, objects);
  check_reservations(builder, objects);
  check_formula_dependencies(builder);
  check_effect_nesting(builder);
  catalog->has_errors |= builder.has_errors();
  return {builder.graph(), builder.take_diagnostics(), names.take_references()};
}

std::string_view get_builtin_text() {
  static constexpr char text[] = {
#include "engine.inc"
  };
  return {text, sizeof text};
}

}  // namespace reliquary::resolve
