#pragma once

#include <tuple>
#include <vector>

#include "serialization/wire.hpp"
#include "state/records.hpp"

namespace reliquary::serialization {

using components::Integer, components::Role, state::EntityIndex, state::no_entity;

template <class T>
struct SavedRecord {
  EntityIndex entity;  // `no_entity` for a record of the world
  T record;
};

// The records of a save of any format, each valid by itself and with the ids of `catalog`. Whether
// they fit together is not checked. Functions throw DecodeError.
class SaveData {
 public:
  explicit SaveData(const rules::Catalog& catalog) : catalog_{catalog} {}

  // Reads the save's table of types: a flat array of qualified name and storage.
  void read_type_table(WireReader& reader);
  // Reads an index into that table, as the TypeId that `add_record` expects.
  TypeId read_type_index(WireReader& reader) const;
  // Returns whether the type at that index was a unique item when it was saved.
  [[nodiscard]] bool was_unique(TypeId index) const;

  // Each TypeId of `record` is an index into the table of types.
  template <class T>
  void add_record(EntityIndex entity, T record) {
    bool has_all_types = true;
    record.visit_fields(
        [&]<class Description>(std::string_view name, auto& field, Description description) {
          if constexpr (std::same_as<Description, Role>) {
            if (!field) throw_invalid_field(T::section, name);
            field = resolve_type(field, description, components::Discardable<T>);
            has_all_types &= static_cast<bool>(field);
          } else if (!is_valid_field(field, description)) {
            throw_invalid_field(T::section, name);
          }
        });
    if (has_all_types) get_records<T>().push_back({entity, std::move(record)});
  }

  template <class T>
  [[nodiscard]] std::vector<SavedRecord<T>>& get_records() {
    return std::get<RecordList<T>>(records_);
  }

 private:
  struct SavedType {
    std::string_view name;
    std::string_view storage;
    TypeId type;
  };
  template <class T>
  using RecordList = std::vector<SavedRecord<T>>;

  static bool is_valid_field(std::int64_t value, Integer range) {
    return range.min <= value && value <= range.max;
  }
  static bool is_valid_field(std::uint64_t /*value*/, components::Opaque /*description*/) {
    return true;
  }
  static bool is_valid_field(const std::string& digits, components::Digits description);
  [[noreturn]] static void throw_invalid_field(std::string_view section, std::string_view field);

  // If the rules lack the type in that role, returns an invalid id if `is_optional`, or throws.
  [[nodiscard]] TypeId resolve_type(TypeId index, Role role, bool is_optional) const;

  const rules::Catalog& catalog_;
  std::vector<SavedType> types_;
  boost::mp11::mp_rename<boost::mp11::mp_transform<RecordList, state::RecordTypes>, std::tuple>
      records_;
};

// Each reads what follows the format number, up to the checksum.
void read_format_1(WireReader& reader, SaveData& data);
void read_format_2(WireReader& reader, SaveData& data);

// Checks the signature and the checksum, and reads the records. `data` refers to `save` afterwards.
void read_save(std::span<const std::uint8_t> save, SaveData& data);

// Returns untrusted text in a form that is safe in a message.
[[nodiscard]] std::string quote_saved_text(std::string_view text);

}  // namespace reliquary::serialization
