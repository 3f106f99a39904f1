#pragma once

#include "ir/function.h"

namespace miniopt {

/// Erases the instruction, which must be unused, and then whatever that leaves dead. Returns how many went.
size_t eraseWithDeadOperands(Instruction* instruction);
/// The same, if the instruction is dead and still there.
size_t eraseIfDead(Instruction* instruction);

} // namespace miniopt
