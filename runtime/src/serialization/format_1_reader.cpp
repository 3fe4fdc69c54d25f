// Save format 1, which must open in every later release.

#include <format>

#include "serialization/save_data.hpp"

namespace reliquary::serialization {
namespace {

class Format1Reader {
 public:
  Format1Reader(WireReader& reader, SaveData& data) : reader_{reader}, data_{data} {}

  void read_records() {
    reader_.read_map(7);
    reader_.expect_text("rules");
    reader_.read_unsigned();
    data_.add_record(no_entity, state::ClockRecord{read_keyed_integer("milliseconds")});
    reader_.expect_text("types");
    data_.read_type_table(reader_);
    reader_.expect_text("entity_fields");
    reader_.read_array(entity_fields.size());
    for (const std::string_view field : entity_fields) reader_.expect_text(field);
    const std::int64_t player_count = read_keyed_integer("players");
    const std::int64_t row_count = read_keyed_integer("rows", state::max_entity_indexes);
    const std::int64_t free_row_count = read_keyed_integer("free_rows", row_count);

    for (std::int64_t i = 0; i < player_count; ++i) read_player();
    std::vector<std::uint32_t> generations;
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): `row_count` is not trusted
    for (EntityIndex index = 0; index < row_count; ++index) generations.push_back(read_row(index));
    for (std::int64_t i = 0; i < free_row_count; ++i) {
      const auto index = static_cast<EntityIndex>(reader_.read_integer(0, row_count - 1));
      data_.add_record(no_entity, state::FreeHandleRecord{index, generations[index]});
    }
    if (std::ssize(data_.get_records<state::EntityRecord>()) + free_row_count != row_count) {
      throw DecodeError{"its list of free handles is incomplete"};
    }
  }

 private:
  static constexpr auto entity_fields = std::to_array<std::string_view>(
      {"generation", "type", "owner", "count", "user_value", "stacks", "memos"});

  std::int64_t read_keyed_integer(std::string_view key, std::int64_t max = Integer{}.max) {
    reader_.expect_text(key);
    return reader_.read_integer(0, max);
  }

  // Returns the number of entries in a flat array whose entries have `entry_size` elements.
  std::size_t read_flat_array(std::size_t entry_size) {
    const std::size_t size = reader_.read_array();
    if (size % entry_size != 0) throw DecodeError{"a list ends inside an entry"};
    return size / entry_size;
  }

  TypeId read_type() { return data_.read_type_index(reader_); }

  void read_player() {
    reader_.read_map(3);
    const auto player =
        static_cast<std::uint8_t>(read_keyed_integer("player", PlayerId::count - 1));
    reader_.expect_text("techs");
    for (std::size_t count = reader_.read_array(); count > 0; --count) {
      data_.add_record(no_entity, state::TechRecord{player, read_type()});
    }
    reader_.expect_text("billionths");
    for (std::size_t count = read_flat_array(2); count > 0; --count) {
      data_.add_record(
          no_entity, state::StockpileRecord{player, read_type(), std::string{reader_.read_text()}});
    }
  }

  // Returns the generation.
  std::uint32_t read_row(EntityIndex index) {
    const std::size_t field_count = reader_.read_array();
    state::EntityRecord entity{.generation = reader_.read_uint32()};
    if (field_count != (entity.generation % 2 == 1 ? entity_fields.size() : 1)) {
      throw DecodeError{std::format("entity {} has the wrong number of fields", index)};
    }
    if (field_count == 1) return entity.generation;

    entity.type = read_type();
    entity.owner = static_cast<std::uint8_t>(reader_.read_integer(0, PlayerId::count - 1));
    const std::int64_t signed_count = reader_.read_integer(-state::max_stack_count);
    entity.pile_count = std::abs(signed_count);
    entity.is_oversized = signed_count < 0;
    entity.user_value = reader_.read_unsigned();
    data_.add_record(index, entity);

    for (std::size_t count = read_flat_array(4); count > 0; --count) {
      state::StackRecord stack{read_type(), reader_.read_uint32(), read_type()};
      (data_.was_unique(stack.item) ? stack.item_entity : stack.count) = reader_.read_uint32();
      data_.add_record(index, stack);
    }
    for (std::size_t count = reader_.read_array(); count > 0; --count) read_component(index);
    return entity.generation;
  }

  // The elements of a braced list are evaluated in order.
  void read_component(EntityIndex index) {
    const std::size_t size = reader_.read_array();
    const std::string_view name = reader_.read_text();
    const auto read_integer = [&] { return reader_.read_integer(); };
    if (name == "durability" && size == 2) {
      data_.add_record(index, components::Durability{read_integer()});
    } else if (name == "pool" && size == 4) {
      data_.add_record(index,
                       components::PoolFraction{read_type(), read_integer(), read_integer()});
    } else if (name == "grant" && size == 3) {
      data_.add_record(index, components::GrantedBonus{read_type(), read_integer()});
    } else if (name == "timer" && size == 4) {
      components::BonusTimer timer{.effect = read_type(), .expiry_time_ms = read_integer()};
      timer.bonus = read_type();
      data_.add_record(index, timer);
    } else if (name == "sales" && size == 3) {
      data_.add_record(index, components::ExchangeCount{read_type(), read_integer()});
    } else {
      throw DecodeError{std::format("entity {} has an unknown element in `memos`", index)};
    }
  }

  WireReader& reader_;
  SaveData& data_;
};

}  // namespace

void read_format_1(WireReader& reader, SaveData& data) {
  Format1Reader{reader, data}.read_records();
}

}  // namespace reliquary::serialization
