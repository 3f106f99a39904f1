// Tells the code that seldom runs from the rest, by a short look at the blocks round it.
#pragma once

#include "ir/function.h"

namespace miniopt {

/// It handles an exception, lies on the way to an abort, or is behind a branch that is marked unlikely.
bool isCold(const Block* block);

} // namespace miniopt
