#include "serialization/save_data.hpp"

#include <format>
#include <reliquary/diagnostic.hpp>

#include "serialization/save_format.hpp"

namespace reliquary::serialization {

std::string quote_saved_text(std::string_view text) {
  return escape_control_characters(text.substr(0, 200));
}

void SaveData::read_type_table(WireReader& reader) {
  const std::size_t size = reader.read_array();
  if (size % 2 != 0) throw DecodeError{"its table of types ends inside an entry"};
  while (types_.size() < size / 2) {
    const std::string_view name = reader.read_text();
    types_.push_back({name, reader.read_text(), catalog_.find_type(name)});
  }
}

TypeId SaveData::read_type_index(WireReader& reader) const {
  return TypeId{static_cast<std::uint32_t>(reader.read_integer(0, std::ssize(types_) - 1))};
}

bool SaveData::was_unique(TypeId index) const {
  return types_[index.index].storage ==
         save_format::storage_names[std::to_underlying(rules::ItemStorage::unique)];
}

bool SaveData::is_valid_field(const std::string& digits, components::Digits /*description*/) {
  constexpr std::size_t max_digit_count = 100;
  return !digits.empty() && digits.size() <= max_digit_count && digits[0] != '0' &&
         digits.find_first_not_of("0123456789") == std::string::npos;
}

void SaveData::throw_invalid_field(std::string_view section, std::string_view field) {
  throw DecodeError{std::format("a value of `{}.{}` is missing or out of range", section, field)};
}

TypeId SaveData::resolve_type(TypeId index, Role role, bool is_optional) const {
  const SavedType& saved = types_[index.index];
  const rules::TypeInfo& info = catalog_[saved.type];
  if (is_optional) return info.is(role) ? saved.type : TypeId{};
  if (!saved.type) {
    throw DecodeError{std::format(
        "it uses `{}`, which the loaded mods do not have; load its mod, or if it was renamed "
        "list the old name in `aliases`",
        quote_saved_text(saved.name))};
  }
  const std::string_view storage =
      save_format::storage_names[std::to_underlying(info.get_storage())];
  if (saved.storage != storage) {
    const auto format_storage = [](std::string_view name) {
      return name.empty() ? "not a concrete item"
                          : std::format("a {} item", quote_saved_text(name));
    };
    throw DecodeError{std::format("`{}` was {}, and is now {}", quote_saved_text(saved.name),
                                  format_storage(saved.storage), format_storage(storage))};
  }
  if (!info.is(role)) {
    throw DecodeError{std::format("`{}` is now abstract, or another kind of object",
                                  catalog_.get_name(saved.type))};
  }
  return saved.type;
}

void read_save(std::span<const std::uint8_t> save, SaveData& data) {
  const std::string_view text{reinterpret_cast<const char*>(save.data()), save.size()};
  if (text.empty() || !text.substr(1).starts_with(save_format::signature)) {
    throw DecodeError{"it is not a Reliquary save"};
  }
  const auto read_version = [](WireReader& reader) {
    reader.expect_text(save_format::signature);
    return reader.read_integer(1);
  };
  // A later format may have another checksum, so the version is tested first.
  WireReader envelope{save};
  const std::int64_t version = read_version(envelope);
  if (version > save_format::version) {
    throw DecodeError{std::format("it has format {}, and this release reads formats up to {}",
                                  version, save_format::version)};
  }
  const auto body = save.first(save.size() - save_format::checksum_size);
  WireWriter checksum;
  checksum.write_fixed_width(save_format::compute_checksum(body));
  if (!std::ranges::equal(checksum.bytes(), save.last(save_format::checksum_size))) {
    throw DecodeError{"it is truncated or altered: its checksum does not match"};
  }

  WireReader reader{body};
  read_version(reader);
  (version == 1 ? read_format_1 : read_format_2)(reader, data);
  if (!reader.is_at_end()) throw DecodeError{"there are bytes after its last record"};
}

}  // namespace reliquary::serialization
