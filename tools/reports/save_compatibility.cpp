#include "reports/save_compatibility.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <reliquary/items.hpp>
#include <reliquary/lint.hpp>
#include <set>

#include "reports/objects.hpp"

namespace reliquary::tools::reports {
namespace {

// The types of object that a save needs. Of the effects, only a running GrantBonus is saved. The
// state of a Pool, Exchange, Cooldown, Trigger or Link that is gone is discarded.
constexpr std::array saved_kinds{builtin::item,  builtin::game_entity, builtin::inventory,
                                 builtin::bonus, builtin::grant_bonus, builtin::resource,
                                 builtin::tech};

class SaveChecker {
 public:
  SaveChecker(const Graph& before, const Graph& after) : before_{before}, after_{after} {}

  std::vector<std::string> run() && {
    std::vector<Tech> techs;
    for (const ObjectId object : list_objects(before_)) {
      const std::string_view name = before_.name(object);
      if (const std::string reason = find_incompatibility(object); !reason.empty()) {
        reasons_.push_back(std::format("{} {}", name, reason));
      } else if (is_concrete(before_, object, builtin::tech)) {
        techs.push_back({object, after_.find_object(name)});
      }
    }
    // There are too many subsets of Techs, so this tries each alone, and all in both directions.
    std::erase_if(techs, [&](const Tech& tech) { return report_first_rejected_tech({&tech, 1}); });
    if (!report_first_rejected_tech(techs)) {
      std::ranges::reverse(techs);
      report_first_rejected_tech(techs);
    }
    std::ranges::sort(reasons_);
    return std::move(reasons_);
  }

 private:
  struct Tech {
    ObjectId before;
    ObjectId after;
  };

  [[nodiscard]] std::string find_incompatibility(ObjectId old_id) const {
    const auto was_instance_of = [&](ObjectId kind) { return is_concrete(before_, old_id, kind); };
    if (std::ranges::none_of(saved_kinds, was_instance_of)) return {};
    const ObjectId new_id = after_.find_object(before_.name(old_id));
    if (!new_id) return "is gone";
    if (after_.is_abstract(new_id)) return "is now abstract";
    for (const ObjectId kind : saved_kinds) {
      const ObjectId expected_type = kind == builtin::grant_bonus ? builtin::effect : kind;
      if (was_instance_of(kind) && !after_.is_a(new_id, expected_type)) {
        return std::format("is no longer of the type {}", after_.short_name(expected_type));
      }
    }
    if (!was_instance_of(builtin::item))
      return after_.is_a(new_id, builtin::item) ? "is now an Item" : "";
    const bool is_now_unique = admission::is_unique(after_, new_id);
    if (is_now_unique == admission::is_unique(before_, old_id)) return {};
    return is_now_unique ? "is now unique" : "is no longer unique";
  }

  // Applies `techs` in order to both graphs. Reports the first that only the old graph accepts, and
  // returns whether there is one.
  bool report_first_rejected_tech(std::span<const Tech> techs) {
    Graph old_rules = before_;
    std::optional<Graph> new_rules = after_;
    std::set<ObjectId> applied_techs;  // two Techs may have become one
    for (const Tech& tech : techs) {
      const std::optional<Graph> researched = try_apply_tech(old_rules, tech.before);
      if (!researched) continue;
      old_rules = *researched;
      if (applied_techs.insert(tech.after).second)
        new_rules = try_apply_tech(*new_rules, tech.after);
      if (new_rules) continue;
      reasons_.push_back(std::format("{} can no longer be researched{}", before_.name(tech.before),
                                     techs.size() > 1 ? " together with all other Techs" : ""));
      return true;
    }
    return false;
  }

  const Graph& before_;
  const Graph& after_;
  std::vector<std::string> reasons_;
};

}  // namespace

std::vector<std::string> find_save_incompatibilities(const Graph& before, const Graph& after) {
  return SaveChecker{before, after}.run();
}

}  // namespace reliquary::tools::reports
