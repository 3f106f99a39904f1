// The two searches of a whole function's blocks that control_flow.h offers. Neither needs a dominator tree.
// - Which blocks does the entry reach? One sweep in layout order marks the successors of each reached block.
// - Which blocks close a cycle? A depth-first search finds the edges to a block on its current path.
#include "ir/side_table.h"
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

/// Most functions do, and so have no cycle to search for.
bool onlyBranchesForwards(const Function& function) {
  BlockTable<bool> isPassed(function);
  for (const Block* block : function.blocks()) {
    isPassed[block] = true;
    for (const Block* successor : block->successors())
      if (isPassed[successor]) return false;
  }
  return true;
}

enum class Search : uint8_t { Unseen, OnPath, Finished };

struct PathEntry {
  const Block* block;
  unsigned nextSuccessor;
};

// Most paths are shorter, and so need no allocation.
constexpr size_t UsualPathLength = 32;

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

std::vector<bool> findBackEdgeTargets(const Function& function) {
  std::vector<bool> isTarget(function.blockIdLimit());
  if (onlyBranchesForwards(function)) return isTarget;
  BlockTable<Search> states(function, Search::Unseen);
  SmallVector<PathEntry, UsualPathLength> path{PathEntry{function.entry(), 0}};
  while (!path.empty()) {
    const auto [block, index] = path.back();
    const bool isReturning = index != 0;
    prefetchBeyond(block, isReturning);
    if (index == block->successors().size()) {
      states[block] = Search::Finished;
      path.pop_back();
      continue;
    }
    states[block] = Search::OnPath;
    ++path.back().nextSuccessor;
    const Block* next = block->successors()[index];
    if (states[next] == Search::OnPath) isTarget[next->id()] = true;
    if (states[next] == Search::Unseen) path.push_back({next, 0});
  }
  return isTarget;
}

} // namespace miniopt
