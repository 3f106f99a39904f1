// The larger steps of simplifycfg. Each looks at one block and says whether it changed anything.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

/// Sends the predecessors of a block that only branches on straight to its successor.
bool bypassEmptyBlock(Block* block);

} // namespace miniopt
