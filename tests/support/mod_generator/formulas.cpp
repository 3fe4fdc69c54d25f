#include "mod_writer.hpp"

namespace reliquary::test::mod_generator {

std::string ModWriter::pick_term(const FormulaAccess& access) {
  if (access.reads_own_stat && random_.next_one_in(4)) {
    const std::string& stat = stats_[access.stat_count];
    // One direction per stat, since a cycle may not pass through both.
    const bool reads_carrier = access.stat_count < 2;
    if (has_feature(reads_carrier ? Feature::carrier_terms : Feature::total_terms)) {
      return reads_carrier ? "carrier." + stat : "total(" + stat + ")";
    }
  }
  const auto call = [&](const char* function, const Names& arguments) {
    return concatenate({function, "(", random_.pick_from(arguments), ")"});
  };
  const Names stats = take_first(stats_, access.stat_count);
  const Names pools = take_first(pools_, access.stat_count / 2);
  Names terms{call("base", stats_),
              call("count", item_filters_),
              call("count", abstract_items_),
              call("has", skills_ + Names{"Attack", "UseItem"}),
              call("is", holders_ + Names{"Unit", "Gear"}),
              random_.pick_from({"value", "unique", "max_durability"})};
  terms.append_range(stats);
  if (access.reads_marks) terms.emplace_back("stacks(Mark)");
  if (has_feature(Feature::amount_terms)) {
    terms.emplace_back("durability");
    for (const std::string& pool : pools) terms.insert(terms.end(), 2, "amount(" + pool + ")");
  }
  if (has_feature(Feature::total_terms)) {
    terms.push_back(call("total", stats + Names{"Weight"}));
    terms.push_back(concatenate({"total(", random_.pick_from(stats + Names{"Weight"}), ", ",
                                 random_.pick_from(inventories_), ")"}));
  }
  if (!access.is_bonus) {
    terms.push_back(call("stacks", boni_ + Names{"Buff", "Buff", "Bonus"}));
    terms.push_back(call("resource", resources_));
  }
  Names prefixes = Names{"", ""} + select_if(Feature::carrier_terms, {"carrier."});
  if (access.has_item) prefixes.emplace_back("item.");
  if (access.has_target) prefixes.emplace_back("target.");
  return concatenate({random_.pick_from(prefixes), random_.pick_from(terms)});
}

// Each result reads a term, so the loader cannot fold it to a constant that is out of range.
std::string ModWriter::pick_expression(const FormulaAccess& access, int depth) {
  if (depth == 0) return pick_term(access);
  const std::string operand = pick_expression(access, depth - 1);
  switch (random_.next_below(6)) {
    case 0:
      return concatenate({pick_number(-1, 1), " * ", operand, " + 1"});
    case 1:
      return concatenate(
          {"(", operand, random_.pick_from({" + ", " - ", " * ", " / "}), pick_term(access), ")"});
    case 2:
      return concatenate(
          {random_.pick_from({"min(", "max("}), operand, ", ", pick_number(0, 5), ")"});
    case 3:
      return concatenate(
          {random_.pick_from({"abs", "floor", "ceil", "round", "-"}), "(", operand, ")"});
    case 4:
      return concatenate(
          {"if(", pick_comparison(access), ", ", operand, ", ", pick_number(-3, 9), ")"});
    default:
      return concatenate({"(", operand, " + ", pick_number(0, 5), ")"});
  }
}

// Most terms are often 0, so most of these forms hold at 0.
std::string ModWriter::pick_comparison(const FormulaAccess& access) {
  const std::string term = pick_term(access);
  return random_.pick_from<std::string>({"not " + term, term + " < 2", term + " <= 15",
                                         term + " != 1", term + " > 0", term + " < 30"});
}

std::string ModWriter::pick_formula(const FormulaAccess& access, int min, int max) {
  if (!has_feature(Feature::formulas) || random_.next_one_in(2)) return pick_number(min, max);
  return concatenate({"\"", pick_expression(access, random_.next_below(3)), "\""});
}

void ModWriter::maybe_write_condition(int odds, const FormulaAccess& access) {
  if (!random_.next_one_in(odds)) return;
  write_member("when") << '"' << pick_comparison(access);
  if (random_.next_one_in(3))
    *out_ << random_.pick_from({" and ", " or "}) << pick_comparison(access);
  *out_ << '"';
}

}  // namespace reliquary::test::mod_generator
