#include "common/lookup.hpp"

#include <gtest/gtest.h>

#include "support/mods.hpp"

namespace reliquary {
namespace {

TEST(CommandLineLookup, ModObjectWinsOverBuiltInObject) {
  const Graph graph =
      test::require_graph(test::load_files({{"a/mod.yaml", "name: a"},
                                            {"a/a.yaml", "Link: {is: Unit}"},
                                            {"a/b.nyan", "Target(Unit):\n    pass\n"},
                                            {"b/mod.yaml", "name: b"}}));
  const auto find_name = [&](std::string_view name) {
    const Expected<ObjectId> found = tools::find_object(graph, name);
    return found ? std::string{graph.name(*found)} : found.error();
  };
  EXPECT_EQ(find_name("Link"), "a.Link");
  EXPECT_EQ(find_name("Target"), "a.b.Target");
  EXPECT_EQ(find_name("engine.Link"), "engine.Link");
  EXPECT_EQ(find_name("Trigger"), "engine.Trigger");
}

}  // namespace
}  // namespace reliquary
