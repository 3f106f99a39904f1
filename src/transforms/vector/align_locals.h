#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Gives each large local the alignment of a vector, where the stack has that anyway.
void alignLargeLocals(Function& function, FunctionContext& context);

} // namespace miniopt
