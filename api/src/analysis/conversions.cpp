#include "analysis/conversions.hpp"

#include <cmath>
#include <optional>
#include <reliquary/formula.hpp>
#include <reliquary/items.hpp>
#include <set>

#include "analysis/simplex.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

double to_double(Number number) {
  return static_cast<double>(number.millionths) / static_cast<double>(Number::scale);
}

// Computes the goods of one ability for one `item`. An unknown gain counts as 0, and an unknown
// cost discards the conversion.
class ConversionBuilder {
 public:
  ConversionBuilder(const Graph& graph, Budget& budget, ObjectId ability, ObjectId item)
      : graph_{graph}, budget_{budget}, ability_{ability}, item_{item} {}

  // `item` replaces `first_key`, if that is valid.
  void add_exchange(ObjectId first_key) {
    require(get(member::exchange_when), member::exchange_when);
    add_costs(member::exchange_price);
    for (const auto& [key, count] : get(member::exchange_takes).as_map()) {
      add_good(key.as_object() == first_key ? item_ : key.as_object(),
               -static_cast<double>(count.as_int()));
    }
    for (const auto& [key, count] : get(member::exchange_gives).as_map())
      add_created_item(key.as_object(), static_cast<double>(count.as_int()));
  }

  void add_use() {
    require(get(member::use_when), member::use_when);
    add_costs(member::use_price);
    add_costs(member::use_cost);
    const auto consumed = static_cast<double>(get(member::use_consumes).as_int());
    const auto durability =
        static_cast<double>(graph_.value(item_, member::item_durability).as_int());
    add_good(item_, durability > 0 && consumed > 0
                        ? -1 / std::max(1.0, std::floor(durability / consumed))
                        : -consumed);
    for_each_object(get(member::use_effects), [&](ObjectId effect) { add_effect(effect, 1); });
  }

  [[nodiscard]] bool reads_item() const { return reads_item_; }

  // Returns `nullopt` if the ability gains nothing, is not allowed, or has an unknown cost.
  std::optional<Conversion> finish() {
    std::erase_if(goods_, [](const auto& good) { return good.second == 0; });
    const auto is_gain = [](const auto& good) { return good.second > 0; };
    if (!is_valid_ || std::ranges::none_of(goods_, is_gain)) return {};
    const bool is_source =
        std::ranges::all_of(goods_, is_gain) && !std::ranges::all_of(goods_, [&](const auto& good) {
          return inputs_.contains(good.first);
        });
    return Conversion{ability_, item_, std::move(goods_), is_source, is_average_};
  }

 private:
  [[nodiscard]] Value get(MemberId id) const { return graph_.value(ability_, id); }

  // Returns `nullopt` if the term depends on more than the type of `item`.
  std::optional<Number> read_term(const FormulaTerm& term) {
    using Kind = FormulaTerm::Kind;
    if (term.subject != FormulaTerm::Subject::item) return {};
    reads_item_ = true;
    if (!item_) return Number{};
    switch (term.kind) {
      case Kind::value:
        return graph_.value(item_, member::item_value).as_number();
      case Kind::durability:
      case Kind::max_durability:
        return graph_.value(item_, member::item_durability).as_number();
      case Kind::unique:
        return Number::from_integer(admission::is_unique(graph_, item_) ? 1 : 0);
      case Kind::is:
        return Number::from_integer(graph_.is_a(item_, term.object) ? 1 : 0);
      case Kind::stat:
      case Kind::base:
        for (const auto& [stat, base] : graph_.value(item_, member::game_entity_stats).as_map()) {
          if (budget_.is_exhausted_by_step()) return {};
          if (stat.as_object() == term.object) return base.as_number();
        }
        return Number{};
      default:
        return {};
    }
  }

  std::optional<double> evaluate(Value value, MemberId id) {
    bool is_known = true;
    const Number result = evaluate_formula(value, [&](const FormulaTerm& term) {
      const std::optional<Number> known = read_term(term);
      is_known &= known.has_value();
      return known.value_or(Number{});
    });
    budget_.consume(value.as_formula() ? value.as_formula()->data().code.size() / 4 : 0);
    if (!is_known) return {};
    return to_double(clamp_to_range(result, graph_.field(id)));
  }

  void require(Value condition, MemberId id) {
    is_valid_ &= evaluate(condition, id).value_or(0) != 0;
  }

  void add_good(ObjectId good, double amount) {
    budget_.consume(1);
    if (amount < 0) inputs_.insert(good);
    accumulate_amount(goods_[good], amount);
  }

  void add_costs(MemberId id) {
    for (const auto& [good, formula] : get(id).as_map()) {
      const std::optional<double> cost = evaluate(formula, id);
      is_valid_ &= cost.has_value();
      add_good(good.as_object(), -cost.value_or(0));
    }
  }

