#include <format>
#include <new>

#include "commands/result_text.hpp"
#include "rules/research.hpp"
#include "serialization/save_data.hpp"
#include "serialization/serialization.hpp"
#include "state/containment.hpp"
#include "state/contributions.hpp"
#include "state/entities.hpp"
#include "state/grants.hpp"
#include "state/links.hpp"
#include "state/migration.hpp"

namespace reliquary::serialization {
namespace {

namespace limits = state::limits;
using state::CompiledType, state::EntityRecord, state::StackRecord, state::State;

// Above the world's own limit, which forced spills may exceed.
constexpr std::int64_t max_saved_arena_bytes = limits::max_arena_bytes + (std::int64_t{1} << 30);
// Under the mods that wrote a save nothing spills, but a few hostile bytes could make many piles.
constexpr std::int64_t max_spilled_piles = 1 << 22;

// Builds a world by the same steps as a change of rules, so that it obeys them whatever the save
// contains.
class WorldRestorer {
 public:
  WorldRestorer(State& state, SaveData& data) : state_{state}, data_{data} {}

  void restore_world() {
    state_.is_rebuilding = true;
    state_.extra_pile_budget = limits::max_extra_piles;
    for (const auto& saved : data_.get_records<state::ClockRecord>()) {
      state_.time_ms = saved.record.time_ms;
    }
    for (const auto& saved : data_.get_records<state::RandomRecord>()) {
      state_.random = {saved.record.state};
    }
    for (const auto& [entity, saved] : data_.get_records<state::TeamRecord>()) {
      state_.teams[saved.player] = saved.team;
    }
    restore_players();
    restore_handles();
    attach_types();
    link_carriers();
    state::for_each_type<state::ComponentRecordTypes>(
        [&]<class T>(std::type_identity<T>) { restore_components<T>(); });
    restore_link_sources(state_);
    restore_contents();
    rebuild_contributions(state_);
  }

 private:
  void restore_players() {
    std::array<std::vector<TypeId>, PlayerId::count> techs;
    for (const auto& [entity, saved] : data_.get_records<state::TechRecord>()) {
      techs[saved.player].push_back(saved.tech);
    }
    rules::RulesCache cache{state_.base_rules};
    for (std::size_t player = 0; player < techs.size(); ++player) {
      const rules::ResearchResult result = cache.get_rules(techs[player]);
      if (!result.rules) {
        const Result refusal{
            .reason = Reason::invalid, .flaw = result.flaw, .subject = result.subject};
        throw DecodeError{std::format("the research of player {} cannot be applied: {}", player,
                                      commands::format_result(refusal, [&](TypeId type) {
                                        return state_.catalog->get_short_name(type);
                                      }))};
      }
      state_.players[player].rules = result.rules;
    }
    for (const auto& [entity, saved] : data_.get_records<state::StockpileRecord>()) {
      state_.players[saved.player].totals.add_resource({saved.resource, saved.billionths},
                                                       state_.time_ms);
    }
  }

  // Each index must be either an entity or free, exactly once.
  void restore_handles() {
    const auto& entities = data_.get_records<EntityRecord>();
    const auto& free_handles = data_.get_records<state::FreeHandleRecord>();
    const std::size_t index_count = entities.size() + free_handles.size();
    if (std::cmp_greater(index_count, state::max_entity_indexes)) {
      throw DecodeError{std::format("it exceeds the limit of {} entities", limits::max_entities)};
    }
    state_.hot.resize(index_count);
    state_.cold.resize(index_count);
    std::vector<bool> is_used(index_count);
    const auto set_generation = [&](EntityIndex index, std::uint32_t generation, bool exists) {
      if (index >= index_count || is_used[index] || (generation % 2 == 1) != exists) {
        throw DecodeError{std::format("the handle of entity {} is repeated or invalid", index)};
      }
      is_used[index] = true;
      state_.hot[index].generation = generation;
    };
    for (const auto& [index, saved] : entities) set_generation(index, saved.generation, true);
    for (const auto& [entity, saved] : free_handles) {
      set_generation(saved.index, saved.generation, false);
      state_.free_indexes.push_back(saved.index);
    }
  }

