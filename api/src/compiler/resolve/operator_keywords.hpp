#pragma once

#include <reliquary/graph.hpp>
#include <string>

#include "declarations/language_options.hpp"

namespace reliquary::resolve {

// Returns the operator that `type` supports in place of `op`, such as `remove` for `subtract` on a
// set, or else `op`.
[[nodiscard]] Operator get_equivalent_operator(Operator op, const MemberType& type);

// Returns a label that lists the operators that `type` supports.
[[nodiscard]] std::string describe_operators(const declarations::LanguageOptions& language,
                                             const MemberType& type);

}  // namespace reliquary::resolve
