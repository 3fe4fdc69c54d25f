#pragma once

#include <optional>
#include <reliquary/graph.hpp>
#include <reliquary/items.hpp>
#include <string>

namespace reliquary::admission {

struct AdmissionFailure {
  ObjectId item;
  std::string message;  // "only 1 of 2 fit", "it conflicts with Bible", …
};

/// Returns the first item of the inventory's `starts_with` that the admission rule rejects.
[[nodiscard]] std::optional<AdmissionFailure> find_rejected_starting_item(const Graph& graph,
                                                                          ObjectId inventory);

}  // namespace reliquary::admission
