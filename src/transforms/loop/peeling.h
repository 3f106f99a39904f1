// Whether it pays to do a loop's first round apart from the others.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// For a simple, innermost loop.
bool gainsFromPeeling(const Loop& loop, FunctionContext& context);

} // namespace miniopt
