// Each effect runs the code of the game command that it mirrors, and ignores a refusal.

#include "commands/cascade.hpp"
#include "commands/checks.hpp"
#include "commands/exchange.hpp"
#include "state/amounts.hpp"
#include "state/grants.hpp"
#include "state/links.hpp"
#include "state/records.hpp"
#include "state/spawn_cost.hpp"

namespace reliquary::commands {
namespace {

namespace action = rules::action;
using rules::EffectRules, rules::Expression, rules::ScopeKind;

// Calls `visit(entity)` for the entities of `scope`, in no particular order. They may be empty or
// stale.
void for_each_recipient(State& state, const rules::Scope& scope, const FormulaContext& context,
                        auto visit) {
  if (scope.kind == ScopeKind::self) return visit(context.self);
  if (scope.kind == ScopeKind::target) return visit(context.target);
  if (scope.kind == ScopeKind::used_item) return visit(context.item.entity);
  if (scope.kind == ScopeKind::carrier) return visit(find_carrier(state, context));

  state.has_run_remote_effect |= state.is_preview && scope.kind != ScopeKind::contents;
  const auto visit_index = [&](EntityIndex index) { visit(state.get_handle(index)); };
  if (scope.kind == ScopeKind::contents && state.exists(context.self)) {
    const HolderView<> holder{state, context.self.index};
    holder.for_each_stack([&](const state::Stack& stack) {
      if (stack.get_entity() != no_entity &&
          holder.get_inventory(stack.inventory).rules->is_a(scope.object)) {
        visit_index(stack.get_entity());
      }
    });
  } else if (scope.kind == ScopeKind::link && state.exists(context.self)) {
    for_each_link_member(state, context.self.index, state.catalog->get_type(scope.object),
                         visit_index);
  } else if (scope.kind == ScopeKind::owned) {
    state.players[context.player].entities.for_each(visit_index);
  } else if (state::is_player_scope(scope.kind)) {
    for_each_player(state, [&](std::uint8_t player) {
      if (!is_in_team_scope(state, scope.kind, context.player, player)) return;
      state.players[player].entities.for_each(visit_index);
    });
  }
}

// Runs the actions of one effect on `context.target`.
class ActionRunner {
 public:
  ActionRunner(State& state, const EffectRules& effect, const FormulaContext& context, int depth)
      : state_{state},
        effect_{effect},
        context_{context},
        recipient_{context.target},
        depth_{depth} {}

  void operator()(const action::ChangePool& action) const {
    apply_command(ChangePool{recipient_, action.pool, evaluate_number(action.amount)});
  }

  void operator()(const action::ChangeResource& action) const {
    apply_command(ChangeResource{PlayerId{state_.hot[recipient_.index].owner}, action.resource,
                                 evaluate_number(action.amount)});
  }

  void operator()(const action::GrantBonus& action) const {
    if (!action.seconds) return apply_command(Grant{recipient_, action.bonus});
    const std::int64_t duration_ms =
        rules::to_milliseconds(evaluate_number(*action.seconds).millionths);
    start_timer(state_, recipient_, effect_.type, action.bonus,
                std::max<std::int64_t>(1, duration_ms));
  }

  void operator()(const action::RevokeBonus& action) const {
    revoke_all(state_, recipient_, action.bonus);
  }

  void operator()(const action::ChangeDurability& action) const {
    apply_command(ChangeDurability{recipient_, -evaluate_count(action.amount)});
  }

  void operator()(const action::GiveItems& action) const {
    for (const auto& [item, expression] : action.items) {
      const std::int64_t count = std::min(evaluate_count(expression), state::max_stack_count);
      if (count <= 0 || !has_work_budget()) continue;
      const Result given =
          action.on_ground ? Result{} : execute(state_, Give{recipient_, item, count}, Mode::apply);
      if (given.moved < count) create_on_ground(item, count - given.moved);
    }
  }

  void operator()(const action::TakeItems& action) const {
    for (const auto& [type, expression] : action.items) {
      RemovalPlan plan;
      plan_removal_by_type(state_, {state_, recipient_.index}, type, false,
                           evaluate_count(expression), plan);
      destroy_planned_items(state_, recipient_, plan, Cause::take);
    }
  }

