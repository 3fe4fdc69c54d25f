#pragma once

// The steps of a transfer gain more from inlining than compilers estimate, and its rare branches
// are faster out of line.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define RELIQUARY_INLINE [[gnu::always_inline]] inline
#define RELIQUARY_INLINE_LAMBDA [[gnu::always_inline]]
#define RELIQUARY_NOINLINE [[gnu::noinline]]
#else
#define RELIQUARY_INLINE inline
#define RELIQUARY_INLINE_LAMBDA
#define RELIQUARY_NOINLINE
#endif
