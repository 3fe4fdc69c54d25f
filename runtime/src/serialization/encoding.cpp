// Encodes commands as packets. Each command's RELIQUARY_COMMAND line defines its kind and the order
// of its fields; docs/saves.md describes the format.

#include <array>
#include <concepts>
#include <format>
#include <limits>
#include <reliquary/assert.hpp>
#include <reliquary/diagnostic.hpp>
#include <reliquary/world.hpp>
#include <stdexcept>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "serialization/command_types.hpp"
#include "serialization/wire.hpp"

namespace reliquary::serialization {
namespace {

constexpr std::int64_t packet_version = 1;
constexpr std::int64_t no_type_index = -1;
constexpr std::int64_t unknown_type_index = -2;
constexpr std::size_t max_packet_bytes = std::size_t{64} << 20;
constexpr std::size_t max_type_names = std::size_t{1} << 16;
constexpr std::size_t max_list_size = std::size_t{1} << 18;
// Bounds the reader's buffer for the header, and for each command.
constexpr std::size_t max_value_tokens = 2 * max_list_size + 64;

// Passes each integer and TypeId of a field to `coder`, which reads or writes it. A new field type
// needs one overload here.
template <std::integral Integer>
void code_field(auto& coder, Integer& value) {
  coder.code_integer(value);
}
void code_field(auto& coder, TypeId& type) { coder.code_type(type); }
void code_field(auto& coder, PlayerId& player) { coder.code_integer(player.index); }
void code_field(auto& coder, Number& number) { coder.code_integer(number.millionths); }
void code_field(auto& coder, Entity& entity) {
  coder.code_integer(entity.index);
  coder.code_integer(entity.generation);
}
void code_field(auto& coder, ItemRef& item) {
  code_field(coder, item.entity);
  code_field(coder, item.type);
  code_field(coder, item.slot);
}
void code_field(auto& coder, std::vector<Entity>& entities) {
  entities.resize(coder.code_list_size(entities.size()));
  for (Entity& entity : entities) code_field(coder, entity);
}

// Calls `visitor(field, default_value)`. Each element of an array counts as a field.
template <class Field>
void visit_field(Field& field, const Field& default_value, auto& visitor) {
  visitor(field, default_value);
}
template <class Element, std::size_t Size>
void visit_field(std::array<Element, Size>& field, const std::array<Element, Size>& default_value,
                 auto& visitor) {
  for (std::size_t i = 0; i < Size; ++i) visitor(field[i], default_value[i]);
}

template <class T>
void visit_fields(T& command, auto visitor) {
  static const T defaults{};
  const auto fields = T::tie_fields(command);
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit_field(std::get<Index>(fields), std::get<Index>(T::tie_fields(defaults)), visitor), ...);
  }(std::make_index_sequence<std::tuple_size_v<decltype(fields)>>{});
}

void require_encodable(std::size_t count, std::size_t limit, std::string_view unit) {
  if (count <= limit) return;
  throw std::length_error{std::format(
      "cannot encode the commands: {} {} exceed the limit of {} for one packet; encode them in "
      "several packets",
      count, unit, limit)};
}

void require_decodable(std::uint64_t count, std::size_t limit, std::string_view unit) {
  if (count > limit)
    throw DecodeError{std::format("{} {} exceed the limit of {}", count, unit, limit)};
}

class Encoder {
 public:
  explicit Encoder(const World& world) : world_{world} {}

  Bytes encode_packet(std::span<const Command> commands) {
    require_encodable(commands.size(), max_packet_commands, "commands");
    for (const Command& command : commands) {
      std::visit([this](auto copy) { encode_command(copy); }, command);
    }
    require_encodable(types_.size(), max_type_names, "type names");
    WireWriter packet;
    packet.write_array(3);
    packet.write_integer(packet_version);
    packet.write_unsigned(commands.size());
    packet.write_array(types_.size());
    for (const TypeId type : types_) packet.write_text(world_.name(type));
    packet.append(body_);
    require_encodable(packet.bytes().size(), max_packet_bytes, "bytes");
    return packet.take_bytes();
  }

  void code_integer(std::int64_t value) { integers_.push_back(value); }

  std::size_t code_list_size(std::size_t size) {
    require_encodable(size, max_list_size, "link members");
    code_integer(static_cast<std::int64_t>(size));
    return size;
  }

  void code_type(TypeId type) {
    // After a reload two ids can denote one object.
    const TypeId canonical = world_.type(world_.get_object(type));
    if (!canonical) return code_integer(type ? unknown_type_index : no_type_index);
    const auto [entry, inserted] = type_indices_.try_emplace(canonical.index, std::ssize(types_));
    if (inserted) types_.push_back(canonical);
    code_integer(entry->second);
  }

