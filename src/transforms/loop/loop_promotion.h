// Keeps in a register a place in memory that a loop only loads and stores as a whole. It is a step of licm.
#pragma once

#include "transforms/loop/loop_memory.h"
#include "transforms/loop/loop_queries.h"

namespace miniopt {

/// Returns how many places it has promoted.
size_t promotePlaces(const Loop& loop, LoopMemory& memory, const FirstRound& firstRound,
                     FunctionContext& context);

} // namespace miniopt
