#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// For a reachable `fadd` or `fsub` that gives a `float` or `double`. Returns what replaces it, or null.
Value* applyHornersRule(Instruction* sum);

} // namespace miniopt
