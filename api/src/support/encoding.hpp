#pragma once

#include "support/reporter.hpp"

namespace reliquary::support {

// Reports a file that is too large or is not UTF-8 text, and returns whether it can be parsed.
[[nodiscard]] bool check_encoding(Reporter& reporter);

}  // namespace reliquary::support
