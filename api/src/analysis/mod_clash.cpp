#include <format>
#include <map>

#include "analysis/lint_context.hpp"
#include "analysis/lints.hpp"
#include "analysis/mod_order.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

// The effect of a step on one part of a member: a whole scalar, or one key.
struct Claim {
  SortKey part;
  Value subject;           // the key or item, for the message
  bool overrides = false;  // the result is `outcome` whatever the previous value
  Value outcome;
};

bool is_assigning(const EvaluationStep& step) {
  return step.op == Operator::assign || step.op == Operator::set;
}

std::vector<Claim> get_claims(const Graph& graph, MemberId member, Value before,
                              const EvaluationStep& step) {
  if (graph.field(member).type.shape == MemberType::Shape::scalar) {
    return {{{}, {}, is_assigning(step), is_assigning(step) ? step.operand : step.result}};
  }
  std::vector<Claim> claims;
  for (const Value& key :
       find_missing_keys(step.op == Operator::remove ? step.operand : before, step.result)) {
    claims.push_back({make_sort_key(key), key, true, {}});
  }
  if (is_removal(step)) return claims;

  const bool overrides = is_assigning(step) || step.op == Operator::with;
  const SortedKeys results{overrides || step.operand.as_map().empty() ? step.operand : step.result};
  for (const MapEntry& entry : step.operand.as_map()) {
    claims.push_back({make_sort_key(entry.key), entry.key, overrides, results[entry.key]});
  }
  for (const Value& element : step.operand.as_set()) {
    claims.push_back({make_sort_key(element), element, true, element});
    if (member != builtin::member::inventory_allowed_items) continue;
    // Of two entries for one item, the later replaces the earlier.
    const Value item = graph.value(element.as_object(), builtin::member::entry_item);
    claims.push_back({{item.as_object().index, "entry"}, item, true, element});
  }
  return claims;
}

struct Clash {
  const EvaluationStep* loser;
  const EvaluationStep* winner;
  Value subject;
};

class ClashCheck {
 public:
  explicit ClashCheck(const LintContext& context) : graph_{context.graph()}, order_{graph_} {}

  std::vector<Clash> find(const PatchedMember& patched_member) {
    std::map<SortKey, Part> parts;
    Value before;
    for (const EvaluationStep& step : patched_member.trace.steps) {
      if (is_by_patch_on(graph_, step, patched_member.target)) {
        for (const Claim& claim : get_claims(graph_, patched_member.member, before, step)) {
          apply_claim(claim, step, parts[claim.part]);
        }
      }
      before = step.result;
    }
    std::map<std::pair<const EvaluationStep*, const EvaluationStep*>, Clash> by_steps;
    for (const auto& [sort_key, part] : parts) {
      for (const Clash& clash : part.clashes)
        by_steps.try_emplace({clash.winner, clash.loser}, clash);
    }
    std::vector<Clash> clashes;
    clashes.reserve(by_steps.size());
    for (const auto& [steps, clash] : by_steps) clashes.push_back(clash);
    return clashes;
  }

 private:
  struct Part {
    Value outcome;
    std::vector<const EvaluationStep*> contributing_steps;  // the steps that produced `outcome`
    std::vector<Clash> clashes;
  };

  bool follows(const EvaluationStep& later, const EvaluationStep* earlier) {
    return order_.depends_on(get_declaring_mod(graph_, later), get_declaring_mod(graph_, *earlier));
  }

  void apply_claim(const Claim& claim, const EvaluationStep& step, Part& part) {
    if (claim.overrides) {
      // A later override by a mod that depends on both resolves the clash.
      std::erase_if(part.clashes, [&](const Clash& clash) {
        return get_declaring_mod(graph_, step) != get_declaring_mod(graph_, *clash.winner) &&
               follows(step, clash.loser) && follows(step, clash.winner);
      });
    }
    if (claim.overrides && !(claim.outcome == part.outcome)) {
      for (const EvaluationStep* earlier : part.contributing_steps) {
        if (!follows(step, earlier)) part.clashes.push_back({earlier, &step, claim.subject});
      }
      part.contributing_steps.clear();
    }
    part.outcome = claim.outcome;
    part.contributing_steps.push_back(&step);
  }

  const Graph& graph_;
  ModOrder order_;
};

// Returns whether patches of more than one mod change the member.
bool is_contested(const Graph& graph, const PatchedMember& patched_member) {
  const ModId last = get_declaring_mod(graph, patched_member.trace.steps.back());
  return std::ranges::any_of(patched_member.trace.steps, [&](const EvaluationStep& step) {
    return step.patch && get_declaring_mod(graph, step) != last;
  });
}

Diagnostic make_diagnostic(const LintContext& context, const PatchedMember& patched_member,
                           const Clash& clash) {
  const Graph& graph = context.graph();
  const std::string& winner = graph.mods()[get_declaring_mod(graph, *clash.winner).index].name;
  const std::string& loser = graph.mods()[get_declaring_mod(graph, *clash.loser).index].name;
  const bool at_winner = context.is_requested(clash.winner->span);
  const EvaluationStep& here = at_winner ? *clash.winner : *clash.loser;
  const EvaluationStep& there = at_winner ? *clash.loser : *clash.winner;

  const std::string subject =
      clash.subject.has_value() ? std::format("`{}` in ", graph.to_text(clash.subject)) : "";
  Diagnostic found = make_warning(
      graph, "mod-clash", here.span,
      std::format("the mods `{}` and `{}` disagree on {}`{}` of `{}`, and `{}` wins", loser, winner,
                  subject, graph.member_name(patched_member.target, patched_member.member),
                  graph.name(patched_member.target), winner),
      at_winner ? std::format("this undoes the patch of `{}`", loser)
                : std::format("the patch of `{}` undoes this", winner));
  found.notes.push_back(
      {std::format("the other patch is `{}`", graph.name(there.patch)), graph.locate(there.span)});
  found.notes.push_back(
      {std::format("neither manifest orders the two; if this is intended, put "
                   "`after: [{}]` in the mod.yaml of `{}`",
                   loser, winner)});
  return found;
}

}  // namespace

void check_mod_clash(const LintContext& context, Diagnostics& diagnostics) {
  ClashCheck clashes{context};
  for (const PatchedMember& patched_member : context.get_patched_members()) {
    if (!is_contested(context.graph(), patched_member)) continue;
    for (const Clash& clash : clashes.find(patched_member))
      diagnostics.push_back(make_diagnostic(context, patched_member, clash));
  }
}

}  // namespace reliquary::analysis
