// Those rewrites of correlated-propagation that create instructions, and so have to wait for the end of its
// walk. Each relies on what the walk has shown.
#pragma once

#include "dialect/vocabulary.h"

namespace miniopt {

/// An intrinsic that reports overflow, or saturates, and whose result always fits, becomes plain arithmetic.
void removeOverflowCheck(Instruction* call, const Vocabulary& vocabulary);

/// Many processors divide numbers of this width several times faster than those of twice the width.
inline constexpr unsigned QuickDivisionWidth = 32;
/// For a `udiv` or `urem` whose operands fit in that width.
void narrowDivision(Instruction* division);

/// For a switch that has a case for every value that it can meet.
void makeDefaultUnreachable(Instruction* choice);

} // namespace miniopt
