#include <algorithm>
#include <format>
#include <map>
#include <reliquary/formula.hpp>
#include <set>
#include <vector>

#include "compiler/evaluate/cycles.hpp"
#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "graph/limits.hpp"
#include "graph/text.hpp"

namespace reliquary::evaluate {
namespace {

namespace member = builtin::member;

constexpr MemberId stat_formulas[] = {member::stat_bonus_add, member::stat_bonus_percent,
                                      member::stat_bonus_multiply, member::stat_bonus_at_least,
                                      member::stat_bonus_at_most};

std::span<const FormulaTerm> get_terms(const GraphData& graph, ObjectId bonus,
                                       MemberId formula_member) {
  const Formula* formula = graph.value(bonus, formula_member).as_formula();
  return formula ? formula->terms() : std::span<const FormulaTerm>{};
}

// The graph of what the runtime evaluates recursively. A vertex is a quantity of one entity, and an
// edge can lead to the same entity, to its carrier or to its contents.
class DependencyChecker {
 public:
  explicit DependencyChecker(GraphBuilder& builder) : builder_{builder}, data_{builder.data()} {}

  void check() {
    std::vector<ObjectId> boni;
    for (ObjectId id{0}; id.index < builder_.catalog().objects.size(); ++id.index) {
      if (data_.is_a(id, builtin::bonus) && !data_[id].abstract) boni.push_back(id);
    }
    if (!std::ranges::all_of(boni, [&](ObjectId bonus) { return add_bonus(bonus); })) return;
    for (const ObjectId bonus : boni) add_counted_types(bonus);
    if (edges_.empty()) return;
    outgoing_.resize(vertices_.size());
    for (std::size_t index = 0; index < edges_.size(); ++index)
      outgoing_[edges_[index].from].push_back(index);

    const std::vector<std::size_t> local = compute_components(true);
    const std::vector<std::size_t> global = compute_components(false);
    if (check_cycles(local, global)) check_depth(local, global);
  }

 private:
  enum class Quantity : std::uint8_t {
    stat,       // the value of a Stat
    condition,  // the `when` of a Bonus
    group,      // which Bonus of a group counts
    stacks      // the stacks of all boni of a type
  };
  enum Direction : std::uint8_t { same_entity = 0, to_carrier = 1, to_contents = 2, both = 3 };

  struct Dependency {
    std::size_t from = 0;
    std::size_t to = 0;
    ObjectId bonus;
    MemberId member;                    // the member of `bonus` that causes it
    const FormulaTerm* term = nullptr;  // null unless a formula causes it
    unsigned direction = same_entity;
  };

  std::size_t get_vertex(Quantity quantity, ObjectId object) {
    return vertices_.try_emplace({quantity, object}, vertices_.size()).first->second;
  }

  bool add_terms(std::size_t from, ObjectId bonus, MemberId formula_member) {
    const std::span<const FormulaTerm> terms = get_terms(data_, bonus, formula_member);
    if (!builder_.try_consume_budget(terms.size() * 8, bonus)) return false;
    for (const FormulaTerm& term : terms) {
      using enum FormulaTerm::Kind;
      if (term.kind != stat && term.kind != amount && term.kind != total && term.kind != stacks)
        continue;
      const unsigned direction =
          (term.subject == FormulaTerm::Subject::carrier ? to_carrier : same_entity) |
          (term.kind == total ? to_contents : same_entity);
      edges_.push_back(
          {from, get_vertex(term.kind == stacks ? Quantity::stacks : Quantity::stat, term.object),
           bonus, formula_member, &term, direction});
    }
    return true;
  }

  // Adds the edge to the conditions that decide whether `bonus` counts.
  void add_activation(std::size_t from, ObjectId bonus, MemberId cause) {
    if (const ObjectId group = data_.value(bonus, member::bonus_group).as_object()) {
      edges_.push_back({from, get_vertex(Quantity::group, group), bonus, member::bonus_group});
    } else if (data_.value(bonus, member::bonus_when).as_formula()) {
      edges_.push_back({from, get_vertex(Quantity::condition, bonus), bonus, cause});
    }
  }

  // Returns false if the budget is exhausted.
  bool add_bonus(ObjectId bonus) {
    if (data_.value(bonus, member::bonus_when).as_formula()) {
      const std::size_t condition = get_vertex(Quantity::condition, bonus);
      if (!add_terms(condition, bonus, member::bonus_when)) return false;
      if (const ObjectId group = data_.value(bonus, member::bonus_group).as_object()) {
        edges_.push_back(
            {get_vertex(Quantity::group, group), condition, bonus, member::bonus_group});
      }
    }
    const ObjectId stat = data_.value(bonus, member::stat_bonus_stat).as_object();
    if (!stat) return true;
    const std::size_t from = get_vertex(Quantity::stat, stat);
    add_activation(from, bonus, member::stat_bonus_stat);
    return std::ranges::all_of(stat_formulas,
                               [&](MemberId formula) { return add_terms(from, bonus, formula); });
  }

