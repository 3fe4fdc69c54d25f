#include <array>
#include <format>
#include <map>
#include <optional>
#include <reliquary/formula.hpp>
#include <set>

#include "analysis/entry_search.hpp"
#include "analysis/holder_search.hpp"
#include "analysis/lints.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

namespace member = builtin::member;

class RankCheck {
 public:
  explicit RankCheck(const LintContext& context)
      : context_{context},
        graph_{context.graph()},
        budget_{graph_},
        entries_{context},
        holders_{context} {}

  // Returns one of `winners` that makes `bonus` ineffective on some entity, or an invalid id.
  ObjectId find_winner(std::span<const ObjectId> winners, ObjectId bonus) {
    for (const ObjectId winner : winners) {
      if (budget_.is_exhausted()) break;
      const bool is_harmful = !dominates(winner, bonus) && may_share_recipient(winner, bonus);
      if (budget_.is_exhausted() || entries_.is_exhausted() || holders_.is_exhausted()) break;
      if (is_harmful) return winner;
    }
    return {};
  }

 private:
  // The entity types that a bonus may land on; `nullopt` if it may land on any.
  using Recipients = std::optional<std::set<ObjectId>>;

  // Returns whether `winner` has the same effect as `loser`, or more of it.
  bool dominates(ObjectId winner, ObjectId loser) {
    const std::vector<MemberId> members = graph_.members(loser);
    budget_.consume(members.size());
    return std::ranges::all_of(members, [&](MemberId id) {
      const ObjectId owner = graph_.field(id).owner;
      if (owner == builtin::entity || owner == builtin::bonus) return true;
      const Value kept = graph_.value(winner, id);
      const Value lost = graph_.value(loser, id);
      if (kept == lost) return true;
      const bool is_magnitude = id == member::stat_bonus_add || id == member::stat_bonus_percent ||
                                id == member::stat_bonus_multiply ||
                                id == member::resource_bonus_per_second;
      if (!is_magnitude || kept.kind() != Value::Kind::number || lost.kind() != Value::Kind::number)
        return false;
      const Number neutral = Number::from_integer(id == member::stat_bonus_multiply ? 1 : 0);
      return (neutral <= lost.as_number() && lost.as_number() <= kept.as_number()) ||
             (neutral >= lost.as_number() && lost.as_number() >= kept.as_number());
    });
  }

  bool may_share_recipient(ObjectId first, ObjectId second) {
    const Recipients& left = get_recipients(first);
    const Recipients& right = get_recipients(second);
    return !left || !right || std::ranges::any_of(*left, [&](ObjectId entity) {
      return budget_.is_exhausted_by_step() || right->contains(entity);
    });
  }

  const Recipients& get_recipients(ObjectId bonus) {
    auto [known, is_new] = recipients_.try_emplace(bonus);
    if (is_new) known->second = find_recipients(bonus);
    return known->second;
  }

  Recipients find_recipients(ObjectId bonus) {
    std::set<ObjectId> entities;
    const auto add_entity = [&](ObjectId entity) {
      entities.insert(entity);
      return budget_.is_exhausted_by_step();
    };
    context_.any_referenced(bonus, member::bonus_player_wide,
                            [&](ObjectId type) { return context_.any_instance(type, add_entity); });
    if (!entities.empty()) return entities;

    const auto add_holders = [&](ObjectId inventory) {
      return holders_.search_holders(inventory, add_entity) == HolderMatch::possible_match;
    };
    const auto add_entry = [&](ObjectId entry) {
      return context_.any_referrer(entry, member::inventory_allowed_items, add_holders);
    };
    const auto add_equipment = [&](ObjectId item) {
      return entries_.any_equipping(
          item, [&](ObjectId, ObjectId inventory) { return add_holders(inventory); });
    };
    const bool is_unbound = !graph_.is_a(get_bonus_scope(graph_, bonus), builtin::self) ||
                            context_.is_referenced_in(bonus, member::grant_bonus) ||
                            context_.is_used_by_game(bonus) ||
                            context_.any_referrer(bonus, member::game_entity_boni, add_entity) ||
                            context_.any_referrer(bonus, member::entry_boni, add_entry) ||
                            context_.any_referrer(bonus, member::item_equip_boni, add_equipment);
    // The game presumably grants a bonus without a source.
    if (is_unbound || entities.empty()) return {};
    return entities;
  }

  const LintContext& context_;
  const Graph& graph_;
  Budget budget_;
  EntrySearch entries_;
  HolderSearch holders_;
  std::map<ObjectId, Recipients> recipients_;
};

Diagnostic make_rank_warning(const LintContext& context, ObjectId winner, ObjectId loser) {
  const Graph& graph = context.graph();
  const bool is_at_loser = context.is_subject(loser);
  const Span location = graph.span(is_at_loser ? loser : winner);
  const ObjectId other = is_at_loser ? winner : loser;
  const std::string winner_name = quote_name(graph, winner, location);
  const std::string loser_name = quote_name(graph, loser, location);
  Diagnostic found = make_warning(
      graph, "equal-rank", location,
      std::format("{} and {} both have rank {} in the group {}, so {} wins by its name",
                  winner_name, loser_name, graph.value(loser, member::bonus_rank).as_int(),
                  quote_name(graph, graph.value(loser, member::bonus_group).as_object(), location),
                  winner_name),
      "give the bonus that should win a higher `rank`");
  found.notes.push_back({std::format("{} is declared here", is_at_loser ? winner_name : loser_name),
                         graph.locate(graph.span(other))});
  return found;
}

}  // namespace

void check_equal_rank(const LintContext& context, Diagnostics& diagnostics) {
  const Graph& graph = context.graph();
  std::map<std::pair<ObjectId, std::int64_t>, std::vector<ObjectId>> by_group_and_rank;
  for (const ObjectId bonus : context.get_descendants(builtin::bonus)) {
    const ObjectId group = graph.value(bonus, member::bonus_group).as_object();
    // Conditions may exclude each other.
    if (!group || graph.is_abstract(bonus) ||
        !is_always_true(graph.value(bonus, member::bonus_when)) ||
        context.may_change_any(bonus, {member::bonus_group, member::bonus_rank})) {
      continue;
    }
    const bool is_base =
        !context.get_descendants(bonus).empty() &&
        std::ranges::none_of(std::array{member::game_entity_boni, member::entry_boni,
                                        member::item_equip_boni, member::grant_bonus},
                             [&](MemberId list) { return context.is_referenced_in(bonus, list); });
    if (!is_base)
      by_group_and_rank[{group, graph.value(bonus, member::bonus_rank).as_int()}].push_back(bonus);
  }
  if (by_group_and_rank.empty()) return;

  RankCheck check{context};
  for (auto& [key, boni] : by_group_and_rank) {
    std::ranges::sort(boni, {}, [&](ObjectId bonus) { return graph.name(bonus); });
    for (std::size_t index = 1; index < boni.size(); ++index) {
      if (const ObjectId winner = check.find_winner(std::span{boni}.first(index), boni[index]))
        diagnostics.push_back(make_rank_warning(context, winner, boni[index]));
    }
  }
}

}  // namespace reliquary::analysis
