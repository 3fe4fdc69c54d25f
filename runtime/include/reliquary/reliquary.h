#pragma once

// The one include that a C game needs (C99 or later).
//
// The functions mirror the C++ interface, and throw no exception. Any pointer may be null,
// and any entity or type stale: a command then returns a refusal, a function that takes an rq_error
// sets its message, and a query returns false, an empty value or 0. Passing a freed pointer is
// undefined behavior.
//
// A function whose last parameters are `out, capacity` writes at most `capacity` elements and
// returns the total count. For text that is the length, and the output is null-terminated, as with
// snprintf.

#include <reliquary/c/commands.h>
#include <reliquary/c/events.h>
#include <reliquary/c/load.h>
#include <reliquary/c/preview.h>
#include <reliquary/c/queries.h>
#include <reliquary/c/tooltip.h>
#include <reliquary/c/types.h>
#include <reliquary/c/version.h>
#include <reliquary/c/world.h>
