#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Gives a constant condition to each branch of a simple loop that tests a counter, and goes the same way in
/// all rounds.
void decideCounterTests(const Loop& loop, FunctionContext& context);

/// A counter that starts below its bound, and goes up by one until it meets it, never wraps. This gives its
/// step the flags that say so, if it is narrow enough to need them for widening.
void markCounterThatNeverWraps(const Loop& loop, FunctionContext& context);

} // namespace miniopt
