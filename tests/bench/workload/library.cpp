// Reliquary on the transfer workload, as a game would drive it.

#include <algorithm>
#include <reliquary/world.hpp>
#include <stdexcept>

#include "subject.hpp"
#include "support/mods.hpp"

namespace reliquary::bench {
namespace {

// The events are read and cleared after each turn.
constexpr std::size_t orders_per_turn = 256;

// An order with handles for its units, as the peers' orders have their own ids.
struct GameOrder {
  Entity giver;
  Entity receiver;
  std::uint8_t item;
  std::uint8_t count;
  std::uint8_t stat_to_read;
  std::uint8_t ability_to_read;
};

class Library : public BenchmarkSubject {
 public:
  explicit Library(const Workload& workload)
      : world_{test::load_graph(format_mod(workload.rules))},
        items_{find_types<item_type_count>(format_item_name)},
        stats_{find_types<stat_count>(format_stat_name)},
        abilities_{find_types<ability_count>(format_ability_name)} {
    const auto unit_types = find_types<unit_type_count>(format_unit_type_name);
    world_.reserve(workload.units.size());
    units_.reserve(workload.units.size());
    for (const Unit& unit : workload.units)
      units_.push_back(spawn(unit_types[unit.unit_type], unit));
    orders_.reserve(workload.orders.size());
    for (const UnitOrder& order : workload.orders) {
      orders_.push_back({units_[order.giver], units_[order.receiver], order.item, order.count,
                         order.stat_to_read, order.ability_to_read});
    }
  }

  Totals transfer() override { return run_single_orders<false>(); }
  Totals transfer_and_read() override { return run_single_orders<true>(); }
  [[nodiscard]] std::uint64_t compute_end_checksum(std::uint64_t moved) const override {
    return compute_checksum(*this, units_.size(), moved);
  }

  [[nodiscard]] int count_items(UnitId unit, int item) const {
    return static_cast<int>(world_.count_items(units_[unit], items_[item]));
  }
  [[nodiscard]] Millionths get_stat(UnitId unit, int stat) const {
    return world_.get_stat(units_[unit], stats_[stat])->millionths;
  }
  [[nodiscard]] bool has_ability(UnitId unit, int ability) const {
    return world_.has_ability(units_[unit], abilities_[ability]);
  }

 protected:
  // `run` takes a turn's orders and returns the count moved, which the events must confirm.
  std::uint64_t run_in_turns(auto run) {
    std::int64_t moved = 0;
    std::int64_t reported = 0;
    for (std::span<const GameOrder> rest = orders_; !rest.empty();) {
      const auto turn = rest.first(std::min(orders_per_turn, rest.size()));
      rest = rest.subspan(turn.size());
      moved += run(turn);
      for (const Event& event : world_.events()) {
        reported += event.count * (event.kind == EventKind::moved);
      }
      world_.clear_events();
    }
    if (reported != moved) throw std::runtime_error{"the events disagree with the results"};
    return static_cast<std::uint64_t>(moved);
  }

  World world_;
  std::array<TypeId, item_type_count> items_;

 private:
  template <int count>
  std::array<TypeId, count> find_types(std::string (*name)(int)) const {
    std::array<TypeId, count> types;
    for (int i = 0; i < count; ++i) types[i] = world_.type("m." + name(i));
    return types;
  }

  Entity spawn(TypeId unit_type, const Unit& unit) {
    const Entity entity = world_.spawn(unit_type, PlayerId{1});
    for (const Stack& stack : unit.slots) {
      if (stack.count > 0 && !world_.give(entity, items_[stack.item], stack.count).complete()) {
        throw std::runtime_error{"a unit refused its initial items"};
      }
    }
    world_.clear_events();
    return entity;
  }

  template <bool reads>
  Totals run_single_orders() {
    Totals totals;
    totals.moved = run_in_turns([&](std::span<const GameOrder> turn) {
      std::int64_t moved = 0;
      for (const GameOrder& order : turn) {
        const Entity receiver = order.receiver;
        moved += world_.transfer(order.giver, receiver, items_[order.item], order.count).moved;
        if constexpr (reads) {
          totals.reads += world_.get_stat(receiver, stats_[order.stat_to_read])->millionths * 2 +
                          world_.has_ability(receiver, abilities_[order.ability_to_read]);
        }
      }
      return moved;
    });
    return totals;
  }

  std::array<TypeId, stat_count> stats_;
  std::array<TypeId, ability_count> abilities_;
  std::vector<Entity> units_;
  std::vector<GameOrder> orders_;
};

// Writing the commands and reading their results is part of the time.
class BatchingLibrary final : public Library {
 public:
  using Library::Library;

  Totals transfer() override {
    std::vector<Command> commands;
    std::vector<Result> results(orders_per_turn);
    return {.moved = run_in_turns([&](std::span<const GameOrder> turn) {
              commands.clear();
              for (const GameOrder& order : turn) {
                commands.emplace_back(
                    Transfer{order.giver, order.receiver, items_[order.item], order.count});
              }
              world_.apply(commands, results);
              std::int64_t moved = 0;
              for (std::size_t i = 0; i < turn.size(); ++i) moved += results[i].moved;
              return moved;
            })};
  }
};

}  // namespace

std::unique_ptr<BenchmarkSubject> make_library(const Workload& workload) {
  return std::make_unique<Library>(workload);
}

std::unique_ptr<BenchmarkSubject> make_batching_library(const Workload& workload) {
  return std::make_unique<BatchingLibrary>(workload);
}

}  // namespace reliquary::bench
