#include <format>
#include <map>
#include <ranges>
#include <reliquary/formula.hpp>
#include <reliquary/items.hpp>
#include <set>

#include "analysis/conversions.hpp"
#include "analysis/holder_index.hpp"
#include "analysis/holder_search.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"
#include "compiler/evaluate/cycles.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

// A signal that an effect raises. `subject` is its item or pool, or for Spawned the new entity.
struct RaisedSignal {
  ObjectId effect;
  ObjectId signal;
  ObjectId subject;
};

// Builds the graph of which trigger fires which, from the firings that nothing restricts.
class TriggerGraph {
 public:
  explicit TriggerGraph(const LintContext& context)
      : context_{context},
        graph_{context.graph()},
        budget_{graph_},
        holders_{context},
        holder_index_{context} {
    for (const ObjectId trigger : context.get_descendants(builtin::trigger)) {
      if (!is_unrestricted(trigger)) continue;
      triggers_.insert(trigger);
      for (const ObjectId signal :
           {builtin::item_added, builtin::item_removed, builtin::pool_changed}) {
        const MemberId filter =
            signal == builtin::pool_changed ? member::trigger_pool : member::trigger_item;
        if (listens_to(trigger, signal))
          listeners_[{signal, graph_.value(trigger, filter).as_object()}].push_back(trigger);
      }
    }
    for (const ObjectId trigger : triggers_) add_edges(trigger);
  }

  void report(Diagnostics& diagnostics) const {
    const std::vector<evaluate::Edge> edges{std::from_range, std::views::keys(causes_)};
    for (const std::vector<ObjectId>& cycle : evaluate::sort_topologically(edges).cycles)
      diagnostics.push_back(make_diagnostic(cycle));
  }

 private:
  [[nodiscard]] bool listens_to(ObjectId trigger, ObjectId signal) const {
    return graph_.is_a(signal, graph_.value(trigger, member::trigger_event).as_object());
  }

  [[nodiscard]] bool is_unrestricted(ObjectId trigger) const {
    return !graph_.is_abstract(trigger) &&
           graph_.value(trigger, member::trigger_event).as_object() &&
           is_always_true(graph_.value(trigger, member::trigger_when)) &&
           is_instant(graph_, graph_.value(trigger, member::trigger_cooldown)) &&
           (context_.is_item_enabled(trigger) ||
            context_.is_referenced_in(trigger, member::game_entity_abilities));
  }

  // Adds the signals that `effect` raises. Returns false if it may deactivate `trigger`.
  bool collect_signals(ObjectId trigger, ObjectId effect, bool is_target_self,
                       std::vector<RaisedSignal>& signals) {
    if (budget_.is_exhausted_by_step()) return false;
    const auto get = [&](MemberId id) { return graph_.value(effect, id); };
    const auto is = [&](ObjectId type) { return graph_.is_a(effect, type); };
    const auto has_scope = [&](ObjectId type) {
      return graph_.is_a(get(member::effect_scope).as_object(), type);
    };
    const bool is_on_self = has_scope(builtin::self) || has_scope(builtin::owned) ||
                            has_scope(builtin::allied) ||
                            (is_target_self && has_scope(builtin::target));
    if (is_on_self && (is(builtin::destroy_entity) || is(builtin::transform_entity))) return false;
    if (is_on_self && (is(builtin::take_items) || is(builtin::drop_items)) &&
        context_.is_item_enabled(trigger))
      return false;
    if (!is_always_true(get(member::effect_when))) return true;
    if (is(builtin::effect_list)) {
      return !any_scalar(get(member::effect_list_effects), [&](Value nested) {
        return !collect_signals(trigger, nested.as_object(), is_on_self, signals);
      });
    }
    if (!is_on_self) return true;

    const auto is_at_least_one = [](Value count) { return count.get_payload() >= Number::scale; };
    for (const auto& [key, count] : get(member::give_items_items).as_map()) {
      const ObjectId item = key.as_object();
      if (budget_.is_exhausted_by_step() || !is_at_least_one(count)) continue;
      const bool is_on_ground = get(member::give_items_on_ground).as_bool();
      if (!is_on_ground && holder_index_.may_be_held(item))
        signals.push_back({effect, builtin::item_added, item});
      if (is_on_ground || admission::is_unique(graph_, item))
        signals.push_back({effect, builtin::spawned, item});
    }
    for (const auto& [key, count] : get(member::take_items_items).as_map()) {
      if (!budget_.is_exhausted_by_step() && is_at_least_one(count))
        signals.push_back({effect, builtin::item_removed, key.as_object()});
    }
    if (is(builtin::change_pool) && changes_every_time(effect))
      signals.push_back({effect, builtin::pool_changed, get(member::change_pool_pool).as_object()});
    if (is(builtin::apply_exchange)) collect_exchange_signals(trigger, effect, signals);
    return true;
  }

