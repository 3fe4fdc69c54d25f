#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace reliquary::support {

// Holds any sum that the limits allow, multiplied by any number. MSVC has no 128-bit integer.
using WideInteger = boost::multiprecision::int512_t;

}  // namespace reliquary::support
