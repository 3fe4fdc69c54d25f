#include "commands/result_text.hpp"

#include <format>

namespace reliquary::commands {
namespace {

// In the format strings, {0} is the subject, {1} the obstacle and {2} " in" and the inventory.

std::string_view get_message_format(Flaw flaw, bool has_subject) {
  switch (flaw) {
    case Flaw::stale_handle:
      return "An entity of this command does not exist";
    case Flaw::count:
      return "The count is out of range";
    case Flaw::type:
      return "{0} is abstract or of the wrong type for this";
    case Flaw::player:
      return "Players and teams are numbered 0 to 255";
    case Flaw::inactive_inventory:
      return "{0} is not an active inventory of the holder";
    case Flaw::same_inventory:
      return "A move within one holder has to go from one inventory to another";
    case Flaw::actor:
      return "Only the giver or the receiver can make a transfer";
    case Flaw::slot:
      return "{0} has no such slot";
    case Flaw::does_not_apply:
      return "This cannot be done with {0} here";
    case Flaw::rules_would_not_load:
      return has_subject ? "The rules would have errors after {0}" : "The new rules have errors";
    case Flaw::changes_uniqueness:
      return "The new rules change whether {0} is a unique item, a counted one or no item";
    case Flaw::drops_type:
      return "{0} is in use, but the new rules have dropped it or made it something else";
    case Flaw::none:
      break;
  }
  return "The command is invalid";
}

std::string_view get_message_format(const Result& result) {
  switch (result.reason) {
    case Reason::none:
      return "Done";
    case Reason::invalid:
      return get_message_format(result.flaw, static_cast<bool>(result.subject));
    case Reason::carried:
      return "{0} is being carried";
    case Reason::no_ability:
      return result.subject ? "No active {1} ability covers {0}" : "{1} is not on offer here";
    case Reason::missing:
      if (!result.subject) return "The slot is empty";
      return result.done ? "There is no more {0}" : "There is not enough {0}";
    case Reason::locked:
      return "{0} is locked";
    case Reason::sold_out:
      return "{0} is sold out";
    case Reason::cannot_afford:
      return "There is not enough {0}";
    case Reason::no_effect:
      return "{0} would change nothing";
    case Reason::cycle:
      return "{0} cannot pick itself up";
    case Reason::not_allowed:
      return result.inventory ? "{0} is not allowed{2}" : "There is no inventory for {0}";
    case Reason::conflict:
      return "{0} conflicts with {1}{2}";
    case Reason::full:
      return result.done ? "There is no room for more {0}{2}" : "There is no room for {0}{2}";
    case Reason::inventory_in_use:
      return "There are still items{2}";
    case Reason::condition:
      return "The condition for {0}{2} is not met";
    case Reason::cooldown:
      return "{0} is not ready yet: {1} has no charge";
    case Reason::forbidden:
      return "The player may not give this command";
    case Reason::limit:
      if (result.done) return "The clock stopped early, because too many triggers fired";
      return "This would exceed a limit on entities, slots, nested containers or time";
  }
  return "";
}

}  // namespace

std::string format_result(const Result& result,
                          const std::function<std::string_view(TypeId)>& get_name) {
  const auto format_type = [&](TypeId type) {
    const std::string_view name = get_name(type);
    return name.empty() ? "An unknown type" : name;
  };
  const std::string_view subject = format_type(result.subject);
  const std::string_view obstacle = format_type(result.obstacle);
  const std::string location =
      result.inventory ? std::format(" in {}", format_type(result.inventory)) : "";
  return std::vformat(get_message_format(result),
                      std::make_format_args(subject, obstacle, location));
}

}  // namespace reliquary::commands
