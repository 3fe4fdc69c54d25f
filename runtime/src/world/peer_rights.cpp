// Accepting the packets of an untrusted peer.

#include <reliquary/builtin.hpp>
#include <reliquary/world.hpp>

namespace reliquary {
namespace {

// A stale handle passes each test, so that the command itself reports it.
class RightsChecker {
 public:
  RightsChecker(const World& world, const PeerRights& rights) : world_{world}, rights_{rights} {}

  bool operator()(const Pickup& order) const {
    return is_own(order.holder) && may_take_pile(order.pile);
  }
  bool operator()(const Drop& order) const { return is_own(order.holder); }
  bool operator()(const Transfer& order) const {
    return is_own(order.by ? order.by : order.giver) && may_take_from(order.giver);
  }
  bool operator()(const Swap& order) const {
    return is_own(order.first) && may_take_from(order.second);
  }
  bool operator()(const Use& order) const {
    return is_own(order.user) && may_take_pile(order.item.entity);
  }
  bool operator()(const Exchange& order) const { return is_own(order.customer); }
  bool operator()(const auto& /*game_command*/) const { return false; }

 private:
  [[nodiscard]] bool is_own(Entity entity) const {
    return !world_.exists(entity) || world_.get_owner(entity) == rights_.player;
  }
  [[nodiscard]] bool may_take_from(Entity holder) const {
    return is_own(holder) || rights_.may_take_from[world_.get_owner(holder).index];
  }
  // Anyone may take what lies on the ground, but not another player's unit that is also an item.
  [[nodiscard]] bool may_take_pile(Entity pile) const {
    const auto is_a = [&](ObjectId base) {
      return world_.is_a(world_.type_of(pile), world_.type(base));
    };
    return may_take_from(pile) || world_.get_item_location(pile) ||
           !(is_a(builtin::unit) || is_a(builtin::building));
  }

  const World& world_;
  const PeerRights& rights_;
};

}  // namespace

Result World::check_rights(const Command& command, const PeerRights& rights) const {
  if (std::visit(RightsChecker{*this, rights}, command)) return {.done = true};
  return {.reason = Reason::forbidden};
}

Expected<std::vector<Result>> World::apply_packet(std::span<const std::uint8_t> packet,
                                                  const PeerRights& rights) {
  const Expected<std::vector<Command>> commands = decode(packet, rights.max_commands);
  if (!commands) return Error{commands.error()};
  std::vector<Result> results;
  results.reserve(commands->size());
  for (const Command& command : *commands) {
    const Result permission = check_rights(command, rights);
    results.push_back(permission ? apply(command) : permission);
  }
  return results;
}

}  // namespace reliquary
