#pragma once

#include "ir/builder.h"

namespace miniopt {

/// `llvm.lifetime.start` or `.end` for a whole alloca, as the module's LLVM spells it. The vocabulary must
/// allow it.
Instruction* createLifetimeMarker(IRBuilder& builder, Builtin marker, Value* slot);

} // namespace miniopt
