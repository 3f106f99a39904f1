#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Simplifies what a simple loop takes to its next round, knowing that the test at its bottom has passed.
void simplifyBackEdge(const Loop& loop, FunctionContext& context);

} // namespace miniopt
