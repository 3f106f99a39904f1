// The last step of indvars.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Gives each narrow counter of a simple loop the width of addresses, if the loop extends it to that anyway.
void widenCounters(const Loop& loop, FunctionContext& context);

} // namespace miniopt