  void operator()(const action::DropItems& action) const {
    spill_items(state_, recipient_, action.item);
  }

  void operator()(const action::ApplyExchange& action) const {
    const HolderView<> holder{state_, recipient_.index};
    const Graph& graph = state_.get_rules(recipient_.index).graph();
    boost::container::small_vector<TypeId, 64> offers;
    for (const rules::ExchangeRules& offer : holder.type->exchanges) {
      const TypeId type = holder.type->abilities[offer.ability];
      if (rules::test_bit(holder.abilities, offer.ability) &&
          graph.is_a(state_.get_info(type).object, action.exchange)) {
        offers.push_back(type);
      }
    }
    for (const TypeId offer : offers) {
      if (!has_work_budget()) return;
      static_cast<void>(run_exchange(state_, {recipient_, recipient_, offer}, Mode::apply, false));
    }
  }

  void operator()(const action::TransformEntity& action) const {
    apply_command(Transform{recipient_, action.into});
  }

  void operator()(const action::DestroyEntity& /*action*/) const {
    apply_command(Destroy{recipient_});
  }

  void operator()(const action::EffectList& action) const {
    run_effects(state_, action.effects, context_, depth_ + 1);
  }

  void operator()(const action::RandomEffect& action) const {
    // The sum of the most weights that a map can hold stays within 64 bits.
    constexpr std::int64_t max_weight = std::int64_t{1} << 47;
    boost::container::small_vector<std::uint64_t, 32> running_sums;
    std::uint64_t sum = 0;
    for (const auto& [choice, weight] : action.weights) {
      sum += std::clamp<std::int64_t>(evaluate_number(weight).millionths, 0, max_weight);
      running_sums.push_back(sum);
    }
    if (sum == 0 || state_.is_preview) return;
    const auto chosen = std::ranges::upper_bound(running_sums, state_.random.draw_below(sum));
    run_effects(state_, {&action.weights[chosen - running_sums.begin()].first, 1}, context_,
                depth_ + 1);
  }

  void operator()(const action::EmitEvent& /*action*/) const {
    state_.add_event({.kind = EventKind::effect,
                      .type = effect_.type,
                      .entity = state_.exists(context_.self) ? context_.self : Entity{},
                      .target_entity = recipient_});
  }

 private:
  [[nodiscard]] Number evaluate_number(const Expression& expression) const {
    return Number::from_millionths(evaluate_expression(state_, expression, context_));
  }
  // Rounds toward zero.
  [[nodiscard]] std::int64_t evaluate_count(const Expression& expression) const {
    return evaluate_number(expression).millionths / Number::scale;
  }
  void apply_command(const auto& command) const {
    static_cast<void>(execute(state_, command, Mode::apply));
  }
  // For an action with many parts, each of which can raise many events.
  [[nodiscard]] bool has_work_budget() const {
    const auto event_count = static_cast<std::int64_t>(state_.events.get_pending().size() -
                                                       state_.cascade.scanned_event_count);
    return event_count < state_.cascade.work_budget ||
           try_consume_work(state_, event_count + 1, effect_.type, context_.self);
  }

  void create_on_ground(TypeId item, std::int64_t count) const {
    const Rules& neutral_rules = *state_.players[0].rules;
    const CompiledType& type = neutral_rules.get_compiled_type(item);
    state::SpawnCost cost;
    cost.add(neutral_rules, type, type.unique ? count : 1);
    if (!is_within_limits(state_, cost)) return report_dropped(state_, effect_.type, context_.self);

    const std::size_t first_event = state_.events.get_pending().size();
    run_transaction(state_, [&] {
      if (!type.unique) return spill_stack(state_, {}, item, {0, count}, Cause::give);
      for (std::int64_t i = 0; i < count; ++i) spawn_entity(state_, type, 0, 1, Cause::give);
    });
    // The game needs to know where to put the new piles.
    const std::size_t end_event = state_.events.get_pending().size();
    for (std::size_t i = first_event; i < end_event; ++i) {
      const Event event = state_.events.get_pending()[i];
      if (event.kind != EventKind::entity_created || event.cause != Cause::give) continue;
      state_.add_event({.kind = EventKind::loot_dropped,
                        .type = item,
                        .entity = recipient_,
                        .item = event.entity});
    }
  }