 private:
  template <class T>
  void encode_command(T& command) {
    integers_.assign(1, T::command_kind - 1);
    std::size_t required_size = 1;  // excludes the trailing fields that have their defaults
    visit_fields(command, [&](auto& field, const auto& default_value) {
      code_field(*this, field);
      if (field != default_value) required_size = integers_.size();
    });
    RELIQUARY_ASSERT(required_size < max_value_tokens);
    body_.write_array(required_size);
    for (std::size_t i = 0; i < required_size; ++i) body_.write_integer(integers_[i]);
  }

  const World& world_;
  WireWriter body_;
  std::vector<TypeId> types_;  // in order of first use
  std::unordered_map<std::uint32_t, std::int64_t> type_indices_;
  std::vector<std::int64_t> integers_;  // of the current command
};

class Decoder {
 public:
  Decoder(const World& world, std::span<const std::uint8_t> bytes)
      : world_{world}, byte_count_{bytes.size()}, reader_{bytes, max_value_tokens} {}

  std::vector<Command> decode_packet(std::size_t max_commands) {
    require_decodable(byte_count_, max_packet_bytes, "bytes");
    reader_.read_array(3);
    if (const std::int64_t version = reader_.read_integer(); version != packet_version) {
      throw DecodeError{std::format("format version {} is not supported", version)};
    }
    const std::uint64_t command_count = reader_.read_unsigned();
    require_decodable(command_count, max_commands, "commands");
    decode_type_names();
    std::vector<Command> commands;
    while (commands.size() < command_count) decode_command(commands);
    if (!reader_.is_at_end()) throw DecodeError{"there are bytes after the last command"};
    return commands;
  }

  template <class Integer>
  void code_integer(Integer& value) {
    using Limits = std::numeric_limits<Integer>;
    value = static_cast<Integer>(read_integer(Limits::min(), Limits::max()));
  }

  std::size_t code_list_size(std::size_t /*size*/) {
    const std::size_t max_size = std::min(remaining_integers_, max_list_size);
    return static_cast<std::size_t>(read_integer(0, static_cast<std::int64_t>(max_size)));
  }

  void code_type(TypeId& type) {
    const std::int64_t index = read_integer(unknown_type_index, std::ssize(types_) - 1);
    type = index >= 0 ? types_[static_cast<std::size_t>(index)]
                      : TypeId{index == no_type_index ? TypeId::none : TypeId::none - 1};
  }

 private:
  void decode_type_names() {
    const std::size_t name_count = reader_.read_array();
    require_decodable(name_count, max_type_names, "type names");
    while (types_.size() < name_count) {
      const std::string_view name = reader_.read_text();
      if (!types_.emplace_back(world_.type(name))) {
        throw DecodeError{std::format("the loaded mods have no `{}`",
                                      escape_control_characters(name.substr(0, 200)))};
      }
    }
  }

  void decode_command(std::vector<Command>& commands) {
    remaining_integers_ = reader_.read_array();
    const auto code = static_cast<std::uint32_t>(read_integer(0, 0xffff));
    const bool is_known = visit_command_kind(code + 1, [&]<class T>(std::type_identity<T>) {
      T command{};
      visit_fields(command, [this](auto& field, const auto& /*default_value*/) {
        if (remaining_integers_ > 0) code_field(*this, field);
      });
      commands.emplace_back(std::move(command));
    });
    if (!is_known) throw DecodeError{std::format("the command code {} is unknown", code)};
    if (remaining_integers_ > 0) throw DecodeError{"a command has too many fields"};
  }

  std::int64_t read_integer(std::int64_t min_value, std::int64_t max_value) {
    if (remaining_integers_ == 0) throw DecodeError{"a command ends inside a field"};
    --remaining_integers_;
    return reader_.read_integer(min_value, max_value);
  }

  const World& world_;
  std::size_t byte_count_;
  WireReader reader_;
  std::vector<TypeId> types_;
  std::size_t remaining_integers_ = 0;  // of the current command
};

}  // namespace
}  // namespace reliquary::serialization

namespace reliquary {

Bytes World::encode(std::span<const Command> commands) const {
  return serialization::Encoder{*this}.encode_packet(commands);
}

Expected<std::vector<Command>> World::decode(std::span<const std::uint8_t> packet,
                                             std::size_t max_commands) const {
  try {
    return serialization::Decoder{*this, packet}.decode_packet(max_commands);
  } catch (const serialization::DecodeError& error) {
    return Error{std::format("cannot decode the commands: {}", error.what())};
  }
}

}  // namespace reliquary
