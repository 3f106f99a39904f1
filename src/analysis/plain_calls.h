// Calls that a pass may erase or rewrite once it knows the callee.
#pragma once

#include "ir/function.h"

namespace miniopt {

/// It does not end its block, and has no operand bundle, which may read memory and hold further pointers.
inline bool isPlainCall(const Instruction* call) {
  return call->is(Opcode::Call) && call->signature().bundles.empty();
}

inline Builtin plainBuiltinOf(const Instruction* call) {
  return isPlainCall(call) ? builtinOf(call) : Builtin::None;
}

} // namespace miniopt