  // A new item's starting contents can be taken out, or fall out when it is destroyed.
  void add_created_item(ObjectId item, double count) {
    add_good(item, count);
    for_each_object(graph_.value(item, member::game_entity_abilities), [&](ObjectId ability) {
      budget_.consume(1);
      for (const auto& [key, value] :
           graph_.value(ability, member::inventory_starts_with).as_map()) {
        budget_.consume(count_elements(graph_.value(ability, member::inventory_allowed_items)));
        if (budget_.is_exhausted()) return;
        if (value.as_int() <= 0) continue;
        const ObjectId entry = admission::find_entry(graph_, ability, key.as_object());
        if (entry && !(graph_.value(entry, member::entry_locked).as_bool() &&
                       graph_.value(entry, member::entry_dies_with_holder).as_bool())) {
          add_created_item(key.as_object(), count * static_cast<double>(value.as_int()));
        }
      }
    });
  }

  // The user is taken as the target. `probability` is 0 if it is unknown whether the effect runs.
  void add_effect(ObjectId effect, double probability) {
    if (budget_.is_exhausted_by_step()) return;
    const auto get_member = [&](MemberId id) { return graph_.value(effect, id); };
    const auto is = [&](ObjectId type) { return graph_.is_a(effect, type); };
    const std::optional<double> condition =
        evaluate(get_member(member::effect_when), member::effect_when);
    if (condition == 0.0) return;
    const ObjectId scope = get_member(member::effect_scope).as_object();
    if (graph_.is_a(scope, builtin::hostile)) return;
    const bool is_certain =
        condition && (graph_.is_a(scope, builtin::self) || graph_.is_a(scope, builtin::target));
    const double gain_factor = is_certain ? probability : 0;

    const auto add_change = [&](MemberId good, MemberId amount_member) {
      const std::optional<double> amount = evaluate(get_member(amount_member), amount_member);
      if (!amount || (*amount < 0 && gain_factor == 0)) is_valid_ = false;
      add_good(get_member(good).as_object(), gain_factor * amount.value_or(0));
    };
    if (is(builtin::change_resource)) {
      add_change(member::change_resource_resource, member::change_resource_amount);
    } else if (is(builtin::change_pool)) {
      add_change(member::change_pool_pool, member::change_pool_amount);
    } else if (is(builtin::give_items)) {
      for (const auto& [item, count] : get_member(member::give_items_items).as_map()) {
        add_created_item(
            item.as_object(),
            gain_factor * std::trunc(evaluate(count, member::give_items_items).value_or(0)));
      }
    } else if (is(builtin::take_items)) {
      for (const auto& [item, formula] : get_member(member::take_items_items).as_map()) {
        const std::optional<double> count = evaluate(formula, member::take_items_items);
        if (!count || gain_factor == 0) is_valid_ = false;
        add_good(item.as_object(), -gain_factor * std::trunc(count.value_or(0)));
      }
    } else if (is(builtin::effect_list)) {
      for_each_object(get_member(member::effect_list_effects),
                      [&](ObjectId nested) { add_effect(nested, gain_factor); });
    } else if (is(builtin::random_effect)) {
      add_random_effect(get_member(member::random_effect_weights).as_map(), gain_factor);
    } else if (is(builtin::change_durability)) {
      is_valid_ &=
          evaluate(get_member(member::change_durability_amount), member::change_durability_amount)
              .value_or(-1) >= 0;
    } else if (is(builtin::destroy_entity) || is(builtin::transform_entity) ||
               is(builtin::apply_exchange)) {
      is_valid_ = false;
    }
  }

  void add_random_effect(std::span<const MapEntry> entries, double probability) {
    std::vector<double> weights;
    double total = 0;
    for (const MapEntry& entry : entries) {
      const std::optional<double> weight = evaluate(entry.value, member::random_effect_weights);
      is_valid_ &= weight.has_value();
      total += weights.emplace_back(weight.value_or(0));
    }
    budget_.consume(entries.size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (weights[index] <= 0) continue;
      is_average_ |= weights[index] < total;
      add_effect(entries[index].key.as_object(), probability * weights[index] / total);
    }
  }

  const Graph& graph_;
  Budget& budget_;
  ObjectId ability_;
  ObjectId item_;
  Goods goods_;
  std::set<ObjectId> inputs_;
  bool is_valid_ = true;
  bool is_average_ = false;
  bool reads_item_ = false;
};

ObjectId find_first_key(Value items) {
  const auto entries = items.as_map();
  const auto first =
      std::ranges::find_if(entries, [](const MapEntry& entry) { return entry.value.as_int() > 0; });
  return first == entries.end() ? ObjectId{} : first->key.as_object();
}

