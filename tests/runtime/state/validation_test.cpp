// Corrupts a world's private state, to show that `validate_world` can fail.

#include "runtime/populated_world.hpp"
#include "world/world_data.hpp"

namespace reliquary::test {

state::State& get_private_state(World& world);

// An explicit instantiation may name a private member.
template <auto data_member>
struct PrivateStateAccess {
  friend state::State& get_private_state(World& world) { return (world.*data_member)->state; }
};
template struct PrivateStateAccess<&World::data_>;

namespace {

class Validation : public PopulatedWorldTest {
 protected:
  // Returns the error of a copy of the world after `corrupt(state)`.
  std::string get_error_after(auto corrupt) {
    World copy = game;
    copy.prepare_for_readers();
    corrupt(get_private_state(copy));
    return validate_world(copy).error();
  }
};

TEST_F(Validation, AcceptsAValidWorld) {
  EXPECT_EQ(get_error_after([](state::State&) {}), "");
}

TEST_F(Validation, DetectsCorruptHandlesAndLinks) {
  EXPECT_EQ(get_error_after([](auto& state) { state.free_indexes.push_back(0); }),
            "entity 0: the type, the generation and the free list disagree");
  EXPECT_EQ(get_error_after([&](auto& state) { state.cold[sword.index].carrier = monk.index; }),
            "entity 2: it is not in exactly one slot of its carrier");
}

TEST_F(Validation, DetectsCorruptSlotsAndComponents) {
  EXPECT_EQ(
      get_error_after([&](auto& state) { state.hot[monk.index].inline_slots.values[1] = 11; }),
      "entity 0: a stack's count is out of range");
  EXPECT_EQ(get_error_after(
                [&](auto& state) { state.put_component(sword.index, components::Durability{10}); }),
            "entity 2: the durability disagrees with the type");
  EXPECT_EQ(get_error_after([](auto& state) { state.scheduler.clear(); }),
            "entity 0: a timed component is overdue or not scheduled");
}

TEST_F(Validation, DetectsStaleDerivedState) {
  EXPECT_EQ(get_error_after([&](auto& state) { state.hot[monk.index].inline_abilities ^= 1; }),
            "entity 0: the active abilities are stale");
  EXPECT_EQ(get_error_after([&](auto& state) { ++state.cold[monk.index].inline_stats[0]; }),
            "entity 0: a cached stat is stale");
  EXPECT_EQ(get_error_after([](auto& state) { state.players[2].totals = state.players[1].totals; }),
            "a player's totals are not the sum over their entities");
}

}  // namespace
}  // namespace reliquary::test
