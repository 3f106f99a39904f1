#include "transforms/loop/loop_form.h"

#include "analysis/trip_count.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/simplify.h"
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
  const MetadataNode* pragmas = nullptr;
  Block* lowest = nullptr;
  for (Instruction* edge : loop.header()->users()) {
    if (!loop.contains(edge->block())) continue;
    if (!pragmas && forest.loopOf(edge->block()) == &loop) pragmas = edge->attachment("llvm.loop");
    if (!lowest || edge->block()->id() > lowest->id()) lowest = edge->block();
  }
  Block* latch = funnel(loop.header(), ".latch", [&](const Block* source) { return loop.contains(source); });
  if (!latch) return changed;
  forest.adopt(latch, &loop);
  latch->moveAfter(lowest);
  latch->terminator()->setAttachment("llvm.loop", pragmas);
  for (Instruction* edge : latch->users())
    if (edge->attachment("llvm.loop") == pragmas) edge->setAttachment("llvm.loop", nullptr);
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

/// Folds what an edit has made constant, so that the next round sees the true size of the loops around it.
void tidy(Function& function, PassContext& context) {
  for (bool foldedAny = true; foldedAny;) {
    removeUnreachableBlocks(function);
    for (Block* block : function.blocks())
      while (absorbSuccessor(block)) {
      }
    context.analyses().invalidate();
    const DominatorTree& tree = context.dominators();
    replaceToFixedPoint(tree, [&](Instruction* instruction) { return simplify(instruction, &tree); });
    foldedAny = false;
    for (const Block* block : function.blocks()) foldedAny |= foldTerminator(block->terminator());
  }
}

} // namespace

Change simplifyLoops(Function& function, PassContext& context) {
  if (context.loops().outerFirst().empty() || hasFunclets(function)) return Change::None;
  bool changed = false;
  const auto note = [&](bool changedNow) {
    if (changedNow) context.analyses().invalidate();
    changed |= changedNow;
    return changedNow;
  };
  note(context.dominators().preorder().size() != function.blockIdLimit() &&
       removeUnreachableBlocks(function) != 0);
  // A new block is in no loop's list, so the exits that leave from it are found by a second look.
  for (bool again = true; again;) {
    again = false;
    LoopForest& forest = context.analyses().loops();
    for (const Loop* loop : forest.innerFirst()) {
      again |= giveOneWayIn(*loop, forest);
      if (loop->height() <= Loop::TallestOptimized) again |= giveOwnExits(*loop, forest);
    }
    note(again);
  }
  return changedIf(changed, Change::ControlFlow);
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
        if (!loop->contains(blockOfUse(use))) uses.push_back(&use);
      if (uses.empty() || value->type()->is(TypeKind::Token)) return;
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

Change visitLoops(Function& function, PassContext& context, FunctionRef<bool(const Loop&)> visit) {
  if (hasFunclets(function)) return Change::None;
  Change change = simplifyLoops(function, context);
  for (const Loop* loop : context.loops().innerFirst()) {
    if (loop->height() == Loop::TallestOptimized + 1)
      context.missed(
          loop->header(),
          "this loop, and those around it, are left alone: more than {} levels of loops are inside",
          Loop::TallestOptimized);
    if (isSimple(*loop)) change |= changedIf(visit(*loop));
  }
  return change;
}

Change rebuildLoops(Function& function, PassContext& context, unsigned rounds,
                    FunctionRef<LoopEdit(const Loop&)> plan) {
  if (hasFunclets(function)) return Change::None;
  Change change = Change::None;
  HashSet<const Block*> settled;
  for (unsigned round = 0; round < rounds; ++round) {
    change |= simplifyLoops(function, context);
    LoopForest& forest = context.analyses().loops();
    std::vector<const Loop*> chosen;
    HashSet<const Loop*> mustWait;
    for (const Loop* loop : forest.innerFirst()) {
      if (!mustWait.contains(loop)) {
        if (settled.contains(loop->header()) || !isSimple(*loop) || !plan(*loop)) {
          settled.insert(loop->header());
          continue;
        }
        chosen.push_back(loop);
      }
      mustWait.insert(loop->parent());
    }
    if (chosen.empty()) break;

    closeLoops(chosen, context.dominators());
    for (const Loop* loop : chosen) {
      // Closing has put phis between the loops, so each plan is made afresh.
      if (const LoopEdit edit = plan(*loop)) edit();
      forest.adoptNewBlocks(function.blockIdLimit(), loop->parent());
    }
    tidy(function, context);
    change = Change::ControlFlow;
  }
  return change;
}

std::vector<Block*> blocksInOrder(const Loop& loop, const DominatorTree& tree) {
  std::vector<Block*> blocks(loop.blocks().begin(), loop.blocks().end());
  if (loop.height() != 0)
    std::ranges::sort(blocks, {}, [&](const Block* block) { return tree.position(block); });
  return blocks;
}

bool anyInstruction(const Loop& loop, FunctionRef<bool(const Instruction*)> test) {
  return std::ranges::any_of(
      loop.blocks(), [&](const Block* block) { return std::ranges::any_of(block->instructions(), test); });
}

bool isUsedOutside(const Instruction* instruction, const Loop& loop) {
  return std::ranges::any_of(instruction->users(),
                             [&](const Instruction* user) { return !loop.contains(user->block()); });
}

FirstRound::FirstRound(const Loop& loop, PassContext& context)
    : tree_(context.dominators()), latch_(loop.latch()), last_(latch_->terminator()) {
  for (Block* block : blocksInOrder(loop, tree_)) {
    if (block != loop.header() && !allCyclesEnd({&block, 1}, context.loops(), tree_)) {
      last_ = block->first();
      return;
    }
    for (const Instruction* instruction : block->instructions()) {
      if (alwaysContinues(instruction) &&
          std::ranges::all_of(instruction->successors(),
                              [&](const Block* next) { return loop.contains(next); }))
        continue;
      last_ = instruction;
      return;
    }
  }
}

bool FirstRound::reaches(const Instruction* instruction) const {
  const Block* block = instruction->block();
  if (last_->isErased() || !tree_.dominates(block, latch_)) return false;
  return block == last_->block() ? !last_->comesBefore(instruction)
                                 : tree_.position(block) < tree_.position(last_->block());
}

} // namespace miniopt
