// Two worlds may use different ids for a type, so their records are compared as text.

#include <format>

#include "serialization/serialization.hpp"
#include "state/records.hpp"

namespace reliquary::serialization {
namespace {

struct FormattedRecord {
  // The index of the record type, then for a stack its inventory bit and slot.
  std::tuple<std::size_t, state::InventoryMask, std::uint32_t> position;
  std::string_view section;
  std::string text;
};
using FormattedRecords = std::vector<FormattedRecord>;

std::string format_integer(std::int64_t value, components::Integer::Unit unit) {
  using enum components::Integer::Unit;
  if (unit == millionths) return to_string(Number::from_millionths(value));
  return std::format("{}{}", value, unit == milliseconds ? " ms" : "");
}

// Returns "{bonus: m.Haste, stacks: 2}", or for a record with one field its value alone.
template <class T>
std::string format_record(const rules::Catalog& catalog, const T& record) {
  std::string fields;
  std::string value;
  int field_count = 0;
  record.visit_fields(
      [&]<class Description>(std::string_view name, const auto& field, Description description) {
        if constexpr (std::same_as<Description, components::Opaque>) {
          return;
        } else if constexpr (std::same_as<Description, components::Role>) {
          value = catalog.get_name(field);
        } else if constexpr (std::same_as<Description, components::Digits>) {
          value = field;
        } else {
          if (description.unit == components::Integer::Unit::entity &&
              std::int64_t{field} == state::no_entity)
            return;
          value = format_integer(field, description.unit);
        }
        fields += std::format("{}{}: {}", field_count++ > 0 ? ", " : "", name, value);
      });
  return field_count == 1 ? value : '{' + fields + '}';
}

// Formats the records of `entity`, or with `no_entity` those of the world.
FormattedRecords format_records(state::State& state, state::EntityIndex entity) {
  FormattedRecords records;
  const auto add_record = [&]<class T>(const T& record) {
    FormattedRecord& added =
        records.emplace_back(std::tuple{boost::mp11::mp_find<state::RecordTypes, T>::value, 0U, 0U},
                             T::section, format_record(*state.catalog, record));
    if constexpr (std::same_as<T, state::StackRecord>) {
      std::get<1>(added.position) = state.get_type(entity).find_inventory(record.inventory);
      std::get<2>(added.position) = record.slot;
    }
  };
  if (entity == state::no_entity) {
    visit_world_records(state, add_record);
    std::ranges::stable_sort(records, {}, &FormattedRecord::position);
  } else if (state.exists(entity < state.hot.size() ? state.get_handle(entity) : Entity{})) {
    visit_entity_records(state, entity, add_record);
  }
  return records;
}

// Returns the record at the first position where the lists differ, with a text that shows both.
std::optional<FormattedRecord> compare_records(const FormattedRecords& ours,
                                               const FormattedRecords& theirs) {
  const auto [here, there] = std::ranges::mismatch(ours, theirs, [](const auto& a, const auto& b) {
    return a.position == b.position && a.text == b.text;
  });
  if (here == ours.end() && there == theirs.end()) return std::nullopt;
  const bool is_here =
      here != ours.end() && (there == theirs.end() || here->position <= there->position);
  const bool is_there =
      there != theirs.end() && (here == ours.end() || there->position <= here->position);
  FormattedRecord record = is_here ? *here : *there;
  record.text = std::format("{}: {} here, {} there", record.section,
                            is_here ? here->text : "nothing", is_there ? there->text : "nothing");
  return record;
}

}  // namespace

std::optional<Difference> find_first_difference(state::State& ours, state::State& theirs) {
  const std::uint64_t our_rules = ours.catalog->graph().hash();
  const std::uint64_t their_rules = theirs.catalog->graph().hash();
  if (our_rules != their_rules) {
    return Difference{
        .description = std::format("rules: {:016x} here, {:016x} there", our_rules, their_rules)};
  }
  // The clock and the Techs explain a difference in entities, which explains one in the rest.
  const auto in_world = compare_records(format_records(ours, state::no_entity),
                                        format_records(theirs, state::no_entity));
  if (in_world && (in_world->section == state::ClockRecord::section ||
                   in_world->section == state::TechRecord::section)) {
    return Difference{.description = in_world->text};
  }
  for (state::EntityIndex index = 0; index < std::max(ours.hot.size(), theirs.hot.size());
       ++index) {
    const FormattedRecords our_records = format_records(ours, index);
    const auto record = compare_records(our_records, format_records(theirs, index));
    if (!record) continue;
    Difference difference{.entity = (our_records.empty() ? theirs : ours).get_handle(index),
                          .description = std::format("entity {}, {}", index, record->text)};
    // The entity records are equal here, so both types number their inventories alike.
    if (const auto [type_index, inventory, slot] = record->position; inventory != 0) {
      difference.inventory = ours.get_type(index).inventories[std::countr_zero(inventory)].type;
      difference.slot = slot;
    }
    return difference;
  }
  if (in_world) return Difference{.description = in_world->text};
  return std::nullopt;
}

}  // namespace reliquary::serialization
