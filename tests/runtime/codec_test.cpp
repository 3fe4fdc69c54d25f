#include <gtest/gtest.h>

#include <reliquary/reliquary.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/mods.hpp"

namespace reliquary {
namespace {

class Codec : public testing::Test {
 protected:
  [[nodiscard]] std::string get_decode_error(const Bytes& packet) const {
    return world.decode(packet).error();
  }

  // Returns a packet without type names whose only command is `integers`, each below 128.
  static Bytes make_packet(const Bytes& integers) {
    Bytes packet{0x93, 1, 1, 0x90, static_cast<std::uint8_t>(0x90 + integers.size())};
    packet.append_range(integers);
    return packet;
  }

  World world{test::load_graph("Gem: {is: Item}\nSell: {is: Exchange, takes: {Gem: 1}}")};
  TypeId gem = world.type("m.Gem");
  TypeId sell = world.type("m.Sell");
};

TEST_F(Codec, CommandCodesAreStable) {
  const std::vector<Command> commands{Pickup{},     Drop{},
                                      Transfer{},   Swap{},
                                      Use{},        Exchange{},
                                      Spawn{},      Give{},
                                      Take{},       Merge{},
                                      SwapSlots{},  Grant{},
                                      Revoke{},     ChangeDurability{},
                                      ChangePool{}, ChangeResource{},
                                      Destroy{},    Convert{},
                                      Transform{},  Research{},
                                      Advance{}};
  for (std::size_t code = 0; code < commands.size(); ++code) {
    const Bytes packet = make_packet({static_cast<std::uint8_t>(code)});
    EXPECT_EQ(world.encode({&commands[code], 1}), packet) << code;
    EXPECT_EQ(world.decode(packet)->at(0).index(), commands[code].index()) << code;
  }
}

TEST_F(Codec, TrailingDefaultFieldsAreOmitted) {
  const Command give = Give{.holder = {3, 1}, .item = gem};
  EXPECT_EQ(world.encode({&give, 1}),
            (Bytes{0x93, 1, 1, 0x91, 0xa5, 'm', '.', 'G', 'e', 'm', 0x94, 7, 3, 1, 0}));
  const auto decoded = std::get<Give>(world.decode(world.encode({&give, 1}))->at(0));
  EXPECT_EQ(decoded.item, gem);
  EXPECT_EQ(decoded.count, 1);
  EXPECT_FALSE(decoded.into);
}

TEST_F(Codec, DefaultFieldBeforeSetFieldIsWritten) {
  const Command give = Give{.exact = true};
  EXPECT_EQ(world.encode({&give, 1}), make_packet({7, 0, 0, 0xff, 1, 0xff, 1}));
}

TEST_F(Codec, ExchangeWithoutItemsFieldDecodes) {
  const Bytes packet{0x93, 1, 1, 0x91, 0xa6, 'm', '.', 'S', 'e', 'l', 'l', 0x96, 5, 2, 1, 3, 1, 0};
  const auto decoded = std::get<Exchange>(world.decode(packet)->at(0));
  EXPECT_EQ(decoded.customer, (Entity{2, 1}));
  EXPECT_EQ(decoded.vendor, (Entity{3, 1}));
  EXPECT_EQ(decoded.exchange, sell);
  EXPECT_EQ(decoded.items, Exchange{}.items);
}

TEST_F(Codec, ExchangeItemsRoundTrip) {
  Exchange order{.exchange = sell, .items = {gem, Entity{4, 2}}};
  order.items.back() = {sell, 0};
  const Command command = order;
  EXPECT_EQ(std::get<Exchange>(world.decode(world.encode({&command, 1}))->at(0)).items,
            order.items);
}

TEST_F(Codec, MalformedCommandsAreRefused) {
  const std::string prefix = "cannot decode the commands: ";
  EXPECT_EQ(get_decode_error(make_packet({16, 1})), prefix + "a command ends inside a field");
  EXPECT_EQ(get_decode_error(make_packet({20, 1, 1})), prefix + "a command has too many fields");
  EXPECT_EQ(get_decode_error(make_packet({127})), prefix + "the command code 127 is unknown");
  EXPECT_EQ(get_decode_error({0x93, 2, 0, 0x90}), prefix + "format version 2 is not supported");
  EXPECT_EQ(get_decode_error({0x93, 1, 0, 0x90, 0}),
            prefix + "there are bytes after the last command");
}

TEST_F(Codec, CommandCountIsCheckedBeforeAnyCommandIsRead) {
  EXPECT_EQ(get_decode_error({0x93, 1, 0xce, 0, 0x10, 0, 1, 0x90}),
            "cannot decode the commands: 1048577 commands exceed the limit of 1048576");
  const Bytes packet = world.encode(std::vector<Command>(3, Advance{1}));
  EXPECT_TRUE(world.decode(packet, 3));
  EXPECT_EQ(world.decode(packet, 2).error(),
            "cannot decode the commands: 3 commands exceed the limit of 2");
}

TEST_F(Codec, TypeNameCountIsLimited) {
  const auto make_header = [](std::uint8_t count_in_65536s) {
    Bytes packet{0x93, 1, 0, 0xdd, 0, count_in_65536s, 0, 1};
    packet.resize(packet.size() + (std::size_t{count_in_65536s} << 16) + 1, 0xa0);
    return packet;
  };
  EXPECT_EQ(get_decode_error(make_header(1)),
            "cannot decode the commands: 65537 type names exceed the limit of 65536");
  EXPECT_EQ(get_decode_error(make_header(16)),
            "cannot decode the commands: a value exceeds the limit of 524352 elements");
}

TEST_F(Codec, EncodeThrowsInsteadOfProducingAnUndecodablePacket) {
  const std::vector<Command> commands(max_packet_commands + 1);
  EXPECT_THROW(static_cast<void>(world.encode(commands)), std::length_error);
}

TEST(Describe, UsesDisplayNamesAndNeedsNoLiveSourceWorld) {
  const Graph graph = test::load_graph(R"(
Helm: {is: Item, name: Iron helm}
Cap: {is: Item}
Hero:
  is: Unit
  abilities:
    - Head: {is: Inventory, slots: 2, allowed_items: [A: {is: InventoryItem, item: Item, conflicts: [Helm]}]}
)");
  World world{graph};
  const Entity hero = world.spawn(world.type("m.Hero"));
  ASSERT_TRUE(world.give(hero, world.type("m.Helm")));
  const Result result = World{world}.give(hero, world.type("m.Cap"));
  EXPECT_EQ(world.describe(result), "Cap conflicts with Iron helm in Hero.Head");
}

}  // namespace
}  // namespace reliquary