  State& state_;
  const EffectRules& effect_;
  const FormulaContext& context_;
  Entity recipient_;
  int depth_;
};

bool would_change_state(State& state, const rules::Action& action, const FormulaContext& context) {
  const EntityIndex recipient = context.target.index;
  if (const auto* change = std::get_if<action::ChangePool>(&action)) {
    const auto level = get_pool_level(state, recipient, change->pool);
    return level && level->clamp_change(evaluate_expression(state, change->amount, context)) != 0;
  }
  const auto* change = std::get_if<action::ChangeResource>(&action);
  return change == nullptr ||
         would_change_resource(state, state.hot[recipient].owner, change->resource,
                               evaluate_expression(state, change->amount, context));
}

// Returns false if the work budget is exhausted.
bool run_effect(State& state, const EffectRules& effect, FormulaContext context, Entity recipient,
                int depth) {
  if (!state.exists(recipient)) return true;
  if (!try_consume_work(state, 1, effect.type, context.self)) return false;
  context.target = recipient;
  if (evaluate_expression(state, effect.when, context) == 0) return true;
  for (const rules::Action& action : effect.actions) {
    if (!state.exists(recipient)) break;
    std::visit(ActionRunner{state, effect, context, depth}, action);
  }
  collect_signals(state);
  return true;
}

}  // namespace

void run_effects(State& state, std::span<const rules::EffectIndex> effects,
                 const FormulaContext& context, int depth) {
  std::vector<Entity>& recipients = state.cascade.recipients;
  const std::size_t first = recipients.size();
  for (const rules::EffectIndex index : effects) {
    const EffectRules& effect = state.players[context.player].rules->get_effect(index);
    // Excessive nesting exhausts the budget.
    const std::int64_t work =
        depth > limits::max_effect_depth ? std::max<std::int64_t>(0, state.cascade.work_budget) : 0;
    if (!try_consume_work(state, work + 1, effect.type, context.self)) return;

    for_each_recipient(state, effect.scope, context,
                       [&](Entity recipient) { recipients.push_back(recipient); });
    const std::span added = std::span{recipients}.subspan(first);
    if (!std::ranges::is_sorted(added)) std::ranges::sort(added);
    // A nested effect may reallocate `recipients`.
    std::size_t next = first;
    while (next < recipients.size() &&
           run_effect(state, effect, context, recipients[next], depth)) {
      ++next;
    }
    const bool is_complete = next == recipients.size();
    recipients.resize(first);
    if (!is_complete) return;
  }
}

bool would_have_effect(State& state, std::span<const rules::EffectIndex> effects,
                       const FormulaContext& context) {
  const auto only_changes_amounts = [](const rules::Action& action) {
    return std::holds_alternative<action::ChangePool>(action) ||
           std::holds_alternative<action::ChangeResource>(action);
  };
  return std::ranges::any_of(effects, [&](rules::EffectIndex index) {
    const EffectRules& effect = state.players[context.player].rules->get_effect(index);
    FormulaContext effect_context = context;
    bool has_recipient = false;
    bool has_effect = false;
    for_each_recipient(state, effect.scope, context, [&](Entity recipient) {
      if (has_effect || !state.exists(recipient)) return;
      has_recipient = true;
      effect_context.target = recipient;
      has_effect = evaluate_expression(state, effect.when, effect_context) != 0 &&
                   std::ranges::any_of(effect.actions, [&](const rules::Action& action) {
                     return would_change_state(state, action, effect_context);
                   });
    });
    if (has_recipient) return has_effect;
    return !effect.when.is_constant(0) &&
           !std::ranges::all_of(effect.actions, only_changes_amounts);
  });
}

}  // namespace reliquary::commands