  void add_counted_types(ObjectId bonus) {
    for (const ObjectId type : data_[bonus].linearization) {
      const auto counted = vertices_.find({Quantity::stacks, type});
      if (counted != vertices_.end() && builder_.try_consume_budget(8, bonus))
        add_activation(counted->second, bonus, member::bonus_when);
    }
  }

  [[nodiscard]] std::vector<std::size_t> compute_components(bool is_local) const {
    std::vector<IndexEdge> pairs;
    for (const Dependency& edge : edges_) {
      if (!is_local || edge.direction == same_entity) pairs.emplace_back(edge.from, edge.to);
    }
    return find_components(vertices_.size(), pairs);
  }

  // A cycle never ends if it stays on one entity, or if it can both ascend and descend the tree of
  // containers. Returns true if there is no such cycle.
  bool check_cycles(const std::vector<std::size_t>& local, const std::vector<std::size_t>& global) {
    std::set<std::size_t> reported;  // global components
    for (const Dependency& edge : edges_) {
      if (!edge.term || edge.direction != same_entity || local[edge.from] != local[edge.to] ||
          !reported.insert(global[edge.from]).second) {
        continue;
      }
      std::vector<const Dependency*> cycle{&edge};
      append_path(cycle, edge.from, local, true);
      report_cycle(cycle, "read `base(…)` in place of a stat, or remove one of these dependencies");
    }
    std::map<std::size_t, std::pair<const Dependency*, const Dependency*>> crossings;
    for (const Dependency& edge : edges_) {
      if (edge.direction == same_entity || global[edge.from] != global[edge.to]) continue;
      auto& [upward, downward] = crossings[global[edge.from]];
      if ((edge.direction & to_carrier) != 0) upward = &edge;
      if ((edge.direction & to_contents) != 0) downward = &edge;
      if (!upward || !downward || !reported.insert(global[edge.from]).second) continue;
      std::vector<const Dependency*> cycle{&edge};
      if (edge.direction != both) {
        const Dependency* other = upward == &edge ? downward : upward;
        append_path(cycle, other->from, global, false);
        cycle.push_back(other);
      }
      append_path(cycle, edge.from, global, false);
      report_cycle(cycle,
                   "a cycle may pass through `carrier.` or through `total`, but not through both");
    }
    return reported.empty();
  }

  // Extends `path` by a shortest path to `goal`, which is in the same component as its end.
  void append_path(std::vector<const Dependency*>& path, std::size_t goal,
                   const std::vector<std::size_t>& components, bool is_local) const {
    const std::size_t start = path.back()->to;
    std::map<std::size_t, const Dependency*> reached_by{{start, nullptr}};
    std::vector<std::size_t> queue{start};
    for (std::size_t next = 0; !reached_by.contains(goal); ++next) {
      for (const std::size_t index : outgoing_[queue.at(next)]) {
        const Dependency& edge = edges_[index];
        if (components[edge.to] != components[goal] || (is_local && edge.direction != same_entity))
          continue;
        if (reached_by.try_emplace(edge.to, &edge).second) queue.push_back(edge.to);
      }
    }
    const auto old_size = std::ssize(path);
    for (std::size_t vertex = goal; vertex != start; vertex = path.back()->from)
      path.push_back(reached_by[vertex]);
    std::reverse(path.begin() + old_size, path.end());
  }

  [[nodiscard]] std::string describe_dependency(const Dependency& edge) const {
    const std::string bonus = builder_.name(edge.bonus);
    if (edge.member == member::bonus_group) {
      return std::format("{} competes in the group {}", bonus,
                         builder_.name(data_.value(edge.bonus, edge.member).as_object()));
    }
    std::string changes =
        edge.member == member::bonus_when
            ? ""
            : std::format(
                  "{} changes {}", bonus,
                  builder_.name(data_.value(edge.bonus, member::stat_bonus_stat).as_object()));
    if (!edge.term) return changes;
    const std::string term = quote_code(format_term(builder_.graph(), *edge.term));
    return changes.empty() ? std::format("the `when` of {} reads {}", bonus, term)
                           : std::format("{} and reads {}", changes, term);
  }

