#include <array>
#include <map>
#include <ranges>
#include <reliquary/assert.hpp>
#include <reliquary/lint.hpp>
#include <set>
#include <unordered_set>

#include "analysis/conversions.hpp"
#include "analysis/cycle_report.hpp"
#include "analysis/holder_index.hpp"
#include "analysis/lints.hpp"
#include "analysis/simplex.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

constexpr std::array ability_lists{member::game_entity_abilities, member::entry_enable_abilities,
                                   member::item_equip_abilities};

bool affects_conversions(const Graph& graph, const DeferredChange& change) {
  const ObjectId owner = graph.field(change.member).owner;
  return std::ranges::contains(ability_lists, change.member) ||
         change.member == member::inventory_starts_with ||
         (change.member == member::game_entity_stats && graph.is_a(change.target, builtin::item)) ||
         owner == builtin::item || owner == builtin::exchange || owner == builtin::use_item ||
         owner == builtin::cooldown || (is_builtin(owner) && graph.is_a(owner, builtin::effect));
}

// Searches for unlimited profit before research, and after several combinations of Techs.
class ProfitSearch {
 public:
  explicit ProfitSearch(const LintContext& context)
      : context_{context}, graph_{context.graph()}, budget_{graph_, 4}, holders_{context} {}

  void run(Diagnostics& diagnostics) {
    const std::vector<Conversion> initial = get_conversions({});
    report_cycles(initial, {}, diagnostics);

    const std::vector<ObjectId> techs = find_relevant_techs();
    std::vector<ObjectId> favorable;
    // Many Techs can exhaust the budget, so the likeliest combination comes first.
    if (techs.size() > 1) report_cycles(get_conversions(techs), techs, diagnostics);
    for (const ObjectId& tech : techs) {
      if (budget_.is_exhausted()) return;
      const std::vector<Conversion> researched = get_conversions({&tech, 1});
      report_cycles(researched, {&tech, 1}, diagnostics);
      if (loses_nothing(initial, researched)) favorable.push_back(tech);
    }
    if (favorable.size() > 1 && favorable.size() < techs.size())
      report_cycles(get_conversions(favorable), favorable, diagnostics);
  }

 private:
  [[nodiscard]] std::vector<ObjectId> find_relevant_techs() const {
    std::set<ObjectId> patches;
    for (const DeferredChange& change : context_.get_deferred_changes()) {
      if (affects_conversions(graph_, change)) patches.insert(change.patch);
    }
    std::set<ObjectId> techs;
    for (const ObjectId patch : patches) {
      context_.any_referrer(patch, member::tech_patches, [&](ObjectId tech) {
        if (!graph_.is_abstract(tech)) techs.insert(tech);
        return false;
      });
    }
    return {techs.begin(), techs.end()};
  }

  // Skips the Techs that a world would refuse.
  Graph research(std::span<const ObjectId> techs) {
    Graph graph = graph_;
    for (const ObjectId tech : techs) {
      budget_.consume(context_.estimate_research_steps(tech));
      if (budget_.is_exhausted()) break;
      graph = try_apply_tech(graph, tech).value_or(graph);
    }
    return graph;
  }

  // Returns the Exchanges and UseItems that some list of abilities has.
  std::vector<ObjectId> find_offered_abilities(const Graph& graph) {
    std::set<ObjectId> offered;
    std::unordered_set<const Value*> visited_lists;
    for (const MemberId list : ability_lists) {
      context_.any_instance(graph.field(list).owner, [&](ObjectId object) {
        const std::span<const Value> abilities = graph.value(object, list).as_set();
        if (!abilities.empty() && visited_lists.insert(abilities.data()).second) {
          budget_.consume(abilities.size());
          for (const Value& value : abilities) {
            const ObjectId ability = value.as_object();
            if (graph.is_a(ability, builtin::exchange) || graph.is_a(ability, builtin::use_item))
              offered.insert(ability);
          }
        }
        return budget_.is_exhausted_by_step();
      });
    }
    std::erase_if(offered, [&](ObjectId ability) {
      const auto gives = graph.value(ability, member::exchange_gives).as_map();
      budget_.consume(gives.size());
      return budget_.is_exhausted() || !std::ranges::all_of(gives, [&](const MapEntry& given) {
               return given.value.as_int() == 0 || holders_.may_be_held(given.key.as_object());
             });
    });
    return {offered.begin(), offered.end()};
  }

  std::vector<Conversion> get_conversions(std::span<const ObjectId> techs) {
    const Graph graph = research(techs);
    return find_conversions(context_, graph, find_offered_abilities(graph), budget_);
  }

