#include "analysis/cycle_report.hpp"

#include <cmath>
#include <format>
#include <list>
#include <ranges>
#include <set>
#include <string>

#include "analysis/simplex.hpp"
#include "analysis/source_ranges.hpp"

namespace reliquary::analysis {
namespace {

constexpr std::size_t max_listed_count = 12;

void scale_to_whole_counts(std::vector<CycleStep>& cycle) {
  constexpr int max_factor = 1000;
  constexpr double tolerance = 1e-9;
  const double smallest = std::ranges::min(cycle, {}, &CycleStep::count).count;
  for (CycleStep& step : cycle) step.count /= smallest;
  for (int factor = 1; factor <= max_factor; ++factor) {
    const auto is_whole = [&](const CycleStep& step) {
      const double count = step.count * factor;
      return std::abs(count - std::round(count)) <= tolerance * count;
    };
    if (!std::ranges::all_of(cycle, is_whole)) continue;
    for (CycleStep& step : cycle) step.count = std::round(step.count * factor);
    return;
  }
}

std::string format_amount(double amount) {
  std::string text = std::format("{:.6f}", std::abs(amount));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "0" ? "less than 0.000001" : text;
}

// Formats the goods whose amount has the sign of `factor`, multiplied by it.
std::string format_goods(const Graph& graph, const Goods& goods, double factor, Span location) {
  std::string text;
  std::size_t count = 0;
  for (const auto& [good, amount] : goods) {
    if (amount * factor <= 0) continue;
    if (++count > max_listed_count) return text + " and more";
    text += std::format("{}{} {}", text.empty() ? "" : " and ", format_amount(amount * factor),
                        quote_name(graph, good, location));
  }
  return text.empty() ? "nothing" : text;
}

// Returns the last requested one of the Techs, else of the abilities, else of the patches on them.
Span locate_cycle(const LintContext& context, std::span<const CycleStep> cycle,
                  std::span<const ObjectId> techs) {
  const Graph& graph = context.graph();
  for (const ObjectId tech : std::views::reverse(techs)) {
    if (context.is_subject(tech)) return graph.span(tech);
  }
  std::set<ObjectId> involved;
  Span location;
  for (const CycleStep& step : std::views::reverse(cycle)) {
    const ObjectId ability = step.conversion->ability;
    if (!ability) continue;
    if (context.is_subject(ability)) return graph.span(ability);
    if (!location.file) location = graph.span(ability);
    involved.insert_range(graph.linearization(ability));
    for (const auto& [good, amount] : step.conversion->goods) {
      if (context.is_subject(good)) location = graph.span(good);
      involved.insert_range(graph.linearization(good));
    }
  }
  for (const PatchedMember& patched : context.get_patched_members()) {
    if (!involved.contains(patched.target) ||
        graph.field(patched.member).owner == builtin::entity) {
      continue;
    }
    for (const EvaluationStep& step : patched.trace.steps) {
      if (step.patch && context.is_requested(step.span)) return step.span;
    }
  }
  return location;
}

}  // namespace

std::vector<CycleStep> arrange_cycle(const Graph& graph, std::vector<CycleStep> cycle) {
  scale_to_whole_counts(cycle);
  constexpr std::size_t max_sorted_count = 256;
  if (cycle.size() > max_sorted_count) return cycle;

  // The player starts with the first Resource that the cycle spends.
  std::set<ObjectId> spent_resources;
  for (const CycleStep& step : cycle) {
    for (const auto& [good, amount] : step.conversion->goods) {
      if (amount < 0 && graph.is_a(good, builtin::resource)) spent_resources.insert(good);
    }
  }
  std::set<ObjectId> available;
  if (!spent_resources.empty()) available.insert(*spent_resources.begin());

  std::list<CycleStep> remaining(cycle.begin(), cycle.end());
  cycle.clear();
  while (!remaining.empty()) {
    auto next = std::ranges::find_if(remaining, [&](const CycleStep& step) {
      return std::ranges::all_of(step.conversion->goods, [&](const auto& good) {
        return good.second > 0 || available.contains(good.first);
      });
    });
    if (next == remaining.end()) next = remaining.begin();
    available.insert_range(std::views::keys(next->conversion->goods));
    cycle.push_back(*next);
    remaining.erase(next);
  }
  return cycle;
}

Diagnostic make_cycle_warning(const LintContext& context, std::span<const CycleStep> cycle,
                              std::span<const ObjectId> techs) {
  const Graph& graph = context.graph();
  const Span location = locate_cycle(context, cycle, techs);
  Goods gain;
  bool is_average = false;
  std::string chain;
  std::vector<Note> notes;
  std::size_t step_count = 0;
  for (const auto& [conversion, count] : cycle) {
    for (const auto& [good, amount] : conversion->goods)
      accumulate_amount(gain[good], count * amount);
    is_average |= conversion->is_average;
    if (!conversion->ability || ++step_count > max_listed_count) continue;
    const std::string name = quote_name(graph, conversion->ability, location);
    chain += (chain.empty() ? "" : ", then ") + name;
    notes.push_back({std::format("{} x {} turns {} into {}", format_amount(count), name,
                                 format_goods(graph, conversion->goods, -count, location),
                                 format_goods(graph, conversion->goods, count, location)),
                     graph.locate(graph.span(conversion->ability))});
  }
  if (step_count > max_listed_count)
    chain += std::format(", then {} more", step_count - max_listed_count);

  std::string research;
  for (const ObjectId tech : techs | std::views::take(max_listed_count))
    research += (research.empty() ? "after " : " and ") + quote_name(graph, tech, location);
  if (!research.empty()) research += techs.size() > max_listed_count ? " and more, " : ", ";

  Diagnostic found = make_warning(
      graph, "exchange-loop", location,
      std::format("{}{} makes {} from nothing{}", research, chain,
                  format_goods(graph, gain, 1, location), is_average ? " on average" : ""),
      "a player can repeat this without end; change a price, or add a `limit` or a `cooldown`");
  found.notes = std::move(notes);
  return found;
}

}  // namespace reliquary::analysis
