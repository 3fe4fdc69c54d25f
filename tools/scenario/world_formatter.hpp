#pragma once

#include <string>
#include <utility>
#include <vector>

#include "scenario/session.hpp"

namespace reliquary::tools::scenario {

struct StatusLine {
  std::string text;
  std::string removal_text{};  // printed when the line disappears; empty if an event reports that
};

// The concrete types that a status covers. Construction visits every object.
struct StatusTypes {
  explicit StatusTypes(const World& world);

  std::vector<TypeId> resources;
  std::vector<TypeId> cooldowns;
  std::vector<TypeId> links;
};

// Formats the events and state of a session's world, with its labels.
class WorldFormatter {
 public:
  WorldFormatter(const Session& session, StatusTypes types)
      : world_{session.world()}, names_{session.names()}, types_{std::move(types)} {}
  explicit WorldFormatter(const Session& session)
      : WorldFormatter{session, StatusTypes{session.world()}} {}

  // Returns one line for each significant event of the last statement. A line starts with the
  // trigger that caused it, and then stands for all its repetitions.
  [[nodiscard]] std::vector<std::string> format_events() const;
  // Returns a headline, then lines for the inventories, abilities, stats, boni, spent cooldowns
  // and links of `entity`.
  [[nodiscard]] std::vector<StatusLine> format_status(Entity entity) const;
  // Returns one line for each entity.
  [[nodiscard]] std::vector<std::string> format_entities() const;
  // Returns one line for each stockpile with a nonzero amount or income, and for each player in
  // another team than their own.
  [[nodiscard]] std::vector<StatusLine> format_players() const;
  [[nodiscard]] std::string format_time() const;

 private:
  [[nodiscard]] std::string format_event(const Event& event) const;
  [[nodiscard]] std::string format_trigger_event(const Event& event) const;
  [[nodiscard]] std::string format_inactive_term(Entity entity, const StatTerm& term) const;
  void add_cooldowns_and_links(Entity entity, std::vector<StatusLine>& status_lines) const;
  [[nodiscard]] std::string format_move(const Event& event) const;
  [[nodiscard]] std::string format_headline(Entity entity) const;
  [[nodiscard]] std::string format_inventory(Entity holder, TypeId inventory) const;
  [[nodiscard]] std::string format_stat(Entity entity, TypeId stat) const;
  // `type` names an entity that has no label and no longer exists.
  [[nodiscard]] std::string get_name(Entity entity, TypeId type = {}) const;
  [[nodiscard]] std::string_view get_name(TypeId type) const { return world_.short_name(type); }
  [[nodiscard]] bool has_label(Entity entity) const { return !names_.find_label(entity).empty(); }

  const World& world_;
  const NameResolver& names_;
  StatusTypes types_;
};

}  // namespace reliquary::tools::scenario
