// Writes save format 2.

#include "serialization/save_format.hpp"
#include "serialization/serialization.hpp"
#include "serialization/wire.hpp"
#include "state/records.hpp"

namespace reliquary::serialization {
namespace {

// Returns the number of fields up to the last one that differs from its default.
template <class T>
std::size_t count_significant_fields(const T& record) {
  const auto get_values = [](const T& each) {
    boost::container::small_vector<std::uint64_t, 8> values;
    each.visit_fields([&]<class Field>(std::string_view, const Field& field, auto) {
      if constexpr (std::same_as<Field, TypeId>) {
        values.push_back(field.index);
      } else if constexpr (std::same_as<Field, std::string>) {
        values.push_back(field.size());
      } else {
        values.push_back(static_cast<std::uint64_t>(field));
      }
    });
    return values;
  };
  static const auto defaults = get_values(T{});
  const auto values = get_values(record);
  std::size_t count = values.size();
  while (count > 0 && values[count - 1] == defaults[count - 1]) --count;
  return count;
}

class SaveWriter {
 public:
  explicit SaveWriter(const rules::Catalog& catalog)
      : catalog_{catalog}, type_indexes_(catalog.graph().object_count(), -1) {}

  template <class T>
  void add_record(state::EntityIndex entity, const T& record) {
    Section& section = get_section<T>();
    ++section.row_count;
    std::size_t remaining_count = count_significant_fields(record);
    section.rows.write_array(remaining_count + (state::is_entity_record<T> ? 1 : 0));
    if (state::is_entity_record<T>) section.rows.write_integer(entity);
    record.visit_fields([&]<class Field>(std::string_view, const Field& field, auto) {
      if (remaining_count == 0) return;
      --remaining_count;
      if constexpr (std::same_as<Field, TypeId>) {
        section.rows.write_integer(get_type_index(field));
      } else if constexpr (std::same_as<Field, std::string>) {
        section.rows.write_text(field);
      } else if constexpr (std::same_as<Field, std::uint64_t>) {
        section.rows.write_unsigned(field);
      } else {
        section.rows.write_integer(field);
      }
    });
  }

  Bytes finish_save() {
    WireWriter out;
    out.write_text(save_format::signature);
    out.write_integer(save_format::version);
    out.write_map(3);
    out.write_text("rules");
    out.write_unsigned(catalog_.graph().hash());
    out.write_text("types");
    out.write_array(2 * types_.size());
    for (const TypeId type : types_) {
      out.write_text(catalog_.get_name(type));
      out.write_text(save_format::storage_names[std::to_underlying(catalog_[type].get_storage())]);
    }
    out.write_text("sections");
    out.write_integer(std::ranges::count_if(sections_, &Section::row_count));
    state::for_each_type<state::RecordTypes>(
        [&]<class T>(std::type_identity<T>) { write_section<T>(out); });
    out.write_fixed_width(save_format::compute_checksum(out.bytes()));
    return out.take_bytes();
  }

 private:
  struct Section {
    WireWriter rows;
    std::uint64_t row_count = 0;
  };

  template <class T>
  Section& get_section() {
    return sections_[boost::mp11::mp_find<state::RecordTypes, T>::value];
  }

  // Types are numbered in the order of first use.
  std::int64_t get_type_index(TypeId type) {
    std::int32_t& index = type_indexes_[catalog_[type].object.index];
    if (index < 0) {
      index = static_cast<std::int32_t>(types_.size());
      types_.push_back(type);
    }
    return index;
  }

  template <class T>
  void write_section(WireWriter& out) {
    const Section& section = get_section<T>();
    if (section.row_count == 0) return;
    std::vector<std::string_view> columns;
    if (state::is_entity_record<T>) columns.push_back(save_format::entity_column);
    const T defaults{};
    defaults.visit_fields(
        [&](std::string_view name, const auto&, auto) { columns.push_back(name); });

    out.write_map(3);
    out.write_text("section");
    out.write_text(T::section);
    out.write_text("columns");
    out.write_array(columns.size());
    for (const std::string_view column : columns) out.write_text(column);
    out.write_text("rows");
    out.write_unsigned(section.row_count);
    out.append(section.rows);
  }

  const rules::Catalog& catalog_;
  std::vector<std::int32_t> type_indexes_;  // by ObjectId
  std::vector<TypeId> types_;
  std::array<Section, boost::mp11::mp_size<state::RecordTypes>::value> sections_;
};

}  // namespace

Bytes write_save(state::State& state) {
  SaveWriter writer{*state.catalog};
  visit_all_records(state, [&](state::EntityIndex entity, const auto& record) {
    writer.add_record(entity, record);
  });
  return writer.finish_save();
}

}  // namespace reliquary::serialization
