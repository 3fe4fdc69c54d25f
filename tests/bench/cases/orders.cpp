// Orders, dry runs and reads on random heroes, as the world grows. A case that undoes its order
// with another measures both.

#include "bench/scaling/world_fixture.hpp"

namespace reliquary::bench {
namespace {

// `make_step` takes the fixture and returns the step.
template <class Make>
void compare_hero_case(Bench& bench, const std::string& name, Make make_step,
                       const RunFactory& array = {}) {
  compare_sizes<WorldFixture>(
      bench, name, 1'000,
      [make_step](auto& fixture) { return fixture.measure_random_pairs(make_step(fixture)); },
      array);
}

// Transfers a new unique item from hero to hero.
void compare_unique_item_case(Bench& bench, const std::string& name, const char* item_type_name) {
  compare_sizes<WorldFixture>(bench, name, 1'000, [item_type_name](auto& fixture) {
    const TypeId item = fixture.find_type(item_type_name);
    Entity holder = fixture.world.spawn(fixture.find_type("Hero"));
    const Entity first = holder;
    const Entity handle = require_success(fixture.world.give(holder, item)).entity;
    const Sample sample = fixture.measure_random_pairs([&](Entity hero, Entity other) {
      const Entity next = hero == holder ? other : hero;
      return require_success(fixture.world.transfer(std::exchange(holder, next), next, item, 1))
          .done;
    });
    require_success(fixture.world.destroy(handle));
    require_success(fixture.world.destroy(first));
    return sample;
  });
}

void run_order_cases(Bench& bench) {
  compare_hero_case(bench, "order/drop-pickup", [](auto& fixture) {
    return [&fixture](Entity hero, Entity) {
      return require_success(
                 fixture.world.pickup(hero, fixture.world.drop(hero, fixture.ring, 1).entity))
          .done;
    };
  });
  compare_hero_case(bench, "order/transfer-back", [](auto& fixture) {
    return [&fixture](Entity hero, Entity other) {
      require_success(fixture.world.transfer(hero, other, fixture.ring, 1));
      return require_success(fixture.world.transfer(other, hero, fixture.ring, 1)).done;
    };
  });
  compare_hero_case(bench, "order/swap-swap", [](auto& fixture) {
    return [&fixture](Entity hero, Entity other) {
      require_success(fixture.world.swap(hero, fixture.ring, other, fixture.charm));
      return require_success(fixture.world.swap(hero, fixture.charm, other, fixture.ring)).done;
    };
  });
  compare_hero_case(bench, "order/use-give", [](auto& fixture) {
    return [&fixture](Entity hero, Entity) {
      require_success(fixture.world.use(hero, fixture.potion));
      return require_success(fixture.world.give(hero, fixture.potion)).done;
    };
  });
  compare_hero_case(bench, "order/sell-buy", [](auto& fixture) {
    return [&fixture, sell = fixture.find_type("Shop.Sell"), buy = fixture.find_type("Shop.Buy")](
               Entity hero, Entity) {
      require_success(fixture.world.exchange(hero, fixture.shop, sell));
      return require_success(fixture.world.exchange(hero, fixture.shop, buy)).done;
    };
  });
  compare_unique_item_case(bench, "order/unique", "Sword");
  compare_unique_item_case(bench, "order/nested-bags", "Chest");
}

void run_dry_run_cases(Bench& bench) {
  const auto compare_dry_run = [&](const std::string& name, auto order) {
    compare_hero_case(bench, "ask/" + name, [order](auto& fixture) {
      return [&fixture, order, buy = fixture.find_type("Shop.Buy")](Entity hero, Entity other) {
        return require_success(fixture.world.ask(order(fixture, hero, other, buy))).done;
      };
    });
  };
  compare_dry_run("pickup", [](auto& fixture, Entity hero, Entity, TypeId) {
    return Pickup{hero, fixture.pile};
  });
  compare_dry_run(
      "drop", [](auto& fixture, Entity hero, Entity, TypeId) { return Drop{hero, fixture.ring}; });
  compare_dry_run("transfer", [](auto& fixture, Entity hero, Entity other, TypeId) {
    return Transfer{hero, other, fixture.ring};
  });
  compare_dry_run("swap", [](auto& fixture, Entity hero, Entity other, TypeId) {
    return Swap{hero, fixture.ring, other, fixture.charm};
  });
  compare_dry_run(
      "use", [](auto& fixture, Entity hero, Entity, TypeId) { return Use{hero, fixture.potion}; });
  compare_dry_run("exchange", [](auto& fixture, Entity hero, Entity, TypeId buy) {
    return Exchange{hero, fixture.shop, buy};
  });
}

// Reads `value` from the same random indexes of an array with one element per hero.
RunFactory make_array_peer(std::int64_t value, std::uint64_t seed) {
  return [=](std::size_t size) -> Run {
    return [values = std::vector(size, value), indexes = make_random_indexes(size, seed)] {
      std::uint64_t sum = 0;
      const double ns = measure_ns([&] {
        for (const std::uint32_t index : indexes) sum += values[index];
      });
      return Sample{ns / static_cast<double>(indexes.size()), sum};
    };
  };
}

void run_read_cases(Bench& bench) {
  const auto stat = [](auto& fixture) {
    return [&fixture](Entity hero, Entity) {
      return fixture.world.get_stat(hero, fixture.might)->millionths;
    };
  };
  const auto ability = [](auto& fixture) {
    return [&fixture, smite = fixture.find_type("Smite")](Entity hero, Entity) {
      return fixture.world.has_ability(hero, smite);
    };
  };
  const auto member = [](auto& fixture) {
    return [&fixture, value = fixture.world.field(fixture.potion, "value")](Entity, Entity) {
      return fixture.world.value(fixture.player, fixture.potion, value).as_int();
    };
  };
  compare_hero_case(bench, "read/stat", stat, make_array_peer(13'200'000, bench.seed()));
  compare_hero_case(bench, "read/ability", ability, make_array_peer(1, bench.seed()));
  compare_hero_case(bench, "read/member", member, make_array_peer(7, bench.seed()));
  compare_hero_case(bench, "read/terms", [](auto& fixture) {
    return
        [&fixture](Entity hero, Entity) { return fixture.world.count_terms(hero, fixture.might); };
  });
}

const Suite orders{30, run_order_cases};
const Suite dry_runs{31, run_dry_run_cases};
const Suite reads{32, run_read_cases};

}  // namespace
}  // namespace reliquary::bench
