// Which edge of a branch its `!llvm.loop` speaks of.
#pragma once

#include "ir/function.h"

#include <optional>

namespace miniopt {

/// Whether the edge to `header` closes the innermost of the loops that the terminator closes. The pragmas are
/// that loop's: on the way out to another, `mustprogress` would let an endless loop be deleted.
/// Nothing if the loop is too large to search.
std::optional<bool> closesOwnLoop(const Instruction* terminator, const Block* header);

} // namespace miniopt
