#include "transforms/loop/loop_form.h"

#include "analysis/pragmas.h"
#include "ir/builder.h"
#include "ir/restrictions.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Moves the phi's entries for the chosen sources into `merged`, a new phi in the block between.
void movePhiEntries(Instruction* phi, Instruction* merged, FunctionRef<bool(const Block*)> isChosen) {
  for (unsigned index = phi->operandCount(); index-- > 0;) {
    if (!isChosen(phi->incomingBlock(index))) continue;
    merged->addIncoming(phi->operand(index), phi->incomingBlock(index));
    phi->removeIncoming(index);
  }
  phi->addIncoming(merged, merged->block());
  if (hasOneIncomingValue(merged))
    merged->replaceAndErase(merged->operand(0));
  else if (Value* once = computeOnceAfter(merged))
    merged->replaceAndErase(once);
}

/// Sends the edges into `block` from the chosen sources through one new block, and returns that. Null if they
/// cannot be moved.
Block* funnel(Block* block, std::string_view suffix, FunctionRef<bool(const Block*)> isChosen) {
  SmallVector<Use*> edges;
  for (Use& edge : block->uses()) {
    if (!isChosen(edge.user()->block())) continue;
    if (edge.user()->isAnyOf(Opcode::IndirectBr, Opcode::CallBr) || block->isExceptionPad()) return nullptr;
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
    movePhiEntries(phi, merged, isChosen);
  }
  return middle;
}

bool isOnlyEnteredFrom(const Block* exit, const Loop& loop) {
  return std::ranges::all_of(exit->predecessors(),
                             [&](const Block* source) { return loop.contains(source); });
}

// Each of the three `give` functions returns whether it has added a block.

bool givePreheader(const Loop& loop, LoopForest& forest) {
  if (loop.preheader()) return false;
  const auto isOutside = [&](const Block* source) { return !loop.contains(source); };
  Block* preheader = funnel(loop.header(), ".preheader", isOutside);
  if (!preheader) return false;
  forest.adopt(preheader, loop.parent());
  return true;
}

Block* lastSourceOfBackEdge(const Loop& loop) {
  Block* last = nullptr;
  for (Instruction* edge : loop.header()->users()) {
    if (!loop.contains(edge->block())) continue;
    if (!last || edge->block()->id() > last->id()) last = edge->block();
  }
  return last;
}

bool giveOneLatch(const Loop& loop, LoopForest& forest) {
  if (loop.latch()) return false;
  const Pragmas pragmas(loop);
  Block* lastSource = lastSourceOfBackEdge(loop);
  const auto isInside = [&](const Block* source) { return loop.contains(source); };
  Block* latch = funnel(loop.header(), ".latch", isInside);
  if (!latch) return false;
  forest.adopt(latch, &loop);
  latch->moveAfter(lastSource);
  // Pragmas belong on the back edge. A branch in an inner loop may carry that loop's own.
  latch->terminator()->setAttachment("llvm.loop", pragmas.forMergedBackEdges());
  for (Instruction* edge : latch->users())
    if (loop.containsDirectly(edge->block())) edge->setAttachment("llvm.loop", nullptr);
  return true;
}

bool giveOwnExits(const Loop& loop, LoopForest& forest) {
  const auto isInside = [&](const Block* source) { return loop.contains(source); };
  bool addedAny = false;
  for (Block* exit : loop.exitBlocks()) {
    if (isOnlyEnteredFrom(exit, loop)) continue;
    Block* own = funnel(exit, ".exit", isInside);
    if (!own) continue;
    const Loop* around = loop.parent();
    while (around && !around->contains(exit)) around = around->parent();
    forest.adopt(own, around);
    addedAny = true;
  }
  return addedAny;
}

/// Lets the value's uses after the loop take it from phis in the exits.
void closeValue(Instruction* value, const Loop& loop, std::span<Block* const> exits,
                const DominatorTree& tree, SsaBuilder& ssa) {
  SmallVector<Use*> uses;
  for (Use& use : value->uses())
    if (!loop.contains(blockOfUse(use)) && mayBeRerouted(use)) uses.push_back(&use);
  if (uses.empty()) return;

  SmallVector<Instruction*, 4> phis;
  ssa.startVariable(value->spelledType(), poisonFor(value->type()));
  for (Block* exit : exits) {
    if (!tree.isAvailable(value, exit->first())) continue;
    Instruction* phi = IRBuilder(exit).createPhi(value->spelledType());
    value->function()->deriveName(phi, value, ".lcssa");
    for (Block* source : exit->predecessors()) phi->addIncoming(value, source);
    ssa.define(exit, phi);
    phis.push_back(phi);
  }
  for (Use* use : uses) use->set(phis.size() == 1 ? phis[0] : ssa.valueAtEnd(blockOfUse(*use)));
  ssa.finishVariable();
  for (Instruction* phi : phis)
    if (phi->isUnused()) phi->erase();
}

} // namespace

void simplifyLoops(Function& function, FunctionContext& context) {
  if (context.loops().outerFirst().empty() || context.loops().areAllSimple || hasFunclets(function)) return;
  if (context.dominators().preorder().size() != function.blockIdLimit()) removeUnreachableBlocks(function);
  // A new block is in no loop's list, so the exits that leave from it are found by a second look.
  bool addedAny = true;
  while (addedAny) {
    addedAny = false;
    LoopForest& forest = context.analyses().loops();
    for (const Loop* loop : forest.innerFirst()) {
      addedAny |= givePreheader(*loop, forest);
      addedAny |= giveOneLatch(*loop, forest);
      if (loop->height() <= Loop::TallestOptimized) addedAny |= giveOwnExits(*loop, forest);
    }
  }
  LoopForest& forest = context.analyses().loops();
  forest.areAllSimple =
      std::ranges::all_of(forest.outerFirst(), [](const Loop* loop) { return isSimple(*loop); });
}

bool isSimple(const Loop& loop) {
  const auto isOwn = [&](const Block* exit) { return isOnlyEnteredFrom(exit, loop); };
  return loop.height() <= Loop::TallestOptimized && loop.preheader() && loop.latch() &&
         std::ranges::all_of(loop.exitBlocks(), isOwn);
}

void closeLoops(std::span<const Loop* const> loops, const DominatorTree& tree) {
  Function& function = *tree.preorder()[0]->function();
  SsaBuilder ssa(function, tree);
  for (const Loop* loop : loops) {
    const SmallVector<Block*, 4> exits = loop->exitBlocks();
    for (const Block* block : loop->blocks())
      for (Instruction* value : block->instructions()) closeValue(value, *loop, exits, tree, ssa);
  }
}

} // namespace miniopt
