#include <format>
#include <reliquary/formula_syntax.hpp>

#include "support/mods.hpp"
#include "targets.hpp"

namespace reliquary::fuzz {
namespace {

constexpr std::string_view formula_prefix = R"(Strength: {is: Stat, aliases: [Might]}
Health: {is: Pool}
Gold: {is: Resource}
Relic: {is: Item}
Haste: {is: Bonus}
Pack: {is: Inventory, slots: 1, allowed_items: []}
Spell: {is: Ability, fields: {damage: formula}, damage: ")";

// Loads `text` as the double-quoted value of `Spell.damage`.
LoadResult load_formula(std::string_view text) {
  std::string file{formula_prefix};
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    file += byte < ' ' || byte >= 0x7f || c == '"' || c == '\\' ? std::format("\\x{:02x}", byte)
                                                                : std::string{c};
  }
  return load({"m.yaml"},
              {.files = memory_files({{"m.yaml", file + "\"}\n"}}), .keep_references = true});
}

Value get_damage(const Graph& graph) {
  const ObjectId spell = graph.find_object("m.Spell");
  return graph.value(spell, *graph.find_member(spell, "damage"));
}

void check_formula(const std::string& input) {
  for (const std::size_t offset : {input.size() / 2, input.size()}) {
    const FormulaExpectation expected = get_formula_expectation(input, offset);
    require(expected.begin <= offset && offset <= expected.end && expected.end <= input.size(),
            "the range to complete contains the offset");
  }
  const LoadResult loaded = load_formula(input);
  require(static_cast<bool>(loaded) != has_errors(loaded.diagnostics()),
          "a failed load has an error");
  require_located(loaded.diagnostics());
  for (const Diagnostic& diagnostic : loaded.diagnostics()) {
    require(diagnostic.location.begin + 1 >= formula_prefix.size(),
            "an error is inside the formula");
  }
  if (!loaded) return;

  const Graph& graph = loaded.graph();
  const Formula* formula = get_damage(graph).as_formula();
  if (formula == nullptr) return;
  static_cast<void>(formula->evaluate([&](const FormulaTerm& term) {
    require(std::ranges::contains(formula->terms(), term), "only known dependencies are read");
    return term.object.index % 2 == 0 ? Number::lowest() : Number::from_millionths(-1);
  }));
  // Full names and spacing can make the text exceed the limit.
  const std::string printed = format_formula(graph, *formula);
  if (printed.size() > 4096) return;
  const LoadResult reloaded = load_formula(printed);
  require(reloaded && reloaded.graph().hash() == graph.hash() &&
              get_damage(reloaded.graph()) == get_damage(graph),
          "the printed formula has the same meaning");
}

Inputs get_formula_seeds() {
  return {"25 * Strength",
          "not is(Relic) and has(Spell) or stacks(Haste) >= 2",
          "-0.5 * item.value * if(item.max_durability, item.durability / item.max_durability, 1)",
          "max(1, floor(Might / 3), ceil(1e3), round(-.5)) + abs(7 / 0)\n- min(0x1F, 1_000)",
          "carrier.total(Strength, Pack) != target.amount(Health) - self.base(m.Health)",
          "(count(Relic) < resource(Gold)) == unique or true",
          "(2 + Strenght",
          "1 < 2 < 3",
          "max(1,000)",
          "10% && !x",
          std::string(65, '(')};
}

}  // namespace

const Target formula{"formula", check_formula, get_formula_seeds};

}  // namespace reliquary::fuzz
