// Random families of objects and patches, compared with a direct implementation of the rules.
// The loader shares values and recomputes only what a patch reaches; this model does neither.

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <ranges>

#include "api/compiler/helpers.hpp"

namespace reliquary::test {
namespace {

using Line = std::vector<std::size_t>;

// `n` and `k` are ints, and every object descends from the first, which declares them.
struct Change {
  char member = 'n';
  std::string_view op = "set";
  std::int64_t operand = 0;
};

struct Model {
  std::vector<Line> parents{{}};
  std::vector<std::vector<Change>> changes{{}};

  // Empty if the parents have no linearization, or form a cycle.
  [[nodiscard]] std::optional<Line> linearization(std::size_t object, std::size_t depth = 0) const {
    if (depth > parents.size()) return {};
    std::vector<Line> lists;
    for (const std::size_t parent : parents[object]) {
      const std::optional<Line> line = linearization(parent, depth + 1);
      if (!line) return {};
      lists.push_back(*line);
    }
    lists.push_back(parents[object]);
    for (Line result{object};;) {
      std::erase(lists, Line{});
      if (lists.empty()) return result;
      const auto next = std::ranges::find_if(lists, [&](const Line& candidate) {
        return std::ranges::none_of(lists, [&](const Line& list) {
          return std::find(list.begin() + 1, list.end(), candidate[0]) != list.end();
        });
      });
      if (next == lists.end()) return {};
      result.push_back(next->front());
      for (Line& list : lists) std::erase(list, result.back());
    }
  }

  [[nodiscard]] bool is_sound() const {
    for (std::size_t object = 0; object < parents.size(); ++object) {
      if (!linearization(object)) return false;
    }
    return true;
  }

  [[nodiscard]] std::int64_t value(const Line& line, char member) const {
    std::int64_t result = 1;
    for (const auto& holder : std::views::reverse(line)) {
      for (const auto& [changed, op, operand] : changes[holder]) {
        if (changed != member) continue;
        if (op == "set") result = operand;
        if (op == "add") result += operand;
        if (op == "multiply") result *= operand;
        if (op == "divide") result /= operand;
      }
    }
    return result;
  }
};

std::string model_name(std::size_t object) { return "m.O" + std::to_string(object); }

std::ostream& operator<<(std::ostream& out, const Change& change) {
  return out << change.member << ": {" << change.op << ": " << change.operand << '}';
}

class Family {
 public:
  static constexpr std::size_t size = 10;
  static constexpr std::size_t patches = 5;

  explicit Family(unsigned seed) : random_{seed} {
    text_ << "O0: {is: Entity, fields: {n: &int {type: int, default: 1}, k: *int}}\n";
    while (model_.parents.size() < size) add_object();
    for (std::size_t patch = 0; patch < patches; ++patch) add_patches(patch);
  }

  void expect_agreement() {
    SCOPED_TRACE(text_.str());
    const LoadResult loaded = load_text(text_.str());
    ASSERT_EQ(static_cast<bool>(loaded), model_.is_sound())
        << format_messages(loaded.diagnostics());
    if (!loaded) return;
    Graph graph = loaded.graph();
    expect_values(graph);
    for (std::size_t round = 0; round < patches; ++round) {
      const std::size_t tech = below(patches);
      graph = graph.apply(get_object(graph, "T" + std::to_string(tech))).graph;
      model_.changes[waiting_[tech].first].push_back(waiting_[tech].second);
      expect_values(graph);
    }
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  Change draw_change() {
    constexpr std::array operators{"set", "add", "add", "multiply", "multiply", "divide"};
    constexpr std::array operands{-3, 2, 3, 5};
    return {"nk"[below(2)], operators[below(operators.size())], operands[below(operands.size())]};
  }

  void add_object() {
    const std::size_t object = model_.parents.size();
    Line parents;
    for (std::size_t left = 1 + below(3); left > 0; --left) {
      const std::size_t parent = below(object);
      if (!std::ranges::contains(parents, parent)) parents.push_back(parent);
    }
    // Later objects first is mostly a possible order.
    if (below(8) != 0) std::ranges::sort(parents, std::greater{});
    text_ << 'O' << object << ": {is: [" << joined(parents, ", ", model_name) << "], ";
    model_.parents.push_back(parents);
    model_.changes.emplace_back();
    if (below(4) != 0) text_ << model_.changes.back().emplace_back(draw_change());
    text_ << "}\n";
  }

  // One that applies at load, perhaps with a parent, and one in a Tech.
  void add_patches(std::size_t number) {
    const std::size_t target = below(size);
    text_ << 'P' << number << ": {patch: " << model_name(target) << ", "
          << model_.changes[target].emplace_back(draw_change());
    if (const std::size_t parent = below(size); target != 0 && below(6) == 0) {
      text_ << ", is: " << model_name(parent);
      Line& parents = model_.parents[target];
      if (!std::ranges::contains(parents, parent)) parents.push_back(parent);
    }
    const auto target_drawn = below(size);
    const auto& [later_target, change] = waiting_.emplace_back(target_drawn, draw_change());
    text_ << "}\nT" << number << ": {is: Tech, patches: [P: {patch: " << model_name(later_target)
          << ", " << change << "}]}\n";
  }

  void expect_values(const Graph& graph) const {
    for (std::size_t object = 0; object < size; ++object) {
      const std::string name = model_name(object);
      const Line line = model_.linearization(object).value_or(Line{});
      EXPECT_EQ(join_names(graph, graph.linearization(graph.find_object(name))),
                joined(line, ", ", model_name) + ", engine.Entity");
      EXPECT_EQ(get_value(graph, name, "n").as_int(), model_.value(line, 'n')) << name;
      EXPECT_EQ(get_value(graph, name, "k").as_int(), model_.value(line, 'k')) << name;
    }
  }

  std::mt19937 random_;
  std::ostringstream text_;
  Model model_;
  std::vector<std::pair<std::size_t, Change>> waiting_;
};

TEST(Inheritance, MatchesReferenceModel) {
  for (unsigned seed = 0; seed < 500 && !HasFailure(); ++seed) Family{seed}.expect_agreement();
}

}  // namespace
}  // namespace reliquary::test
