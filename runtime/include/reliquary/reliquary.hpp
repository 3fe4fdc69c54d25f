#pragma once

// The one include that a C++ game needs.

#include <reliquary/builtin.hpp>
#include <reliquary/lint.hpp>
#include <reliquary/load.hpp>
#include <reliquary/tooltip.hpp>
#include <reliquary/version.hpp>
#include <reliquary/world.hpp>
