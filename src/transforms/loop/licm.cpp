// licm: moves out of a loop what is the same in every round, or needed only afterwards, and keeps in a
// register memory that the loop alone uses.
//
//   loop: %k = mul i32 %a, %b                  %k = mul i32 %a, %b
//         %s = load i32, ptr @sum              %first = load i32, ptr @sum
//         %t = add i32 %s, %k           =>     loop: %s = phi i32 [ %first, ... ], [ %t, %loop ]
//         store i32 %t, ptr @sum                     %t = add i32 %s, %k
//                                              end:  store i32 %t, ptr @sum
//
// For each loop, inner ones first:
//   1. Hoist. In the order of the blocks, move an instruction to the preheader if its operands are invariant,
//      the loop does not write what it reads (loop_memory.h), and it is safe to run early. Of some others,
//      a part can be hoisted (invariant_parts.h).
//   2. Promote. Keep in a register each place that only plain loads and stores touch (loop_promotion.h).
//      If there was one, hoist again.
//   3. Sink. In reverse order, move a pure instruction to an exit that comes before all its uses.
//
// With `only-hoist`, whole instructions are hoisted, and nothing else is done.
// What may fault is hoisted only if the first round is sure to reach it, so rotate loops first.
#include "analysis/alias_scopes.h"
#include "analysis/call_graph.h"
#include "analysis/pragmas.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "transforms/loop/invariant_parts.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_memory.h"
#include "transforms/loop/loop_promotion.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/promises.h"

#include <algorithm>

namespace miniopt {
namespace {

/// Above their declaration, a load would seem to belong to the previous run of its scopes.
void leaveScopes(Instruction* instruction) {
  instruction->setAttachment("alias.scope", nullptr);
  instruction->setAttachment("noalias", nullptr);
}

class Mover {
public:
  Mover(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), memory_(loop), firstRound_(loop, context),
        blocks_(blocksInOrder(loop, context.dominators())), onlyHoists_(context.hasParameter("only-hoist")) {}

  void run() {
    hoist();
    if (onlyHoists_) return;
    const size_t promoted = promotePlaces(loop_, memory_, firstRound_, context_);
    context_.count("places promoted", promoted);
    // The loads that were in the way are gone, so what depended on them may be invariant now. A new mover
    // takes a fresh look at the loop's accesses.
    if (promoted != 0) Mover(loop_, context_).hoist();
    sink();
  }

private:
  void hoist() {
    bool followsWrite = false;
    bool followsDeclaration = false;
    Instruction* position = loop_.preheader()->terminator();
    for (const Block* block : blocks_) {
      // The writes of an inner loop may come later in the order than what follows that loop.
      if (!loop_.containsDirectly(block)) followsWrite = true;
      for (Instruction* instruction : block->instructions()) {
        if (canHoist(instruction, followsWrite)) {
          if (followsDeclaration) leaveScopes(instruction);
          hoistBefore(position, instruction);
          continue;
        }
        followsDeclaration |= declaresScope(instruction);
        if (!followsWrite) followsWrite = mayWrite(instruction);
        if (!onlyHoists_) hoistInvariantPart(instruction, loop_, context_);
      }
    }
  }

  /// `followsWrite` says that the first round may write memory before it gets to the instruction.
  bool canHoist(const Instruction* instruction, bool followsWrite) {
    if (instruction->type()->isVoid()) return false;
    if (!hasInvariantOperands(instruction, loop_)) return false;
    const Effects effects = effectsOf(instruction);
    if (mayWrite(effects) || isPinned(effects) || mayUnwind(effects)) return false;
    // A coroutine may wake up on another thread, where even a call that reads nothing gives another result.
    if (instruction->isCall() && isUnsplitCoroutine(*instruction->function())) return false;
    if (mayRead(effects) && !readsUnchangedMemory(instruction)) return false;
    if (canRunEarly(instruction, effects, followsWrite)) return true;
    context_.missed(instruction,
                    "{} is not hoisted, since it may fault, and the loop does not always reach it",
                    instruction);
    return false;
  }

  bool readsUnchangedMemory(const Instruction* reader) {
    const Instruction* clobber = memory_.findClobber(reader);
    if (!clobber) return true;
    context_.missed(reader, "{} is not hoisted, since the loop may change what it reads", reader)
        .because(clobber, memory_.noteOr("this may write it"));
    return false;
  }

  bool canRunEarly(const Instruction* instruction, Effects effects, bool followsWrite) const {
    if (isSafeToSpeculate(instruction)) return true;
    // If it hung before the loop, the write would never happen.
    if (followsWrite && mayNotReturn(effects)) return false;
    return firstRound_.reaches(instruction);
  }

  void hoistBefore(Instruction* position, Instruction* instruction) {
    context_.done(instruction, "{} is hoisted out of the loop", instruction);
    context_.count("instructions hoisted");
    if (!firstRound_.reaches(instruction)) prepareForSpeculation(instruction);
    instruction->moveBefore(position);
  }

  /// Goes backwards, so that an instruction can follow its users out of the loop.
  void sink() {
    const SmallVector<Block*, 4> exits = loop_.exitBlocks();
    const DominatorTree& tree = context_.dominators();
    for (size_t index = blocks_.size(); index-- > 0;) {
      for (Instruction* instruction : blocks_[index]->reversed()) {
        if (!canSink(instruction)) continue;
        Block* exit = findExitBeforeUses(instruction, exits, tree);
        if (!exit) continue;
        context_.done(instruction, "{} is computed after the loop, where alone it is used", instruction);
        context_.count("instructions sunk");
        instruction->moveBefore(exit->firstInsertionPoint());
      }
    }
  }

  bool canSink(const Instruction* instruction) const {
    // This spares most instructions the search for an exit, for an interpreter's loop has hundreds.
    const auto isOutside = [&](const Use& use) { return !loop_.contains(blockOfUse(use)); };
    if (!std::ranges::all_of(instruction->uses(), isOutside)) return false;
    return !instruction->isUnused() && isPure(instruction) && !instruction->isCall();
  }

  static Block* findExitBeforeUses(const Instruction* instruction, std::span<Block* const> exits,
                                   const DominatorTree& tree) {
    for (Block* exit : exits) {
      const auto followsExit = [&](const Use& use) { return tree.dominates(exit, blockOfUse(use)); };
      if (std::ranges::all_of(instruction->uses(), followsExit)) return exit;
    }
    return nullptr;
  }

  const Loop& loop_;
  FunctionContext& context_;
  LoopMemory memory_;
  FirstRound firstRound_;
  std::vector<Block*> blocks_;
  bool onlyHoists_;
};

} // namespace

void runLicm(Function& function, FunctionContext& context) {
  if (context.loops().outerFirst().empty() || callsReturnsTwice(function)) return;
  visitLoops(function, context, [&](const Loop& loop) {
    if (!Pragmas(loop).has("llvm.licm.disable")) Mover(loop, context).run();
  });
}

} // namespace miniopt
