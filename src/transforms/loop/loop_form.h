// The shapes that loop passes count on, and the driver that keeps them while loops are rebuilt.
#pragma once

#include "transforms/pass.h"

#include <functional>

namespace miniopt {

/// Gives each loop a preheader, a single back edge, and exit blocks that only the loop leads to, as far as
/// its edges can be split. It throws away the analyses that it outdates.
Change simplifyLoops(Function& function, PassContext& context);
/// Whether it has all three, and is not too tall a nest to be worked on.
bool isSimple(const Loop& loop);

/// Makes every use outside of a value from one of these loops go through a phi in an exit block (LCSSA).
/// An inner loop must come before those around it.
bool closeLoops(std::span<const Loop* const> loops, const DominatorTree& tree);

/// Calls `visit` on each simple loop, inner ones first. It must leave the CFG alone, and says whether it
/// changed anything.
Change visitLoops(Function& function, PassContext& context, FunctionRef<bool(const Loop&)> visit);

/// A change to one loop that has been decided on. Empty for none.
using LoopEdit = std::function<void()>;

/// Asks `plan` about each simple loop, inner ones first, and carries out its edits with the loop closed.
///
/// The analyses are not rebuilt after every edit, which would take quadratic time. Instead each round edits
/// only loops that lie apart, and an edit may touch nothing but its loop, the end of the preheader and the
/// phis of the exits. It may leave blocks unreachable and branches constant.
Change rebuildLoops(Function& function, PassContext& context, unsigned rounds,
                    FunctionRef<LoopEdit(const Loop&)> plan);

/// Each block after those that lead to it, back edges apart.
std::vector<Block*> blocksInOrder(const Loop& loop, const DominatorTree& tree);
bool anyInstruction(const Loop& loop, FunctionRef<bool(const Instruction*)> test);
bool isUsedOutside(const Instruction* instruction, const Loop& loop);

/// The instructions that are certain to run once a simple loop has been entered.
class FirstRound {
public:
  FirstRound(const Loop& loop, PassContext& context);
  bool reaches(const Instruction* instruction) const;

private:
  const DominatorTree& tree_;
  const Block* latch_;
  const Instruction* last_;
};

} // namespace miniopt
