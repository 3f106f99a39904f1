// break-crit-edges: puts a block on every edge from a block with several successors to one with several
// predecessors, so that a back end has a place for the copies that phis need.
//
//   br i1 %c, label %then, label %merge   =>   br i1 %c, label %then, label %entry.edge
//
// 1. Find each such edge, which is called critical.
// 2. Send it to a new block that branches on, and let the destination's phis name that block.
//
// Edges out of `indirectbr` and `callbr`, and into exception handlers, cannot be split.
#include "ir/edges.h"
#include "transforms/pass.h"

namespace miniopt {

void runBreakCritEdges(Function& function, FunctionContext& context) {
  size_t count = 0;
  for (const Block* block : function.blocks()) {
    Instruction* terminator = block->terminator();
    for (unsigned index = 0; index < terminator->successorCount(); ++index) {
      if (!isCriticalEdge(terminator, index) || !canSplitEdge(terminator, index)) continue;
      splitEdge(terminator, index);
      ++count;
    }
  }
  context.count("edges split", count);
}

} // namespace miniopt
