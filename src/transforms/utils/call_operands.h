// LLVM refuses a direct call with a `ptrauth` bundle, and a plain alloca as an `inalloca` argument. Both are
// valid while the operand is not known, and any pass that replaces a value may make it known.
#pragma once

#include "ir/module.h"

namespace miniopt {

/// Puts each such operand behind a `select`, which LLVM's verifier does not look through.
void hideRefusedOperands(Function& function);
void hideRefusedOperands(Module& module, unsigned threads);

} // namespace miniopt
