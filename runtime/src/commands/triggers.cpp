// Turns events into signals, and runs the triggers that they fire.

#include <boost/container/flat_set.hpp>
#include <optional>

#include "commands/cascade.hpp"
#include "commands/checks.hpp"

namespace reliquary::commands {
namespace {

using rules::TriggerRules, state::Cascade, state::PendingFiring;

template <class T>
using SmallSet = boost::container::flat_set<T, std::less<>, boost::container::small_vector<T, 16>>;

struct Signal {
  ObjectId type;
  Entity entity;
  Entity target{};
  state::ItemSubject item{};
  ObjectId pool{};
  Entity former_carrier{};
};

// Ordered by name within an entity, since the values of ids differ between processes.
struct LostTrigger {
  Entity entity;
  std::string_view name;
  TypeId type;

  auto operator<=>(const LostTrigger&) const = default;
};

// Queues the firings for the events of one step.
class SignalCollector {
 public:
  SignalCollector(State& state, std::size_t first_event, std::size_t end_event) : state_{state} {
    for (const Event& event : state.events.get_pending().first(end_event).subspan(first_event)) {
      const bool is_lost = event.kind == EventKind::ability_lost;
      if ((!is_lost && event.kind != EventKind::ability_gained) ||
          !state.get_info(event.type).is(Role::trigger)) {
        continue;
      }
      const LostTrigger trigger{event.entity, state.catalog->get_name(event.type), event.type};
      if (is_lost) {
        lost_triggers_.insert(trigger);
      } else {
        lost_triggers_.erase(trigger);
      }
    }
  }

  void add_event(const Event& event) {
    const rules::TypeInfo& info = state_.get_info(event.type);
    const state::ItemSubject item{info.item, event.item};
    switch (event.kind) {
      case EventKind::entity_created:
        return add_signal({builtin::spawned, event.entity});
      case EventKind::entity_dying:
        add_signal({.type = builtin::destroyed,
                    .entity = event.entity,
                    .former_carrier = event.target_entity});
        state_.cascade.queue.push_back(
            {nullptr, {event.entity}, state_.cascade.root, false, event.cause});
        return;
      case EventKind::moved:
        if (event.source_inventory) add_signal({builtin::item_removed, event.entity, {}, item});
        if (event.target_inventory)
          add_signal({builtin::item_added, event.target_entity, {}, item});
        return;
      case EventKind::used:
        return add_signal({builtin::item_used, event.entity, event.target_entity, item});
      case EventKind::pool_changed:
        return add_signal({builtin::pool_changed, event.entity, {}, {}, info.object});
      case EventKind::pool_emptied:
        return add_signal({builtin::pool_emptied, event.entity, {}, {}, info.object});
      case EventKind::signal_sent:
        return add_signal({info.object, event.entity, event.target_entity});
      default:
        return;
    }
  }

 private:
  void add_signal(const Signal& signal) {
    if (!state_.exists(signal.entity)) return;
    const HolderView<> holder{state_, signal.entity.index};
    if (holder.type->signal_triggers.empty() && lost_triggers_.empty()) return;
    const bool is_removal = signal.type == builtin::item_removed;
    if ((is_removal || signal.type == builtin::item_added) &&
        !item_signals_.emplace(signal.entity, signal.item.item, is_removal).second) {
      return;
    }
    for (const TriggerRules& trigger : holder.type->signal_triggers) {
      if (rules::test_bit(holder.abilities, trigger.ability)) queue_if_matching(trigger, signal);
    }
    if (!is_removal) return;
    // After a transform or a change of rules, the entity's type may not list a lost trigger.
    for (auto lost = lost_triggers_.lower_bound({signal.entity, {}, {}});
         lost != lost_triggers_.end() && lost->entity == signal.entity; ++lost) {
      queue_if_matching(
          state_.get_rules(signal.entity.index).get_trigger(state_.get_info(lost->type).object),
          signal);
    }
  }

  void queue_if_matching(const TriggerRules& trigger, const Signal& signal) {
    const Rules& rules = state_.get_rules(signal.entity.index);
    const Graph& graph = rules.graph();
    if (trigger.signal && graph.is_a(signal.type, trigger.signal) &&
        (signal.item.item == no_item ||
         graph.is_a(rules.items()[signal.item.item].object, trigger.item)) &&
        (!signal.pool || graph.is_a(signal.pool, trigger.pool))) {
      queue_trigger(
          state_, trigger,
          {signal.entity, state_.hot[signal.entity.index].owner,
           signal.target ? signal.target : signal.entity, signal.item, signal.former_carrier});
    }
  }

