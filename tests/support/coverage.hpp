#pragma once

#include <reliquary/world.hpp>
#include <set>
#include <string>
#include <variant>

namespace reliquary::test {

// What a random run has reached, so that a change to a generator cannot weaken a test unnoticed.
class Coverage {
 public:
  void add_result(const Result& result, const World& world) {
    reasons_.insert(result.reason);
    flaws_.insert(result.flaw);
    for (const Event& event : world.events()) {
      event_kinds_.insert(event.kind);
      causes_.insert(event.cause);
    }
  }
  void add_command(const Command& command, const Result& result, const World& world) {
    if (result) command_indexes_.insert(command.index());
    add_result(result, world);
  }

  // Returns the commands that never succeeded and the enumerators that never occurred, each
  // followed by a space.
  [[nodiscard]] std::string format_gaps() const {
    std::string gaps;
    for (std::size_t index = 0; index < std::variant_size_v<Command>; ++index) {
      if (!command_indexes_.contains(index)) gaps += "command_" + std::to_string(index) + ' ';
    }
    return gaps + format_missing(reasons_) + format_missing(flaws_) + format_missing(event_kinds_) +
           format_missing(causes_);
  }

 private:
  template <class Enum>
  static std::string format_missing(const std::set<Enum>& reached) {
    std::string names;
    for (int i = 0; !to_string(static_cast<Enum>(i)).empty(); ++i) {
      const auto value = static_cast<Enum>(i);
      if (!reached.contains(value)) names.append(to_string(value)).append(" ");
    }
    return names;
  }

  std::set<std::size_t> command_indexes_;
  std::set<Reason> reasons_{Reason::forbidden};  // only packets cause it
  // It needs a Tech that only one seed in a hundred generates.
  std::set<Flaw> flaws_{Flaw::changes_uniqueness};
  std::set<EventKind> event_kinds_;
  std::set<Cause> causes_;
};

}  // namespace reliquary::test
