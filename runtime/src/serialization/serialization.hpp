#pragma once

#include <optional>
#include <reliquary/queries.hpp>
#include <reliquary/world.hpp>
#include <span>

#include "state/state.hpp"

namespace reliquary::serialization {

[[nodiscard]] Bytes write_save(state::State& state);
// Fills `state`, which must be new. After an error it is unusable.
Expected<void> restore_save(state::State& state, std::span<const std::uint8_t> save);

[[nodiscard]] std::uint64_t compute_hash(state::State& state);
[[nodiscard]] std::optional<Difference> find_first_difference(state::State& ours,
                                                              state::State& theirs);

}  // namespace reliquary::serialization