  State& state_;
  SmallSet<LostTrigger> lost_triggers_;
  SmallSet<std::tuple<Entity, ItemIndex, bool>> item_signals_;
};

void fire_trigger(State& state, const PendingFiring& firing) {
  ++state.cascade.firing_count;
  const TriggerRules& trigger = *firing.trigger;
  const FormulaContext& context = firing.context;
  if (!state.exists(context.self) || !has_charge(state, context.self.index, trigger.cooldown) ||
      evaluate_expression(state, trigger.when, context) == 0) {
    return;
  }
  Cascade& cascade = state.cascade;
  if (!firing.is_root) {
    const std::int64_t budget = cascade.root_budgets[firing.root]--;
    if (budget == 0) report_dropped(state, trigger.type, context.self);
    if (budget <= 0) return;
  }
  cascade.trigger = trigger.type;
  spend_charge(state, context.self, trigger.cooldown.type,
               evaluate_cooldown_ms(state, trigger.cooldown, context));
  run_effects(state, trigger.effects, context);
}

}  // namespace

void report_dropped(State& state, TypeId dropped, Entity entity) {
  state.add_event({.kind = EventKind::trigger_dropped,
                   .type = dropped,
                   .entity = state.exists(entity) ? entity : Entity{}});
}

void begin_cascade(State& state) {
  Cascade& cascade = state.cascade;
  RELIQUARY_ASSERT(cascade.queue.empty() && cascade.root == Cascade::no_root);
  cascade.scanned_event_count = state.events.get_pending().size();
  cascade.work_budget =
      limits::base_work_budget + limits::work_budget_per_entity * state.get_entity_count();
  cascade.has_reported_overrun = false;
}

bool try_consume_work(State& state, std::int64_t amount, TypeId dropped, Entity entity) {
  Cascade& cascade = state.cascade;
  cascade.work_budget -= amount;
  cascade.consumed_work += amount;
  if (cascade.work_budget >= 0) return true;
  if (!std::exchange(cascade.has_reported_overrun, true)) report_dropped(state, dropped, entity);
  return false;
}

void queue_trigger(State& state, const TriggerRules& trigger, const FormulaContext& context) {
  if (!try_consume_work(state, 1, trigger.type, context.self)) return;
  Cascade& cascade = state.cascade;
  const bool is_root = cascade.root == Cascade::no_root;
  if (is_root) cascade.root_budgets.push_back(limits::max_caused_firings);
  cascade.queue.push_back(
      {&trigger, context, is_root ? cascade.root_budgets.size() - 1 : cascade.root, is_root});
}

void collect_signals(State& state) {
  RELIQUARY_ASSERT(state.transaction_depth == 0);
  Cascade& cascade = state.cascade;
  const std::size_t end = state.events.get_pending().size();
  const std::size_t first = std::exchange(cascade.scanned_event_count, end);
  cascade.work_budget -= static_cast<std::int64_t>(end - first);
  if (first == end || !state.features.has(rules::Features::triggers)) return;

  SignalCollector collector{state, first, end};
  // The collector may raise an event, which invalidates any view of the log.
  for (std::size_t i = first; i < end; ++i) {
    Event& event = state.events.get_pending()[i];
    if (cascade.trigger) event.ability = cascade.trigger;
    collector.add_event(Event{event});
  }
}

void finish_cascade(State& state) {
  collect_signals(state);
  Cascade& cascade = state.cascade;
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile
  for (std::size_t i = 0; i < cascade.queue.size(); ++i) {
    const PendingFiring firing = cascade.queue[i];
    cascade.root = firing.root;
    if (firing.trigger != nullptr) {
      fire_trigger(state, firing);
    } else {
      finish_destruction(state, firing.context.self.index, firing.cause);
    }
    collect_signals(state);
    cascade.trigger = {};
  }
  cascade.queue.clear();
  cascade.root_budgets.clear();
  cascade.root = Cascade::no_root;
}

}  // namespace reliquary::commands
