#pragma once

#include "ir/function.h"

namespace miniopt {

/// Makes a store of a vector write only the lanes in which `mask` holds, which may be poison in none. Each
/// lane that is written must have the store's alignment. This splits the store's block.
void guardStore(Instruction* store, Value* mask);

} // namespace miniopt