  // Locates an error at the first edge, or else in a patch that contributes to `path`.
  ErrorLocator make_locator(std::span<const Dependency* const> path) {
    ErrorLocator locator{builder_, path[0]->bonus};
    locator.members({path[0]->member});
    for (const Dependency* edge : path) {
      locator.add_patches_on(edge->bonus, {edge->member, member::stat_bonus_stat})
          .add_parent_patches(edge->bonus);
    }
    return locator;
  }

  void report_cycle(std::span<const Dependency* const> cycle, std::string advice) {
    constexpr std::size_t max_shown = 8;
    std::string text;
    std::size_t step_count = 0;
    for (const Dependency* edge : cycle) {
      const std::string step = describe_dependency(*edge);
      if (step.empty()) continue;
      text += (text.empty() ? "" : "; ") + (++step_count > max_shown ? "and so on" : step);
      if (step_count > max_shown) break;
    }
    const DiagnosticBuilder diagnostic =
        make_locator(cycle)
            .report("formula-cycle", "stats and boni depend on each other in a cycle: " + text)
            .label(std::move(advice));
    std::set<ObjectId> shown{cycle[0]->bonus};
    for (const Dependency* edge : cycle) {
      if (shown.size() == max_shown || !shown.insert(edge->bonus).second) continue;
      diagnostic.note(std::format("{} is in the cycle", builder_.name(edge->bonus)),
                      builder_.graph().span(edge->bonus));
    }
  }

  // The depth of a vertex is the number of formulas in the longest chain from it. A permitted cycle
  // counts once, with its longest chain on one entity.
  void check_depth(const std::vector<std::size_t>& local, const std::vector<std::size_t>& global) {
    // No local cycle is left, so `local` numbers the vertices in topological order.
    std::vector<const Dependency*> order;
    order.reserve(edges_.size());
    for (const Dependency& edge : edges_) order.push_back(&edge);
    const auto is_internal = [&](const Dependency* edge) {
      return global[edge->from] == global[edge->to];
    };
    std::ranges::stable_sort(order, {}, [&](const Dependency* edge) {
      return std::tuple{global[edge->from], is_internal(edge), edge->direction == same_entity,
                        local[edge->from]};
    });
    std::vector<std::size_t> exit_depths(
        vertices_.size());                              // by component, of the edges that leave it
    std::vector<std::size_t> depths(vertices_.size());  // by component
    std::vector<std::size_t> inner_depths(vertices_.size());  // by vertex, within its component
    for (const Dependency* edge : order) {
      const std::size_t component = global[edge->from];
      const std::size_t weight = edge->term ? 1 : 0;
      if (is_internal(edge)) {
        const std::size_t rest = edge->direction == same_entity ? inner_depths[edge->to] : 0;
        inner_depths[edge->from] = std::max(inner_depths[edge->from], weight + rest);
      } else {
        exit_depths[component] =
            std::max(exit_depths[component], weight + depths[global[edge->to]]);
      }
      depths[component] =
          std::max(depths[component], exit_depths[component] + inner_depths[edge->from]);
      if (depths[component] <= limits::max_formula_chain) continue;
      make_locator({&edge, 1})
          .report("limit", std::format("with {}, a chain of formulas that read each other's "
                                       "results exceeds the limit of {}",
                                       builder_.name(edge->bonus), limits::max_formula_chain))
          .label("derive stats from fewer intermediate stats");
      return;
    }
  }

  GraphBuilder& builder_;
  const GraphData& data_;
  std::map<std::pair<Quantity, ObjectId>, std::size_t> vertices_;
  std::vector<Dependency> edges_;
  std::vector<std::vector<std::size_t>> outgoing_;  // the indices of the edges, by vertex
};

}  // namespace

bool has_same_dependencies(const GraphData& before, const GraphData& after, ObjectId object) {
  if (!after.is_a(object, builtin::bonus)) return true;
  const auto has_same_value = [&](MemberId id) {
    return before.value(object, id) == after.value(object, id);
  };
  const auto has_same_terms = [&](MemberId id) {
    return std::ranges::equal(get_terms(before, object, id), get_terms(after, object, id));
  };
  return std::ranges::equal(before[object].linearization, after[object].linearization) &&
         has_same_value(member::stat_bonus_stat) && has_same_value(member::bonus_group) &&
         has_same_terms(member::bonus_when) && std::ranges::all_of(stat_formulas, has_same_terms);
}

void check_formula_dependencies(GraphBuilder& builder) {
  if (builder.catalog().has_bonus_formulas) DependencyChecker{builder}.check();
}

}  // namespace reliquary::evaluate
