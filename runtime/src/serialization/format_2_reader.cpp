// Save format 2: named sections with named columns, read through the records' descriptions.

#include <format>

#include "serialization/save_data.hpp"
#include "serialization/save_format.hpp"

namespace reliquary::serialization {
namespace {

[[noreturn]] void throw_unknown_state(const std::string& name) {
  throw DecodeError{std::format("it contains `{}`, which only a later release can read", name)};
}

template <class Field>
void read_field(WireReader& reader, const SaveData& data, Field& field) {
  if constexpr (std::same_as<Field, TypeId>) {
    field = data.read_type_index(reader);
  } else if constexpr (std::same_as<Field, std::string>) {
    field = reader.read_text();
  } else if constexpr (std::same_as<Field, std::uint64_t>) {
    field = reader.read_unsigned();
  } else {
    using Limits = std::numeric_limits<Field>;
    field = static_cast<Field>(reader.read_integer(Limits::min(), Limits::max()));
  }
}

// Returns, for each column after the entity's, the index of its field.
template <class T>
std::vector<int> read_columns(WireReader& reader) {
  std::size_t column_count = reader.read_array();
  if constexpr (state::is_entity_record<T>) {
    if (column_count-- == 0) throw DecodeError{std::format("`{}` has no columns", T::section)};
    reader.expect_text(save_format::entity_column);
  }
  std::vector<std::string_view> names;
  const T defaults{};
  defaults.visit_fields([&](std::string_view name, const auto&, auto) { names.push_back(name); });

  std::vector<int> columns;
  while (columns.size() < column_count) {
    const std::string_view name = reader.read_text();
    const auto index = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (index == std::ssize(names)) {
      throw_unknown_state(std::format("{}.{}", T::section, quote_saved_text(name)));
    }
    if (std::ranges::contains(columns, index)) {
      throw DecodeError{std::format("`{}` has the column `{}` twice", T::section, name)};
    }
    columns.push_back(index);
  }
  return columns;
}

template <class T>
void read_section(WireReader& reader, SaveData& data) {
  reader.expect_text("columns");
  const std::vector<int> columns = read_columns<T>(reader);
  reader.expect_text("rows");
  for (std::uint64_t row_count = reader.read_unsigned(); row_count > 0; --row_count) {
    // An empty row of an entity's section wraps around, and is refused as too long.
    const std::size_t value_count = reader.read_array() - (state::is_entity_record<T> ? 1 : 0);
    if (value_count > columns.size()) {
      throw DecodeError{std::format("a row of `{}` has the wrong number of values", T::section)};
    }
    const EntityIndex entity = state::is_entity_record<T> ? reader.read_uint32() : no_entity;
    T record{};
    for (const int field_index : std::span{columns}.first(value_count)) {
      int index = 0;
      record.visit_fields([&](std::string_view, auto& field, auto) {
        if (index++ == field_index) read_field(reader, data, field);
      });
    }
    data.add_record(entity, std::move(record));
  }
}

}  // namespace

void read_format_2(WireReader& reader, SaveData& data) {
  reader.read_map(3);
  reader.expect_text("rules");
  reader.read_unsigned();
  reader.expect_text("types");
  data.read_type_table(reader);
  reader.expect_text("sections");
  for (std::uint64_t section_count = reader.read_unsigned(); section_count > 0; --section_count) {
    reader.read_map(3);
    reader.expect_text("section");
    const std::string_view name = reader.read_text();
    bool is_known = false;
    state::for_each_type<state::RecordTypes>([&]<class T>(std::type_identity<T>) {
      if (name != T::section) return;
      is_known = true;
      read_section<T>(reader, data);
    });
    if (!is_known) throw_unknown_state(quote_saved_text(name));
  }
}

}  // namespace reliquary::serialization