  // An amount that depends on the pool itself may fill or empty it at once, or tend to 0.
  [[nodiscard]] bool changes_every_time(ObjectId effect) const {
    const Value amount = graph_.value(effect, member::change_pool_amount);
    if (amount.as_formula() == nullptr) return amount.get_payload() != 0;
    return !std::ranges::contains(amount.as_formula()->terms(),
                                  graph_.value(effect, member::change_pool_pool).as_object(),
                                  &FormulaTerm::object);
  }

  // Recipes that only combine items come to an end. Those that can undo each other do not.
  void collect_exchange_signals(ObjectId trigger, ObjectId effect,
                                std::vector<RaisedSignal>& signals) {
    std::vector<ObjectId> exchanges;
    context_.any_instance(
        graph_.value(effect, member::apply_exchange_exchange).as_object(), [&](ObjectId exchange) {
          if (!graph_.is_abstract(exchange) && may_share_entity(trigger, exchange))
            exchanges.push_back(exchange);
          return budget_.is_exhausted_by_step();
        });
    const std::vector<Conversion> conversions =
        find_conversions(context_, graph_, exchanges, budget_);
    std::vector<const Conversion*> candidates;
    candidates.reserve(conversions.size());
    for (const Conversion& conversion : conversions) candidates.push_back(&conversion);
    const auto count_exchange = [](const Conversion& conversion) {
      return conversion.ability ? 1. : 0.;
    };
    for (const CycleStep& step : find_gaining_cycle(candidates, count_exchange, budget_)) {
      for (const auto& [good, amount] : step.conversion->goods) {
        if (step.conversion->ability && graph_.is_a(good, builtin::item))
          signals.push_back(
              {effect, amount > 0 ? builtin::item_added : builtin::item_removed, good});
      }
    }
  }

  bool may_share_entity(ObjectId trigger, ObjectId ability) {
    return trigger == ability ||
           (holders_.match_ability(trigger, ability) == HolderMatch::possible_match &&
            !holders_.is_exhausted());
  }

  void add_edges(ObjectId trigger) {
    std::vector<RaisedSignal> signals;
    if (any_scalar(graph_.value(trigger, member::trigger_effects), [&](Value effect) {
          return !collect_signals(trigger, effect.as_object(), true, signals);
        })) {
      return;
    }
    for (const RaisedSignal& raised : signals) {
      if (raised.signal == builtin::spawned) {
        any_scalar(graph_.value(raised.subject, member::game_entity_abilities), [&](Value value) {
          const ObjectId next = value.as_object();
          if (triggers_.contains(next) && listens_to(next, builtin::spawned))
            causes_.try_emplace({trigger, next}, raised);
          return budget_.is_exhausted_by_step();
        });
        continue;
      }
      for (const ObjectId type : graph_.linearization(raised.subject)) {
        const auto listeners = listeners_.find({raised.signal, type});
        if (listeners == listeners_.end()) continue;
        for (const ObjectId next : listeners->second) {
          if (budget_.is_exhausted_by_step()) return;
          if (may_share_entity(trigger, next)) causes_.try_emplace({trigger, next}, raised);
        }
      }
    }
  }

  // `component` is strongly connected and ascending.
  [[nodiscard]] Diagnostic make_diagnostic(const std::vector<ObjectId>& component) const {
    constexpr std::size_t max_note_count = 8;
    const auto own = std::find_if(component.rbegin(), component.rend(),
                                  [&](ObjectId trigger) { return context_.is_subject(trigger); });
    const ObjectId first = own == component.rend() ? component.back() : *own;
    const Span location = graph_.span(first);
    const auto quote = [&](ObjectId object) { return quote_name(graph_, object, location); };
    Diagnostic found =
        make_warning(graph_, "trigger-loop", location,
                     std::format("{} fires itself{}", quote(first),
                                 component.size() > 1 ? " through other triggers" : ""),
                     "give it a `when`, a `cooldown`, or a narrower `item` or `pool`");
    for (const ObjectId trigger : component) {
      for (auto edge = causes_.lower_bound({trigger, ObjectId{0}});
           edge != causes_.end() && edge->first.first == trigger; ++edge) {
        const ObjectId next = edge->first.second;
        if (found.notes.size() == max_note_count || !std::ranges::binary_search(component, next))
          continue;
        const auto& [effect, signal, subject] = edge->second;
        found.notes.push_back(
            {std::format("{} of {} raises {} for {}, which fires {}", quote(effect), quote(trigger),
                         quote(signal), quote(subject), quote(next)),
             graph_.locate(graph_.span(effect))});
      }
    }
    return found;
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  HolderSearch holders_;
  HolderIndex holder_index_;
  std::set<ObjectId> triggers_;
  // By signal, and by the trigger's `item` or `pool`.
  std::map<std::pair<ObjectId, ObjectId>, std::vector<ObjectId>> listeners_;
  std::map<evaluate::Edge, RaisedSignal> causes_;
};

}  // namespace

void check_trigger_loop(const LintContext& context, Diagnostics& diagnostics) {
  if (!context.get_descendants(builtin::trigger).empty()) TriggerGraph{context}.report(diagnostics);
}

}  // namespace reliquary::analysis
