#include "transforms/loop/loop_form.h"

#include "analysis/pragmas.h"
#include "ir/builder.h"
#include "ir/restrictions.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Sends the edges into `block` from the chosen sources through one new block, if they can be moved.
Block* funnel(Block* block, std::string_view suffix, FunctionRef<bool(const Block*)> isChosen) {
  SmallVector<Use*> edges;
  for (Use& edge : block->uses()) {
    if (!isChosen(edge.user()->block())) continue;
    if (edge.user()->is(Opcode::IndirectBr) || edge.user()->is(Opcode::CallBr) || block->isExceptionPad())
      return nullptr;
    edges.push_back(&edge);
  }
  Function* function = block->function();
  Block* middle = function->createBlock();
  function->deriveName(middle, block, suffix);
  middle->setOffset(block->offset());
  middle->moveAfter(block->previous());
  IRBuilder builder(middle);
  builder.setOrigin(edges[0]->user());
  builder.createBr(block);
  for (Use* edge : edges) edge->set(middle);

  for (Instruction* phi : block->phis()) {
    Instruction* merged = builder.createPhi(phi->spelledType(), edges.size());
    function->deriveName(merged, phi, suffix);
    for (unsigned index = phi->operandCount(); index-- > 0;) {
      if (!isChosen(phi->incomingBlock(index))) continue;
      merged->addIncoming(phi->operand(index), phi->incomingBlock(index));
      phi->removeIncoming(index);
    }
    phi->addIncoming(merged, middle);
    if (std::ranges::all_of(merged->operands(),
                            [&](const Value* value) { return value == merged->operand(0); }))
      merged->replaceAndErase(merged->operand(0));
    else if (Value* once = computeOnceAfter(merged))
      merged->replaceAndErase(once);
  }
  return middle;
}

bool isOnlyEnteredFrom(const Block* exit, const Loop& loop) {
  return std::ranges::all_of(exit->predecessors(),
                             [&](const Block* source) { return loop.contains(source); });
}

bool giveOneWayIn(const Loop& loop, LoopForest& forest) {
  bool changed = false;
  if (Block* preheader =
          loop.preheader() ? nullptr : funnel(loop.header(), ".preheader", [&](const Block* source) {
            return !loop.contains(source);
          })) {
    forest.adopt(preheader, loop.parent());
    changed = true;
  }
  if (loop.latch()) return changed;
  const Pragmas pragmas(loop);
  Block* lowest = nullptr;
  for (Instruction* edge : loop.header()->users()) {
    if (!loop.contains(edge->block())) continue;
    if (!lowest || edge->block()->id() > lowest->id()) lowest = edge->block();
  }
  Block* latch = funnel(loop.header(), ".latch", [&](const Block* source) { return loop.contains(source); });
  if (!latch) return changed;
  forest.adopt(latch, &loop);
  latch->moveAfter(lowest);
  latch->terminator()->setAttachment("llvm.loop", pragmas.forMergedBackEdges());
  for (Instruction* edge : latch->users())
    if (loop.containsDirectly(edge->block())) edge->setAttachment("llvm.loop", nullptr);
  return true;
}

bool giveOwnExits(const Loop& loop, LoopForest& forest) {
  bool changed = false;
  for (Block* exit : loop.exitBlocks()) {
    Block* own = isOnlyEnteredFrom(exit, loop)
                     ? nullptr
                     : funnel(exit, ".exit", [&](const Block* source) { return loop.contains(source); });
    if (!own) continue;
    const Loop* around = loop.parent();
    while (around && !around->contains(exit)) around = around->parent();
    forest.adopt(own, around);
    changed = true;
  }
  return changed;
}

} // namespace

void simplifyLoops(Function& function, FunctionContext& context) {
  if (context.loops().outerFirst().empty() || hasFunclets(function)) return;
  if (context.dominators().preorder().size() != function.blockIdLimit()) removeUnreachableBlocks(function);
  // A new block is in no loop's list, so the exits that leave from it are found by a second look.
  for (bool again = true; again;) {
    again = false;
    LoopForest& forest = context.analyses().loops();
    for (const Loop* loop : forest.innerFirst()) {
      again |= giveOneWayIn(*loop, forest);
      if (loop->height() <= Loop::TallestOptimized) again |= giveOwnExits(*loop, forest);
    }
  }
}

bool isSimple(const Loop& loop) {
  return loop.height() <= Loop::TallestOptimized && loop.preheader() && loop.latch() &&
         std::ranges::all_of(loop.exitBlocks(),
                             [&](const Block* exit) { return isOnlyEnteredFrom(exit, loop); });
}

bool closeLoops(std::span<const Loop* const> loops, const DominatorTree& tree) {
  Function& function = *tree.preorder()[0]->function();
  SsaBuilder ssa(function, tree);
  bool changed = false;
  for (const Loop* loop : loops) {
    const SmallVector<Block*, 4> exits = loop->exitBlocks();
    const auto close = [&](Instruction* value) {
      SmallVector<Use*> uses;
      for (Use& use : value->uses())
        if (!loop->contains(blockOfUse(use)) && mayBeRerouted(use)) uses.push_back(&use);
      if (uses.empty()) return;
      changed = true;
      SmallVector<Instruction*, 4> phis;
      ssa.startVariable(value->spelledType(), poisonFor(value->type()));
      for (Block* exit : exits) {
        if (!tree.isAvailable(value, exit->first())) continue;
        Instruction* phi = phis.emplace_back(IRBuilder(exit).createPhi(value->spelledType()));
        function.deriveName(phi, value, ".lcssa");
        for (Block* source : exit->predecessors()) phi->addIncoming(value, source);
        ssa.define(exit, phi);
      }
      for (Use* use : uses) use->set(phis.size() == 1 ? phis[0] : ssa.valueAtEnd(blockOfUse(*use)));
      ssa.finishVariable();
      for (Instruction* phi : phis)
        if (phi->isUnused()) phi->erase();
    };
    for (const Block* block : loop->blocks()) std::ranges::for_each(block->instructions(), close);
  }
  return changed;
}

} // namespace miniopt
