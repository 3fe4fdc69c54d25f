#include "support/mods.hpp"
#include "support/save_checksum.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {
namespace {

const Graph& get_format_1_graph() {
  static const Graph graph = test::load_graph(read_file("tests/runtime/format_1/objects.yaml"));
  return graph;
}

// The input is a save without its checksum, which a mutation would otherwise almost always break.
void open_save(const std::string& input) {
  static_cast<void>(World::open(get_graph(0), Bytes{input.begin(), input.end()}));
  const Bytes save = test::append_save_checksum(input);
  for (const Graph* graph : {&get_graph(0), &get_graph(1), &get_format_1_graph()}) {
    Expected<World> opened = World::open(*graph, save);
    require(opened || !opened.error().empty(), "a failure has a message");
    require(escape_control_characters(opened.error()) == opened.error(),
            "a message contains no control character");
    if (!opened) continue;
    require_valid_world(*opened);
    play_random_commands(*opened, input.size(), 10);
    require_valid_world(*opened);
  }
}

Inputs make_save_seeds() {
  Inputs seeds;
  const auto add_seed = [&](const Graph& graph, const auto& save) {
    seeds.emplace_back(save.begin(), save.end() - test::save_checksum_size);
    require(World::open(graph, test::append_save_checksum(seeds.back())).has_value(),
            "each seed opens");
  };
  add_seed(get_format_1_graph(), read_file("tests/runtime/format_1/world.save"));
  for (int seed = 1; seed <= 12; ++seed) {
    add_seed(get_graph(0), make_played_world(seed, 3 * seed * seed).save());
  }
  return seeds;
}

}  // namespace

const Target saves{"saves", open_save, make_save_seeds};

}  // namespace reliquary::fuzz
