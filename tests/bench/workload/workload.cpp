#include "workload.hpp"

#include <algorithm>

#include "checksum.hpp"
#include "reference.hpp"
#include "support/random.hpp"

namespace reliquary::bench {
namespace {

using test::Random;

constexpr int conflicts_per_unit_type = 3;
constexpr int refusal_sampling_period = 5;

std::uint8_t to_byte(int value) { return static_cast<std::uint8_t>(value); }

Entry make_random_entry(Random& random) {
  Entry entry;
  if (random.next_one_in(16)) return entry;
  entry.items_per_slot = to_byte(random.next_between(1, max_items_per_slot));
  if (random.next_one_in(2)) {
    entry.stat = to_byte(random.next_below(stat_count));
    const int sign = random.next_one_in(5) ? -1 : 1;
    // Enough decimal places between the two that rounding matters.
    if (random.next_one_in(2)) {
      entry.add = sign * random.next_between(500, 10'000) * 1'000;
    } else {
      entry.percent = sign * random.next_between(100, 2'000) * 10'000;
    }
  }
  if (random.next_one_in(4)) {
    entry.enables =
        static_cast<AbilitySet>(1 << random.next_between(own_ability_count, ability_count - 1));
  }
  if (random.next_one_in(8))
    entry.disables = static_cast<AbilitySet>(1 << random.next_below(own_ability_count));
  return entry;
}

UnitType make_random_unit_type(Random& random) {
  UnitType unit_type;
  for (Millionths& base : unit_type.base_stats) base = random.next_between(10, 200) * one;
  for (Entry& entry : unit_type.entries) entry = make_random_entry(random);
  const auto is_unpaired = [&](int item) {
    return unit_type.entries[item].is_allowed() && !unit_type.entries[item].has_conflict();
  };
  for (int pairs = 0; pairs < conflicts_per_unit_type;) {
    const int first = random.next_below(item_type_count);
    const int second = random.next_below(item_type_count);
    if (first == second || !is_unpaired(first) || !is_unpaired(second)) continue;
    unit_type.entries[first].conflicting_item = static_cast<std::int8_t>(second);
    unit_type.entries[second].conflicting_item = static_cast<std::int8_t>(first);
    ++pairs;
  }
  return unit_type;
}

Reference make_random_world(Random& random, const Rules& rules, int unit_count) {
  std::vector<Unit> units(unit_count);
  for (Unit& unit : units) unit.unit_type = to_byte(random.next_below(unit_type_count));
  Reference world{rules, units};
  for (UnitId unit = 0; unit < units.size(); ++unit) {
    for (int stacks = random.next_between(1, 4); stacks > 0;) {
      const int item = random.next_below(item_type_count);
      if (world.count_items(unit, item) > 0 || world.count_free_capacity(unit, item) == 0) continue;
      const int limit = rules[units[unit].unit_type].entries[item].items_per_slot;
      world.give(unit, item, random.next_between(1, limit));
      --stacks;
    }
  }
  return world;
}

// An order never requests more than the giver holds. Of those that would move nothing, most are
// drawn again: uniform pairs alone meet too many empty givers and full receivers.
UnitOrder make_random_order(Random& random, const Reference& world) {
  const int unit_count = static_cast<int>(world.units().size());
  while (true) {
    const auto giver = static_cast<UnitId>(random.next_below(unit_count));
    const auto receiver = static_cast<UnitId>(random.next_below(unit_count));
    auto stacks = world.units()[giver].slots;
    const auto is_free = [](Stack stack) { return stack.count == 0; };
    const auto held = std::remove_if(stacks.begin(), stacks.end(), is_free) - stacks.begin();
    if (giver == receiver || held == 0) continue;
    const std::uint8_t item = stacks[random.next_below(static_cast<int>(held))].item;
    if (world.count_free_capacity(receiver, item) == 0 &&
        !random.next_one_in(refusal_sampling_period))
      continue;
    return {.giver = giver,
            .receiver = receiver,
            .item = item,
            .count = to_byte(
                std::min(random.next_between(1, max_order_count), world.count_items(giver, item))),
            .stat_to_read = to_byte(random.next_below(stat_count)),
            .ability_to_read = to_byte(random.next_below(ability_count))};
  }
}

// The rules depend on the seed alone, so one mod serves every unit count.
Rules make_rules(std::uint64_t seed) {
  Random random{seed};
  Rules rules;
  for (UnitType& unit_type : rules) unit_type = make_random_unit_type(random);
  return rules;
}

}  // namespace

Workload make_workload(std::uint64_t seed, int unit_count, std::size_t order_count) {
  Random random{test::mix_bits(~seed)};
  Workload workload;
  workload.rules = make_rules(seed);
  Reference world = make_random_world(random, workload.rules, unit_count);
  workload.units = world.units();
  workload.orders.reserve(order_count);
  while (workload.orders.size() < order_count) {
    const UnitOrder& order = workload.orders.emplace_back(make_random_order(random, world));
    const int moved = world.transfer(order);
    workload.total_moved += moved;
    workload.sum_of_reads += read_receiver(world, order);
  }
  workload.end_checksum = compute_checksum(world, workload.units.size(), workload.total_moved);
  return workload;
}

}  // namespace reliquary::bench
