#pragma once

#include <cstdint>
#include <reliquary/world.hpp>
#include <string>

#include "scenario/statement.hpp"

namespace reliquary::tools::scenario {

// Returns the command of a resolved statement whose verb is `command`. Returns an error if a field
// cannot represent its argument, which makes the command `invalid`.
Expected<Command> build_command(const Statement& statement, const World& world);

// Returns an error message if `argument` is a label where an object is required or the reverse,
// and an empty string otherwise.
std::string check_argument_kind(const Argument& argument);

// Each maps an argument that is out of range to a value that is out of range.
PlayerId to_player_id(const Argument& argument);
std::uint32_t to_slot_index(std::int64_t slot);

}  // namespace reliquary::tools::scenario
