#pragma once

#include "transforms/loop/loop_driver.h"
#include "transforms/vector/target.h"

namespace miniopt {

/// For an innermost loop with two exits. Null if it is no search that vectors can speed up.
LoopEdit planSearch(const Loop& loop, const VectorTarget& target, FunctionContext& context);

} // namespace miniopt