  void attach_types() {
    const auto get_type = [&](const EntityRecord& saved) -> const CompiledType& {
      return state_.players[saved.owner].rules->get_compiled_type(saved.type);
    };
    std::int64_t arena_bytes = 0;
    for (const auto& [index, saved] : data_.get_records<EntityRecord>()) {
      arena_bytes += get_type(saved).get_arena_bytes();
    }
    if (arena_bytes > max_saved_arena_bytes) {
      throw DecodeError{"the slots and stats of its entities exceed the limit of 4 GiB of memory"};
    }
    is_oversized_.resize(state_.hot.size());
    for (const auto& [index, saved] : data_.get_records<EntityRecord>()) {
      const CompiledType& type = get_type(saved);
      if (type.is_counted() ? saved.pile_count == 0 : saved.pile_count != int{type.unique}) {
        throw DecodeError{
            std::format("entity {} cannot have a count of {}", index, saved.pile_count)};
      }
      state_.hot[index].owner = saved.owner;
      state_.cold[index].user_value = saved.user_value;
      state_.has_user_values |= saved.user_value != 0;
      is_oversized_[index] = saved.is_oversized;
      attach_type(state_, index, type);
      if (type.is_counted()) state_.hot[index].set_pile_count(saved.pile_count);
    }
  }

  [[nodiscard]] bool has_entity(EntityIndex index) const {
    return index < state_.hot.size() && state_.hot[index].type != nullptr;
  }

  void require_entity(EntityIndex index, std::string_view section) const {
    if (has_entity(index)) return;
    throw DecodeError{std::format("`{}` refers to entity {}, which is missing", section, index)};
  }

  void link_carriers() {
    for (const auto& [holder, stack] : data_.get_records<StackRecord>()) {
      require_entity(holder, StackRecord::section);
      const EntityIndex item = stack.item_entity;
      const bool is_counted = state_.get_info(stack.item).is(Role::counted);
      if (is_counted && item == no_entity) continue;
      if (is_counted || stack.count != 1 || !has_entity(item) ||
          state_.get_type(item).id != stack.item || state_.hot[item].is_carried) {
        throw DecodeError{std::format("entity {} cannot be in entity {}", item, holder)};
      }
      state_.hot[item].is_carried = true;
      state_.cold[item].carrier = holder;
    }
    for_each_entity(state_, [&](EntityIndex index) {
      if (get_depth(state_, index) <= limits::max_container_depth) return;
      throw DecodeError{std::format("entity {} is inside itself, or inside more than {} containers",
                                    index, limits::max_container_depth)};
    });
  }

  template <class T>
  void restore_components() {
    // In this order each component is appended to its list.
    auto& records = data_.get_records<T>();
    std::ranges::stable_sort(records, {}, [](const SavedRecord<T>& saved) {
      return std::pair{saved.entity, saved.record.get_key()};
    });
    for (const auto& [index, component] : records) {
      require_entity(index, T::section);
      if constexpr (std::same_as<T, components::LinkMember>)
        require_entity(component.member, T::section);
      if constexpr (components::Scheduled<T>) {
        if (component.get_due_time() <= state_.time_ms) {
          throw DecodeError{std::format("a row of `{}` is due before the clock", T::section)};
        }
      }
      restore_component(state_, index, component);
    }
  }

  void restore_contents() {
    auto& stacks = data_.get_records<StackRecord>();
    constexpr auto get_holder = &SavedRecord<StackRecord>::entity;
    if (!std::ranges::is_sorted(stacks, {}, get_holder)) {
      throw DecodeError{"`stacks` is not sorted by entity"};
    }
    std::vector<EntityIndex> entities;
    for_each_entity(state_, [&](EntityIndex index) {
      entities.push_back(index);
      update_grant_flag(state_, index);
    });
    const std::int64_t max_entity_count = state_.get_entity_count() + max_spilled_piles;
    for (const EntityIndex index : sort_innermost_first(state_, std::move(entities))) {
      state::StackRecords contents;
      for (const auto& saved : std::ranges::equal_range(stacks, index, {}, get_holder)) {
        contents.push_back(saved.record);
      }
      restore_stacks(state_, index, std::move(contents));
      clamp_to_type(state_, index, is_oversized_[index]);
      if (state_.get_entity_count() > max_entity_count) {
        throw DecodeError{std::format("under the loaded mods it would spill more than {} piles",
                                      max_spilled_piles)};
      }
    }
  }

  State& state_;
  SaveData& data_;
  std::vector<bool> is_oversized_;
};

}  // namespace

Expected<void> restore_save(State& state, std::span<const std::uint8_t> save) {
  try {
    SaveData data{*state.catalog};
    read_save(save, data);
    WorldRestorer{state, data}.restore_world();
    return {};
  } catch (const DecodeError& error) {
    return Error{std::format("cannot open the save: {}", error.what())};
  } catch (const std::bad_alloc&) {
    return Error{"cannot open the save: out of memory"};
  }
}

}  // namespace reliquary::serialization