  // Returns whether each conversion of `before` that is still in `after` is at least as good there.
  static bool loses_nothing(const std::vector<Conversion>& before,
                            const std::vector<Conversion>& after) {
    std::map<std::pair<ObjectId, ObjectId>, const Goods*> by_key;
    for (const Conversion& conversion : after)
      by_key[{conversion.ability, conversion.item}] = &conversion.goods;
    return std::ranges::all_of(before, [&](const Conversion& conversion) {
      if (!conversion.ability) return true;
      const auto found = by_key.find({conversion.ability, conversion.item});
      if (found == by_key.end()) return false;
      Goods difference = *found->second;
      for (const auto& [good, amount] : conversion.goods)
        accumulate_amount(difference[good], -amount);
      return std::ranges::all_of(difference, [](const auto& good) { return good.second >= 0; });
    });
  }

  // Returns a cycle that gains a Resource or else one that gains an item. A free offer of items is
  // intended, so it counts only in the former.
  std::vector<CycleStep> find_cycle(const std::vector<Conversion>& conversions) {
    for (const ObjectId type : {builtin::resource, builtin::item}) {
      std::vector<const Conversion*> candidates;
      for (const Conversion& conversion : conversions) {
        if (!reported_.contains(conversion.ability) &&
            (type == builtin::resource || !conversion.is_source)) {
          candidates.push_back(&conversion);
        }
      }
      const auto get_gain = [&](const Conversion& conversion) {
        double gain = 0;
        for (const auto& [good, amount] : conversion.goods) {
          if (graph_.is_a(good, type)) accumulate_amount(gain, amount);
        }
        return gain;
      };
      std::vector<CycleStep> cycle = find_gaining_cycle(candidates, get_gain, budget_);
      if (!cycle.empty()) return arrange_cycle(graph_, std::move(cycle));
    }
    return {};
  }

  // Returns a subset of `techs` after which there is still a cycle. Halving the size of the removed
  // range needs only a logarithmic number of trials for each Tech that remains.
  std::vector<ObjectId> minimize_techs(std::vector<ObjectId> techs) {
    for (std::size_t size = techs.size() / 2; size > 0 && techs.size() > 1; size /= 2) {
      for (std::size_t begin = 0; begin < techs.size() && !budget_.is_exhausted();) {
        std::vector<ObjectId> fewer{std::from_range, std::span{techs}.first(begin)};
        fewer.append_range(std::span{techs}.subspan(std::min(techs.size(), begin + size)));
        if (find_cycle(get_conversions(fewer)).empty()) {
          begin += size;
        } else {
          techs = std::move(fewer);
        }
      }
    }
    return techs;
  }

  void report_cycles(const std::vector<Conversion>& conversions, std::span<const ObjectId> techs,
                     Diagnostics& diagnostics) {
    constexpr std::size_t max_cycle_count = 20;
    while (reported_.size() < max_cycle_count) {
      std::vector<CycleStep> cycle = find_cycle(conversions);
      if (cycle.empty()) return;
      std::vector<ObjectId> required = minimize_techs({techs.begin(), techs.end()});
      std::vector<Conversion> fewer;
      if (required.size() < techs.size()) {
        fewer = get_conversions(required);
        std::vector<CycleStep> simpler = find_cycle(fewer);
        if (simpler.empty()) {
          required.assign_range(techs);
        } else {
          cycle = std::move(simpler);
        }
      }
      diagnostics.push_back(make_cycle_warning(context_, cycle, required));
      const auto last = std::find_if(cycle.rbegin(), cycle.rend(), [](const CycleStep& step) {
        return static_cast<bool>(step.conversion->ability);
      });
      RELIQUARY_ASSERT(last != cycle.rend());
      reported_.insert(last->conversion->ability);
    }
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  HolderIndex holders_;
  std::set<ObjectId> reported_;  // the last ability of each cycle, which later searches omit
};

}  // namespace

void check_exchange_loop(const LintContext& context, Diagnostics& diagnostics) {
  const auto is_declared = [&](ObjectId type) { return !context.get_descendants(type).empty(); };
  const auto has_price = [&](ObjectId use) {
    return context.is_referencing(use, member::use_price);
  };
  if (is_declared(builtin::exchange) || is_declared(builtin::change_resource) ||
      is_declared(builtin::give_items) || context.any_instance(builtin::use_item, has_price)) {
    ProfitSearch{context}.run(diagnostics);
  }
}

}  // namespace reliquary::analysis