class ConversionFinder {
 public:
  ConversionFinder(const LintContext& context, const Graph& graph, Budget& budget)
      : context_{context}, graph_{graph}, budget_{budget} {}

  void add_exchange(ObjectId exchange) {
    if (!graph_.value(exchange, member::exchange_limit).is_null() ||
        !is_instant(graph_, graph_.value(exchange, member::exchange_cooldown))) {
      return;
    }
    const ObjectId first_key = find_first_key(graph_.value(exchange, member::exchange_takes));
    const ObjectId subject =
        first_key ? first_key : find_first_key(graph_.value(exchange, member::exchange_gives));
    ConversionBuilder builder{graph_, budget_, exchange, subject};
    builder.add_exchange({});
    if (!subject || !graph_.is_abstract(subject) || !builder.reads_item()) {
      if (add(builder)) conversions_.back().item = {};
      return;
    }
    any_concrete_item(subject, [&](ObjectId item) {
      ConversionBuilder for_item{graph_, budget_, exchange, item};
      for_item.add_exchange(first_key);
      add(for_item);
      return false;
    });
  }

  void add_use(ObjectId use) {
    if (!is_instant(graph_, graph_.value(use, member::use_cooldown))) return;
    any_concrete_item(graph_.value(use, member::use_item).as_object(), [&](ObjectId item) {
      ConversionBuilder builder{graph_, budget_, use, item};
      builder.add_use();
      // If it gains nothing and does not read the item, other items give the same result.
      return !add(builder) && !builder.reads_item();
    });
  }

  std::vector<Conversion> finish() {
    std::set<ObjectId> abstract_keys;
    for (const Conversion& conversion : conversions_) {
      for (const auto& [good, amount] : conversion.goods) {
        if (graph_.is_abstract(good)) abstract_keys.insert(good);
      }
    }
    for (const ObjectId key : abstract_keys) {
      any_concrete_item(key, [&](ObjectId item) {
        conversions_.push_back({.goods = {{item, -1}, {key, 1}}});
        return false;
      });
    }
    return std::move(conversions_);
  }

 private:
  bool add(ConversionBuilder& builder) {
    std::optional<Conversion> conversion = builder.finish();
    if (conversion) conversions_.push_back(std::move(*conversion));
    return conversion.has_value();
  }

  template <class Test>
  void any_concrete_item(ObjectId type, Test&& test) {
    context_.any_instance(type, [&](ObjectId item) {
      return budget_.is_exhausted_by_step() || (!graph_.is_abstract(item) && test(item));
    });
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget& budget_;
  std::vector<Conversion> conversions_;
};

}  // namespace

bool is_instant(const Graph& graph, Value cooldown) {
  if (!cooldown.as_object()) return true;
  const Value seconds = graph.value(cooldown.as_object(), member::cooldown_seconds);
  return seconds.as_formula() == nullptr && seconds.get_payload() == 0;
}

std::vector<Conversion> find_conversions(const LintContext& context, const Graph& graph,
                                         std::span<const ObjectId> abilities, Budget& budget) {
  ConversionFinder finder{context, graph, budget};
  for (const ObjectId ability : abilities) {
    if (budget.is_exhausted_by_step()) break;
    if (graph.is_a(ability, builtin::exchange)) finder.add_exchange(ability);
    if (graph.is_a(ability, builtin::use_item)) finder.add_use(ability);
  }
  return finder.finish();
}

std::vector<CycleStep> find_gaining_cycle(std::span<const Conversion* const> conversions,
                                          const std::function<double(const Conversion&)>& get_gain,
                                          Budget& budget) {
  if (budget.is_exhausted()) return {};
  // Rows are in ascending order of density, which minimizes fill-in.
  std::map<ObjectId, std::size_t> rows;
  for (const Conversion* conversion : conversions) {
    for (const auto& [good, amount] : conversion->goods) ++rows[good];
  }
  std::set<std::pair<std::size_t, ObjectId>> by_density;
  for (const auto& [good, count] : rows) by_density.emplace(count, good);
  std::size_t row_count = 0;
  for (const auto& [count, good] : by_density) rows[good] = row_count++;

  std::vector<SparseVector> columns;
  columns.reserve(conversions.size());
  for (const Conversion* conversion : conversions) {
    SparseVector& column = columns.emplace_back();
    for (const auto& [good, amount] : conversion->goods) column[rows[good]] = amount;
    if (const double gain = get_gain(*conversion); gain != 0) column[row_count] = gain;
  }
  std::vector<CycleStep> steps;
  for (const auto& [index, count] : find_unbounded_ray(columns, row_count, budget))
    steps.push_back({conversions[index], count});
  return steps;
}

}  // namespace reliquary::analysis
