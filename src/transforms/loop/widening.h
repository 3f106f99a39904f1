#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Gives a narrow counter of a simple loop the width of addresses, if the loop extends it to that anyway.
bool widenCounter(Instruction* phi, const Loop& loop, FunctionContext& context);

} // namespace miniopt
