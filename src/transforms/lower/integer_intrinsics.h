#pragma once

#include "ir/builder.h"

namespace miniopt {

/// What a call of an intrinsic on single integers gives, in plain instructions. Null for any other call.
Value* createIntegerIntrinsic(IRBuilder& builder, Instruction* call, Builtin intrinsic);

} // namespace miniopt
