// Previews a command by applying it to an extract of the world.

#include "commands/execute.hpp"
#include "state/abilities.hpp"
#include "state/amounts.hpp"
#include "state/extract.hpp"
#include "state/stats.hpp"
#include "world/world_data.hpp"

namespace reliquary {
namespace {

// Calls `visit(Entity&)` or `visit(PlayerId&)` for each such part of a command's field.
template <class Field>
void visit_participants(Field& field, auto& visit) {
  if constexpr (std::same_as<Field, Entity> || std::same_as<Field, PlayerId>) {
    visit(field);
  } else if constexpr (std::same_as<Field, ItemRef>) {
    visit(field.entity);
  } else if constexpr (std::ranges::range<Field>) {
    for (auto& element : field) visit_participants(element, visit);
  }
}

template <class AnyCommand>
void visit_command_participants(AnyCommand& command, auto visit) {
  std::apply([&](auto&... fields) { (visit_participants(fields, visit), ...); },
             AnyCommand::tie_fields(command));
}

// The subject before or after the command. It may not exist.
struct SubjectView {
  state::State& state;
  Entity entity;

  [[nodiscard]] std::span<const rules::CompiledStat> get_stats() const {
    if (!state.exists(entity)) return {};
    return state.get_type(entity.index).stats;
  }
  [[nodiscard]] bool has_stat(TypeId stat) const {
    return state.exists(entity) && find_stat_index(state, entity.index, stat) != 0;
  }
  [[nodiscard]] Number get_stat(TypeId stat) const {
    if (!has_stat(stat)) return {};
    return Number::from_millionths(
        get_stat_value(state, entity.index, find_stat_index(state, entity.index, stat) - 1));
  }
  [[nodiscard]] Number get_pool(TypeId pool) const {
    const auto level = has_stat(pool) ? get_pool_level(state, entity.index, pool) : std::nullopt;
    return Number::from_millionths(level ? level->amount : 0);
  }
  void list_abilities(std::vector<TypeId>& abilities) const {
    if (!state.exists(entity)) return;
    const state::HolderView<> holder{state, entity.index};
    for_each_active_ability(
        holder, [&](std::uint32_t index) { abilities.push_back(holder.type->abilities[index]); });
  }
};

void compare_subjects(const SubjectView& before, const SubjectView& after, Preview& preview) {
  const auto add_changes = [&](TypeId stat) {
    const ValueChange value{stat, before.get_stat(stat), after.get_stat(stat)};
    if (value.before != value.after) preview.stats.push_back(value);
    const ValueChange amount{stat, before.get_pool(stat), after.get_pool(stat)};
    if (amount.before != amount.after) preview.pools.push_back(amount);
  };
  for (const rules::CompiledStat& stat : before.get_stats()) add_changes(stat.type);
  for (const rules::CompiledStat& stat : after.get_stats()) {
    if (!before.has_stat(stat.type)) add_changes(stat.type);
  }

  before.list_abilities(preview.lost_abilities);
  after.list_abilities(preview.gained_abilities);
  std::erase_if(preview.lost_abilities,
                [&](TypeId ability) { return std::erase(preview.gained_abilities, ability) > 0; });
}

}  // namespace

Preview::Preview() = default;
Preview::Preview(Preview&& other) noexcept = default;
Preview& Preview::operator=(Preview&& other) noexcept = default;
Preview::~Preview() = default;

Result World::preview(const Command& command, Entity subject, Preview& preview) const {
  preview.stats.clear();
  preview.pools.clear();
  preview.gained_abilities.clear();
  preview.lost_abilities.clear();
  const Result result = ask(command);
  if (!result || !exists(subject)) return result;

  state::State& source = data_->state;
  // For a command that reaches entities that it does not name, whose boni can affect `subject`.
  const auto preview_on_full_copy = [&] {
    World copy{*this};
    copy.data_->state.is_preview = true;
    static_cast<void>(copy.apply(command));
    compare_subjects({source, subject}, {copy.data_->state, subject}, preview);
    return result;
  };
  if (std::holds_alternative<Research>(command) || std::holds_alternative<Advance>(command)) {
    return preview_on_full_copy();
  }
  if (!preview.workspace_) {
    preview.workspace_ = std::make_unique<detail::WorldData>(state::State{source.base_rules});
  }
  state::State& copy = preview.workspace_->state;
  state::Extract extract{source};
  extract.include(subject);
  std::visit(
      [&](auto translated) {
        visit_command_participants(translated, [&](auto part) { extract.include(part); });
        extract.copy_to(copy);
        visit_command_participants(translated, [&](auto& part) { part = extract.translate(part); });
        static_cast<void>(commands::apply_top_level(copy, translated));
      },
      command);
  if (copy.has_run_remote_effect) return preview_on_full_copy();
  compare_subjects({source, subject}, {copy, extract.translate(subject)}, preview);
  return result;
}

}  // namespace reliquary
