#include "format.hpp"

#include <boost/core/demangle.hpp>
#include <concepts>
#include <format>
#include <ranges>
#include <reliquary/builtin.hpp>
#include <tuple>
#include <type_traits>
#include <typeinfo>

#include "support/random_commands.hpp"

namespace reliquary::test {
namespace {

// Joins values with spaces.
class TextWriter {
 public:
  explicit TextWriter(const World& world) : world_{world} {}

  TextWriter& write(const auto&... values) {
    (write_value(values), ...);
    return *this;
  }
  TextWriter& write_line(const auto&... values) {
    write(values...);
    text += '\n';
    return *this;
  }
  template <class Struct>
  TextWriter& write_fields(const Struct& value) {
    std::apply([&](const auto&... fields) { write(fields...); }, Struct::tie_fields(value));
    return *this;
  }

  std::string text;

 private:
  void write_value(std::string_view word) {
    if (!text.empty() && text.back() != '\n') text += ' ';
    text += word;
  }
  void write_value(std::integral auto number) { write(std::to_string(number)); }
  template <class Enum>
    requires std::is_enum_v<Enum>
  void write_value(Enum value) {
    write(to_string(value));
  }
  void write_value(Number number) { write(to_string(number)); }
  void write_value(PlayerId player) { write("player=" + std::to_string(player.index)); }
  void write_value(Entity entity) { write(format_handle(entity)); }
  void write_value(TypeId type) {
    write(!type ? "-" : world_.get_object(type) ? world_.short_name(type) : "?");
  }
  void write_value(const ItemRef& item) {
    item.entity ? write(item.entity) : write(item.type);
    if (item.slot != ItemRef::no_slot) text += ':' + std::to_string(item.slot);
  }
  template <class T>
  void write_value(const std::optional<T>& value) {
    value ? write(*value) : write("-");
  }
  template <std::ranges::range List>
    requires(!std::convertible_to<const List&, std::string_view>)
  void write_value(const List& list) {
    for (const auto& element : list) write(element);
  }
  void write_value(const TypeCount& entry) { write(entry.type, entry.count); }
  void write_value(const Timer& timer) { write(timer.effect, timer.bonus, timer.expiry_time_ms); }
  void write_value(const ValueChange& change) { write(change.stat, change.before, change.after); }
  void write_value(const ItemLocation& location) {
    write(location.holder, location.inventory, location.slot);
  }
  void write_value(const Slot& slot) {
    write("|");
    if (slot.item) write(slot.item, slot.count, "of", slot.capacity, slot.entity, slot.entry);
  }

  const World& world_;
};

}  // namespace

std::string format_handle(Entity entity) {
  return entity ? std::format("e{}.{}", entity.index, entity.generation) : "-";
}

std::string format_command(const World& world, const Command& command) {
  TextWriter writer{world};
  std::visit(
      [&](const auto& each) {
        writer.write(boost::core::demangle(typeid(each).name())).write_fields(each);
      },
      command);
  return writer.text;
}

std::string format_result(const World& world, const Result& result) {
  return TextWriter{world}.write_fields(result).text;
}

std::string format_events(const World& world, std::span<const Event> events) {
  TextWriter writer{world};
  for (const Event& event : events) writer.write_fields(event).write_line();
  return writer.text;
}

std::string format_slots(const World& world, const std::vector<Slot>& slots) {
  return TextWriter{world}.write(slots).text;
}

std::string format_preview(const World& world, const Preview& preview) {
  return TextWriter{world}
      .write_line("stats", preview.stats)
      .write_line("pools", preview.pools)
      .write_line("gained", preview.gained_abilities)
      .write_line("lost", preview.lost_abilities)
      .text;
}

std::string format_boni(const World& world, Entity entity) {
  TextWriter writer{world};
  writer.write_line(entity, "boni", world.get_boni(entity));
  for (const TypeId stat : world.get_stats(entity)) {
    writer.write_line(entity, stat, world.get_stat(entity, stat), world.get_pool(entity, stat));
  }
  return writer.text;
}

std::string format_entity(const World& world, Entity entity) {
  TextWriter writer{world};
  writer.write_line(entity, world.type_of(entity), world.get_owner(entity), "count",
                    world.get_pile_count(entity), "durability", world.get_durability(entity), "in",
                    world.get_item_location(entity), "timers", world.get_timers(entity));
  writer.write(entity, "abilities");
  for (const TypeId ability : world.get_abilities(entity)) {
    writer.write(ability);
    if (const std::int64_t count = world.get_exchange_count(entity, ability); count != 0) {
      writer.write("exchanges", count);
    }
  }
  writer.write_line();
  for (const TypeId inventory : world.get_inventories(entity)) {
    writer.write_line(entity, inventory, world.get_slots(entity, inventory));
  }
  return writer.text + format_boni(world, entity);
}

std::string format_world(const World& world) {
  TextWriter writer{world};
  writer.write_line("time_ms", world.get_time_ms());
  const std::vector<TypeId> resources = find_concrete_types(world, builtin::resource);
  for (const PlayerId player : used_players) {
    writer.write_line(player, "team", world.get_team(player), "techs", world.get_techs(player),
                      "items", world.get_player_item_counts(player));
    for (const TypeId resource : resources) {
      writer.write_line(player, resource, world.resource(player, resource),
                        world.get_income(player, resource));
    }
  }
  const std::vector<TypeId> links = find_concrete_types(world, builtin::link);
  const std::vector<TypeId> cooldowns = find_concrete_types(world, builtin::cooldown);
  for (const Entity entity : world.get_entities()) {
    writer.text += format_entity(world, entity);
    for (const TypeId link : links) writer.write(link, world.get_link_members(entity, link));
    for (const TypeId cooldown : cooldowns) {
      const auto status = world.get_cooldown(entity, cooldown).value();
      writer.write(cooldown, status.charges, status.remaining_ms);
    }
    writer.write_line();
  }
  return writer.text;
}

}  // namespace reliquary::test
