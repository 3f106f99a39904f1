// loop-rotate: moves a loop's test from its top to its bottom, and puts a copy of it in front.
//
//   while (i < n) { body }   =>   if (i < n) do { body } while (i < n);
//
// Each round then has one branch, and the body is sure to run once the loop is entered, which licm needs.
//
//   1. Choose the loops that are left from the header, and not yet from the bottom.
//   2. Copy each header in front of its loop, as the guard, and move the header itself after the latch.
//   3. Repair SSA form: each value of a header now has two definitions.
//   4. Simplify the guards, which know the first round's values and often fold away.
//
// The header is copied, so it must be small.
#include "analysis/costs.h"
#include "analysis/pragmas.h"
#include "ir/builder.h"
#include "ir/edges.h"
#include "ir/restrictions.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/simplify.h"
#include "transforms/utils/ssa_repair.h"

#include <algorithm>

namespace miniopt {
namespace {

// Room for a test with a few loads and some arithmetic. The function grows by this much for each loop.
constexpr unsigned LargestHeader = 16;

bool leaves(const Block* block, const Loop& loop) {
  return std::ranges::any_of(block->successors(), [&](const Block* next) { return !loop.contains(next); });
}

bool testsAtTop(const Loop& loop) {
  const Block* header = loop.header();
  const Block* latch = loop.latch();
  if (!header->terminator()->is(Opcode::CondBr) || !leaves(header, loop)) return false;
  if (!latch->terminator()->is(Opcode::Br)) return false;
  // A test just above a latch that costs nothing is as good as at the bottom.
  const Block* above = latch->singlePredecessor();
  const bool testsAtBottom = above && leaves(above, loop) && sizeOf(latch) == 0;
  return !testsAtBottom;
}

bool shouldRotate(const Loop& loop, FunctionContext& context) {
  const Block* header = loop.header();
  if (!testsAtTop(loop) || header->isAddressTaken()) return false;
  // In other blocks, a phi will choose between a value and its copy.
  const auto canBeServed = [&](const Use& use) { return blockOfUse(use) == header || mayBeRerouted(use); };
  const auto canBeCopied = [&](const Instruction* instruction) {
    return canDuplicate(instruction) && !instruction->is(Opcode::Alloca) &&
           std::ranges::all_of(instruction->uses(), canBeServed);
  };
  const bool isSmall = sizeOf(header) <= context.parameter("threshold", LargestHeader);
  if (isSmall && std::ranges::all_of(header->instructions(), canBeCopied)) return true;
  context.missed(header,
                 "this loop keeps its test at the top, since its header is too large or cannot be copied");
  return false;
}

/// Returns the copy of the header.
Block* rotate(const Loop& loop, SsaRepair& repair) {
  Block* header = loop.header();
  Block* preheader = loop.preheader();
  Block* latch = loop.latch();
  // The header will end the round before, so what the body takes from it then comes from another round.
  forgetParallelAccesses(header);
  Cloner cloner(*header->function(), ".first");
  Block* guard = cloner.cloneBlocks({&header, 1}, preheader)[0];
  for (Instruction* phi : header->phis()) {
    auto* twin = cloner[phi]->as<Instruction>();
    twin->removeIncoming(twin->incomingIndex(latch));
    phi->removeIncoming(phi->incomingIndex(preheader));
  }
  preheader->terminator()->setSuccessor(0, guard);
  for (Block* successor : header->successors()) copyPhiEntries(successor, header, guard);
  for (Instruction* original : header->instructions())
    if (!original->isTerminator()) repair.noteCopy(original, guard, cloner[original]);

  header->moveAfter(latch);
  header->terminator()->setAttachment("llvm.loop", latch->terminator()->attachment("llvm.loop"));
  latch->terminator()->setAttachment("llvm.loop", nullptr);
  return guard;
}

void simplifyGuard(const Block* guard, const DominatorTree& tree) {
  for (Instruction* instruction : guard->instructions()) {
    if (instruction->type()->isVoid()) continue;
    if (Value* known = simplify(instruction, &tree)) instruction->replaceAndErase(known);
  }
  for (Instruction* instruction : guard->reversed()) eraseIfDead(instruction);
}

} // namespace

void runLoopRotate(Function& function, FunctionContext& context) {
  std::vector<const Loop*> chosen;
  visitLoops(function, context, [&](const Loop& loop) {
    if (shouldRotate(loop, context)) chosen.push_back(&loop);
  });
  if (chosen.empty()) return;

  SsaRepair repair;
  std::vector<Block*> guards;
  for (const Loop* loop : chosen) {
    context.done(loop->header(), "this loop's test moves to its bottom");
    guards.push_back(rotate(*loop, repair));
  }
  context.count("loops rotated", chosen.size());
  repair.mend(function, context.dominators());

  for (const Block* guard : guards) simplifyGuard(guard, context.dominators());
  for (const Block* guard : guards) foldTerminator(guard->terminator());
  removeUnreachableBlocks(function);
  mergeBlocks(function);
}

} // namespace miniopt
