// Signals, triggers, cooldowns and the clock.

#include <tuple>
#include <utility>

#include "command_runner.hpp"

namespace reliquary::model {
namespace {

// Returns the triggers that receive `signal`: the active ones in order, then lost ones by name.
Objects find_listeners(const State& state, const Signal& signal) {
  const ModelEntity& entity = state.entities.at(signal.context.self);
  const Rules& rules = state.get_rules(entity);
  Objects candidates = state.get_abilities(entity);
  if (signal.type == builtin::item_removed) {
    const Objects& before = state.abilities_before_step.at(signal.context.self);
    for (const ObjectId ability : rules.sort_by_name(before)) {
      if (!contains(candidates, ability)) candidates.push_back(ability);
    }
  }
  std::erase_if(candidates, [&](ObjectId ability) {
    const auto matches = [&](ObjectId subject, MemberId filter) {
      return !subject || rules.is_a(subject, rules.get_object(ability, filter));
    };
    return !rules.has_value(ability, member::trigger_event) ||
           !matches(signal.type, member::trigger_event) ||
           !matches(signal.context.item, member::trigger_item) ||
           !matches(signal.pool, member::trigger_pool);
  });
  return candidates;
}

std::int64_t find_next_instant(const State& state, std::int64_t end_ms) {
  for (const auto& [key, entity] : state.entities) {
    for (const auto& [effect, timer] : entity.timers)
      end_ms = std::min(end_ms, timer.expiry_time_ms);
    for (const auto& [type, spent] : entity.cooldowns)
      end_ms = std::min(end_ms, spent.return_time_ms);
    for (const auto& [trigger, time_ms] : entity.trigger_times_ms)
      end_ms = std::min(end_ms, time_ms);
  }
  return end_ms;
}

void accumulate_income(State& state, std::int64_t duration_ms) {
  std::set<std::uint32_t> owners;
  for (const auto& [key, entity] : state.entities) owners.insert(entity.owner);
  // No bonus reads a stockpile, so the evaluator stays valid.
  Evaluator evaluator{state};
  for (const std::uint32_t owner : owners) {
    for (const auto& [resource, rate] : evaluator.compute_income(owner)) {
      BigInteger& billionths = state.get_player(owner).billionths[resource];
      billionths = std::max<BigInteger>(billionths + rate * duration_ms, 0);
    }
  }
}

}  // namespace

Outcome CommandRunner::execute(const SendSignal& command) {
  const Key self = resolve_entity(command.entity);
  const Key target = command.target ? resolve_entity(command.target) : self;
  const ObjectId signal = resolve_type(command.signal, builtin::signal);
  require(!state_.base_rules.graph().name(signal).starts_with("engine."));
  state_.signals.push_back({signal, {.self = self, .target = target}});
  return {};
}

Outcome CommandRunner::execute(const Advance& command) {
  require(command.milliseconds >= 0);
  require(command.milliseconds <= (std::int64_t{1} << 62) - state_.time_ms, Reason::limit);
  const std::int64_t end_ms = state_.time_ms + command.milliseconds;
  while (state_.time_ms < end_ms) {
    const std::int64_t next_ms = find_next_instant(state_, end_ms);
    accumulate_income(state_, next_ms - state_.time_ms);
    state_.time_ms = next_ms;
    run_instant();
  }
  return {command.milliseconds};
}

void CommandRunner::run_instant() {
  const std::int64_t time_ms = state_.time_ms;
  for (auto& [key, entity] : state_.entities) {
    std::erase_if(entity.timers,
                  [&](const auto& timer) { return timer.second.expiry_time_ms == time_ms; });
    for (auto& [cooldown, spent] : entity.cooldowns) {
      if (spent.return_time_ms != time_ms) continue;
      --spent.count;
      spent.return_time_ms += spent.duration_ms;
    }
    std::erase_if(entity.cooldowns, [](const auto& spent) { return spent.second.count == 0; });
  }
  for (const Key key : state_.get_keys_by_handle()) {
    if (!state_.entities.contains(key) || get_entity(key).trigger_times_ms.empty()) continue;
    for (const ObjectId trigger : state_.get_abilities(get_entity(key))) {
      if (!state_.entities.contains(key)) break;
      auto& times_ms = get_entity(key).trigger_times_ms;
      if (!times_ms.contains(trigger) || times_ms.at(trigger) != time_ms) continue;
      times_ms[trigger] +=
          to_milliseconds(get_rules(key).get_amount(trigger, member::trigger_every));
      queue_firing(trigger, {key, get_entity(key).owner, key});
      run_queued_firings();
    }
  }
}

void CommandRunner::queue_firing(ObjectId trigger, const Context& context) {
  if (!current_root_) firing_budgets_.push_back(1000);
  firing_queue_.push_back(
      {trigger, context, current_root_.value_or(firing_budgets_.size() - 1), !current_root_});
}

// Queues the triggers that the step's signals fire.
void CommandRunner::finish_step() {
  state_.update_trigger_times();
  std::set<std::tuple<ObjectId, Key, ObjectId>> item_signals;
  for (const Signal& signal : std::exchange(state_.signals, {})) {
    Context context = signal.context;
    if (!state_.entities.contains(context.self)) continue;
    const bool is_move = signal.type == builtin::item_added || signal.type == builtin::item_removed;
    if (is_move && !item_signals.emplace(signal.type, context.self, context.item).second) continue;
    context.player = get_entity(context.self).owner;
    if (context.target == 0) context.target = context.self;
    for (const ObjectId trigger : find_listeners(state_, signal)) queue_firing(trigger, context);
    if (signal.type == builtin::destroyed) firing_queue_.push_back({{}, context, current_root_});
  }
  state_.abilities_before_step.clear();
}

void CommandRunner::fire_trigger(const Firing& firing) {
  const auto& [trigger, context, root, is_root] = firing;
  const Rules rules = state_.get_player_rules(context.player);
  const ObjectId cooldown = rules.get_object(trigger, member::trigger_cooldown);
  if (!state_.entities.contains(context.self) || !has_charge(context.self, rules, cooldown) ||
      evaluate_member(trigger, member::trigger_when, context) == 0) {
    return;
  }
  if (!is_root && --firing_budgets_[*root] < 0) {
    if (firing_budgets_[*root] == -1) {
      notifications_.push_back({.kind = EventKind::trigger_dropped, .type = world_.type(trigger)});
    }
    return;
  }
  spend_charge(context.self, cooldown, evaluate_cooldown_ms(cooldown, context));
  run_effects(rules.get_set(trigger, member::trigger_effects), context);
}

void CommandRunner::run_queued_firings() {
  finish_step();
  while (!firing_queue_.empty()) {
    const Firing firing = firing_queue_.front();
    firing_queue_.pop_front();
    current_root_ = firing.root;
    if (firing.trigger) {
      fire_trigger(firing);
    } else {
      state_.finish_destruction(firing.context.self);
    }
    finish_step();
  }
  current_root_.reset();
}

bool CommandRunner::has_charge(Key key, const Rules& rules, ObjectId cooldown) const {
  const auto& cooldowns = get_entity(key).cooldowns;
  return !cooldowns.contains(cooldown) ||
         cooldowns.at(cooldown).count < rules.get_amount(cooldown, member::cooldown_charges);
}

std::int64_t CommandRunner::evaluate_cooldown_ms(ObjectId cooldown, const Context& context) const {
  if (!cooldown) return 0;
  return to_milliseconds(evaluate_member(cooldown, member::cooldown_seconds, context));
}

void CommandRunner::spend_charge(Key key, ObjectId cooldown, std::int64_t duration_ms) {
  if (duration_ms == 0) return;
  const SpentCharges first_charge{0, state_.time_ms + duration_ms, duration_ms};
  ++get_entity(key).cooldowns.try_emplace(cooldown, first_charge).first->second.count;
}

}  // namespace reliquary::model
