// The two searches of a whole function's blocks that control_flow.h offers.
// - Which blocks does the entry reach? One sweep in layout order marks the successors of each reached block.
// - Which blocks close a cycle? Those to which an edge leads backwards in the dominator tree's preorder.
#include "support/small_vector.h"
#include "transforms/utils/control_flow.h"

#include <algorithm>

namespace miniopt {
namespace {

enum class Sweep : uint8_t {
  Unseen,
  Passed, ///< The sweep came by before anything was known to lead here.
  Reached,
};

/// A sweep in layout order is kind to the cache. Only an edge back to a block that it has passed needs a
/// search.
BlockTable<Sweep> sweepFromEntry(const Function& function) {
  BlockTable<Sweep> states(function, Sweep::Unseen);
  states[function.entry()] = Sweep::Reached;
  SmallVector<const Block*> pending;
  for (const Block* next : function.blocks()) {
    if (states[next] == Sweep::Reached)
      pending.push_back(next);
    else
      states[next] = Sweep::Passed;
    while (!pending.empty()) {
      const Block* block = pending.back();
      pending.pop_back();
      for (const Block* successor : block->successors()) {
        Sweep& state = states[successor];
        if (state == Sweep::Passed) pending.push_back(successor);
        state = Sweep::Reached;
      }
    }
  }
  return states;
}

/// It is what `eraseDeadBlocks` leaves of a block whose address is taken.
bool isAlreadyEmptied(const Block* block) {
  return block->isAddressTaken() && block->first()->is(Opcode::Unreachable);
}

} // namespace

size_t removeUnreachableBlocks(Function& function) {
  const BlockTable<Sweep> states = sweepFromEntry(function);
  std::vector<Block*> dead;
  for (Block* block : function.blocks()) {
    if (states[block] != Sweep::Reached && !isAlreadyEmptied(block)) dead.push_back(block);
  }
  eraseDeadBlocks(dead);
  return dead.size();
}

BlockTable<bool> findBackEdgeTargets(const Function& function, const DominatorTree& tree) {
  BlockTable<bool> isTarget(function);
  for (const Block* block : tree.preorder()) {
    for (const Block* successor : block->successors())
      if (tree.position(successor) <= tree.position(block)) isTarget[successor] = true;
  }
  return isTarget;
}

} // namespace miniopt
