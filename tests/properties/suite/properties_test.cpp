#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <future>

#include "properties/checks/format.hpp"
#include "properties/checks/random_game.hpp"
#include "properties/checks/violation.hpp"
#include "properties/model/model_checker.hpp"
#include "support/coverage.hpp"

namespace reliquary::test {
namespace {

using Property = std::function<void(RandomGame&)>;

// Checks `property` in `game_count` random games. RELIQUARY_GAMES overrides the count, and
// RELIQUARY_SEED selects the one game that a failure names.
void check_in_games(int game_count, bool has_huge_stacks, const Property& property) {
  const std::string_view test_name = testing::UnitTest::GetInstance()->current_test_info()->name();
  std::uint64_t seed = test_name.size() * 1'000'000;
  if (const char* text = std::getenv("RELIQUARY_GAMES")) game_count = std::stoi(text);
  if (const char* text = std::getenv("RELIQUARY_SEED")) {
    seed = std::stoull(text);
    game_count = 1;
  }
  for (int i = 0, failure_count = 0; i < game_count && failure_count < 3; ++i, ++seed) {
    RandomGame game{{.seed = seed, .has_huge_stacks = has_huge_stacks && seed % 2 == 0}};
    try {
      game.run_checks([&] {
        property(game);
        game.validate_state();
      });
    } catch (const Violation& violation) {
      ADD_FAILURE() << violation.what();
      ++failure_count;
    }
  }
}

// Checks `property` `check_count` times per game, each after `interval` random commands.
void check_periodically(int check_count, int interval, const Property& property) {
  check_in_games(12, true, [&](RandomGame& game) {
    for (int check = 0; check < check_count; ++check) {
      for (int i = 0; i < interval; ++i) (void)game.apply_random_command();
      property(game);
    }
  });
}

void require_equal_worlds(const World& expected, const World& actual) {
  require_same_text("the worlds differ", format_world(expected), format_world(actual));
  require(expected.hash() == actual.hash(), "the hashes differ");
}

// Sends the game's next commands to `other` as packets, and compares all results and events.
void require_same_future(RandomGame& game, World& other, int command_count) {
  const World& world = game.world();
  for (int i = 0; i < command_count; ++i) {
    const Command command = game.generate_command();
    const Expected<std::vector<Command>> decoded = other.decode(world.encode({&command, 1}));
    require(decoded.has_value(), "a command does not decode: {}", decoded.error());
    other.clear_events();
    const Result result = game.apply_command(command);
    require_same_text("the results differ", format_result(world, result),
                      format_result(other, other.apply(decoded->at(0))));
    require_same_text("the events differ", format_events(world, world.events()),
                      format_events(other, other.events()));
  }
  require_equal_worlds(world, other);
}

// Returns what `World::preview` must report, from the queries of the worlds around a command.
Preview compute_expected_preview(const World& before, const World& after, Entity subject) {
  Preview preview;
  if (!before.exists(subject)) return preview;
  std::vector<TypeId> stats = before.get_stats(subject);
  for (const TypeId stat : after.get_stats(subject)) {
    if (!std::ranges::contains(stats, stat)) stats.push_back(stat);
  }
  for (const TypeId stat : stats) {
    const ValueChange value{stat, before.get_stat(subject, stat).value_or(Number{}),
                            after.get_stat(subject, stat).value_or(Number{})};
    if (value.before != value.after) preview.stats.push_back(value);
    const ValueChange amount{stat, before.get_pool(subject, stat).value_or(Number{}),
                             after.get_pool(subject, stat).value_or(Number{})};
    if (amount.before != amount.after) preview.pools.push_back(amount);
  }
  const auto subtract_abilities = [&](const World& left, const World& right) {
    std::vector<TypeId> abilities = left.get_abilities(subject);
    std::erase_if(abilities, [removed = right.get_abilities(subject)](TypeId ability) {
      return std::ranges::contains(removed, ability);
    });
    return abilities;
  };
  preview.gained_abilities = subtract_abilities(after, before);
  preview.lost_abilities = subtract_abilities(before, after);
  return preview;
}

TEST(Model, MatchesTheWorld) {
  Coverage coverage;
  int named_payment_count = 0;
  int carrier_rejection_count = 0;
  check_in_games(24, false, [&](RandomGame& game) {
    const World& world = game.world();
    model::ModelChecker checker{world};
    for (int step = 1; step <= 600; ++step) {
      const Command command = game.generate_command();
      const Result result = game.apply_command(command);
      checker.check_command(command, result);
      coverage.add_command(command, result, world);
      if (const auto* exchange = std::get_if<Exchange>(&command)) {
        named_payment_count += result && exchange->items != Exchange{}.items;
      } else if (const auto* give = std::get_if<Give>(&command)) {
        carrier_rejection_count +=
            result.reason == Reason::full &&
            !std::ranges::contains(world.get_inventories(give->holder), result.inventory);
      }
      if (step % 10 == 0) game.validate_state();
      if (step % 150 != 0) continue;
      const Graph& revision = game.pick_revision();
      const Result reloaded = game.reload(revision);
      checker.check_reload(revision, reloaded);
      coverage.add_result(reloaded, world);
    }
  });
  if (std::getenv("RELIQUARY_SEED") != nullptr) return;
  EXPECT_EQ(coverage.format_gaps(), "");
  EXPECT_GT(named_payment_count, 0);
  EXPECT_GT(carrier_rejection_count, 0);
}

TEST(Events, SufficeToMirrorTheWorld) {
  check_periodically(4, 0, [](RandomGame& game) {
    for (int i = 0; i < 200; ++i) {
      (void)game.apply_random_command();
      game.validate_state();
    }
    (void)game.reload(game.pick_revision());
    game.validate_state();
  });
}

TEST(Preview, MatchesApplyingTheCommand) {
  Random random{1};
  Preview preview;
  int change_count = 0;
  check_periodically(400, 0, [&](RandomGame& game) {
    (void)game.apply_command(SetSeed{1});
    const World before = game.world();
    const Command command = game.generate_command();
    const Result result = game.apply_command(command);
    const World& after = game.world();
    // A preview skips each RandomEffect, so a command that draws is not comparable.
    World reseeded = after;
    (void)reseeded.apply(SetSeed{1});
    if (reseeded.hash() != after.hash()) return;
    const Event event = random.pick_from(after.events());
    for (const Entity subject :
         {event.entity, event.target_entity, random.pick_from(before.get_entities())}) {
      const Result previewed = before.preview(command, subject, preview);
      require(previewed.done == result.done && previewed.reason == result.reason,
              "the preview has another result");
      require_same_text("the preview of " + format_handle(subject) + " differs",
                        format_preview(after, compute_expected_preview(before, after, subject)),
                        format_preview(after, preview));
      change_count += !preview.stats.empty();
    }
  });
  EXPECT_GT(change_count, 100);
}

TEST(DerivedState, IsRestoredByRemovingAPickedUpItem) {
  int round_trip_count = 0;
  check_periodically(600, 1, [&](RandomGame& game) {
    const Command command = game.generate_command();
    const auto* pickup = std::get_if<Pickup>(&command);
    if (pickup == nullptr) return;
    World expected = game.world();
    expected.clear_events();
    World actual = expected;
    const TypeId type = actual.type_of(pickup->pile);
    const Result result = actual.apply(*pickup);
    if (!result) return;
    TypeId inventory;
    for (const Event& event : actual.events()) {
      if (event.kind != EventKind::moved) continue;
      if (inventory) return;  // A removal names only one inventory.
      inventory = event.target_inventory;
    }
    // A dropped counted item would form another pile, so it is destroyed in both worlds instead.
    if (actual.is_unique(type)) {
      if (!actual.drop(pickup->holder, pickup->pile)) return;
    } else if (!actual.apply(Take{pickup->holder, type, result.moved, inventory}) ||
               !expected.take(pickup->pile, type, result.moved)) {
      return;
    }
    const auto has_side_effect = [](const Event& event) {
      return event.ability || event.cause == Cause::spill;
    };
    if (std::ranges::any_of(actual.events(), has_side_effect) ||
        std::ranges::any_of(expected.events(), has_side_effect)) {
      return;
    }
    ++round_trip_count;
    for (const Entity entity : expected.get_entities()) {
      require_same_text("the boni differ", format_boni(expected, entity),
                        format_boni(actual, entity));
      require(expected.get_abilities(entity) == actual.get_abilities(entity),
              "the abilities differ");
    }
  });
  EXPECT_GT(round_trip_count, 50);
}

TEST(Advance, IsIndependentOfTheStepSize) {
  Random random{1};
  check_periodically(20, 50, [&](RandomGame& game) {
    World single_step = game.world();
    World many_steps = game.world();
    for (int i = 0; i < 40; ++i) {
      ASSERT_TRUE(many_steps.advance(random.next_below(random.pick_from({2, 30, 900}))));
    }
    ASSERT_TRUE(single_step.advance(many_steps.get_time_ms() - single_step.get_time_ms()));
    require_equal_worlds(single_step, many_steps);
  });
}

TEST(Saves, OpenWithTheSameQueryResults) {
  check_periodically(100, 4, [](RandomGame& game) { (void)game.reopen_world(); });
}

TEST(Saves, HaveTheSameFuture) {
  check_periodically(4, 100, [](RandomGame& game) {
    (void)game.reload(game.pick_revision());
    World opened = game.reopen_world();
    require(opened.save() == game.world().save(), "the reopened world saves other bytes");
    require_same_future(game, opened, 150);
  });
}

TEST(Saves, OpenUnderEditedRulesLikeAReload) {
  check_periodically(8, 100, [](RandomGame& game) {
    const Graph& revision = game.pick_revision();
    const Expected<World> opened = World::open(revision, game.world().save());
    const Result reloaded = game.reload(revision);
    // Only a reload has the old rules, and so can refuse every change of uniqueness.
    if (reloaded.flaw == Flaw::changes_uniqueness) return;
    require(reloaded.done == opened.has_value(), "only one of them fails: {}", opened.error());
    if (opened) require_equal_worlds(game.world(), *opened);
  });
}

TEST(Reload, OfTheSameRulesChangesNothing) {
  check_periodically(4, 150, [](RandomGame& game) {
    World before = game.world();
    require(game.reload(before.graph()).done, "the same rules are refused");
    require_same_future(game, before, 50);
  });
}

TEST(Copies, AreIndependentAndRollBack) {
  check_periodically(4, 100, [](RandomGame& game) {
    World copy = game.world();
    RandomCommands commands{copy, game.world().hash()};
    const std::string before = format_world(game.world());
    for (int i = 0; i < 100; ++i) (void)copy.apply(commands.generate_command(copy));
    (void)copy.reload(game.pick_revision());
    require_same_text("a copy changed its original", before, format_world(game.world()));
    require(game.world().first_difference(copy).has_value(), "no difference is found");
    const bool has_other_rules = copy.graph().hash() != game.world().graph().hash();
    copy = game.world();
    const std::span events = copy.events();
    require(!has_other_rules || events.back().kind == EventKind::reloaded,
            "a rollback changed the rules without an event");
    require_same_future(game, copy, 100);
  });
}

TEST(Batches, MatchSingleCommands) {
  check_periodically(4, 50, [](RandomGame& game) {
    World batched = game.world();
    batched.clear_events();
    std::vector<Command> commands;
    std::string expected;
    std::vector<Event> events;
    for (int i = 0; i < 200; ++i) {
      const Result result = game.apply_command(commands.emplace_back(game.generate_command()));
      expected += format_result(game.world(), result) + '\n';
      events.append_range(game.world().events());
    }
    std::vector<Result> results(commands.size());
    batched.apply(commands, results);
    std::string actual;
    for (const Result& result : results) actual += format_result(batched, result) + '\n';
    require_same_text("the results differ", expected, actual);
    require_same_text("the events differ", format_events(batched, events),
                      format_events(batched, batched.events()));
    require_equal_worlds(game.world(), batched);
  });
}

TEST(Readers, MayShareAPreparedWorld) {
  check_periodically(2, 200, [](RandomGame& game) {
    const auto run_queries = [](const World& world) {
      std::string text = format_world(world) + std::to_string(world.hash() + world.save().size());
      RandomCommands commands{world, 1};
      for (int i = 0; i < 100; ++i) {
        const Result result = world.ask(commands.generate_command(world));
        text += format_result(world, result) + world.describe(result);
      }
      return text;
    };
    World shared = game.world();
    shared.prepare_for_readers();
    std::vector<std::future<std::string>> readers(3);
    for (auto& reader : readers) {
      reader = std::async(std::launch::async, run_queries, std::cref(shared));
    }
    const std::string expected = run_queries(game.world());
    for (auto& reader : readers) {
      require_same_text("a reader has other results", expected, reader.get());
    }
  });
}

}  // namespace
}  // namespace reliquary::test
