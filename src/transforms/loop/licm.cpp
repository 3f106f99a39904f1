// licm: moves out of a loop what is the same in every round, or needed only afterwards, and keeps in a
// register memory that the loop alone uses.
//
//   loop: %k = mul i32 %a, %b                  %k = mul i32 %a, %b
//         %s = load i32, ptr @sum              %first = load i32, ptr @sum
//         %t = add i32 %s, %k           =>     loop: %s = phi i32 [ %first, ... ], [ %t, %loop ]
//         store i32 %t, ptr @sum                     %t = add i32 %s, %k
//                                              end:  store i32 %t, ptr @sum
//
// What may fault is hoisted only if the first round is sure to reach it, so rotate loops first.
#include "analysis/call_graph.h"
#include "analysis/pragmas.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_memory.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/promises.h"

#include <algorithm>

namespace miniopt {
namespace {

class Mover {
public:
  Mover(const Loop& loop, FunctionContext& context)
      : loop_(loop), context_(context), memory_(loop), firstRound_(loop, context),
        blocks_(blocksInOrder(loop, context.dominators())) {}

  size_t run() {
    size_t changes = context_.counted("instructions hoisted", hoist());
    if (context_.counted("places promoted", memory_.promote(firstRound_, context_)) != 0) {
      // The loads that were in the way are gone, so what depended on them may be invariant now.
      changes += 1 + context_.counted("instructions hoisted", Mover(loop_, context_).hoist());
    }
    return changes + context_.counted("instructions sunk", sink());
  }

private:
  bool canHoist(const Instruction* instruction, bool followsEffects) {
    const Effects effects = effectsOf(instruction);
    if ((effects & (effect::Writes | effect::Pinned | effect::MayUnwind)) != 0 ||
        instruction->type()->isVoid())
      return false;
    if (!std::ranges::all_of(instruction->operands(),
                             [&](const Value* operand) { return loop_.isInvariant(operand); }))
      return false;
    if (instruction->isCall() && isUnsplitCoroutine(*instruction->function())) return false;
    if (const Instruction* clobber =
            (effects & effect::Reads) != 0 ? memory_.findClobber(instruction) : nullptr) {
      context_.missed(instruction, "{} is not hoisted, since the loop may change what it reads", instruction)
          .because(clobber, "this may write it");
      return false;
    }
    if (isSafeToSpeculate(instruction) ||
        (firstRound_.reaches(instruction) && !(followsEffects && (effects & effect::MayNotReturn) != 0)))
      return true;
    context_.missed(instruction,
                    "{} is not hoisted, since it may fault, and the loop does not always reach it",
                    instruction);
    return false;
  }

  size_t hoist() {
    size_t count = 0;
    bool followsEffects = false;
    Instruction* position = loop_.preheader()->terminator();
    for (const Block* block : blocks_) {
      // The writes of an inner loop may come later in the order than what follows that loop.
      followsEffects = followsEffects || !loop_.containsDirectly(block);
      for (Instruction* instruction : block->instructions()) {
        if (!canHoist(instruction, followsEffects)) {
          followsEffects = followsEffects || mayWrite(instruction);
          continue;
        }
        context_.done(instruction, "{} is hoisted out of the loop", instruction);
        if (!firstRound_.reaches(instruction)) prepareForSpeculation(instruction);
        instruction->moveBefore(position);
        ++count;
      }
    }
    return count;
  }

  size_t sink() {
    const SmallVector<Block*, 4> exits = loop_.exitBlocks();
    const DominatorTree& tree = context_.dominators();
    size_t count = 0;
    for (size_t index = blocks_.size(); index-- > 0;) {
      for (Instruction* instruction : blocks_[index]->reversed()) {
        // This spares most instructions the search, for an interpreter's loop has hundreds of exits.
        const auto isOutside = [&](const Use& use) { return !loop_.contains(blockOfUse(use)); };
        if (!std::ranges::all_of(instruction->uses(), isOutside)) continue;
        if (instruction->isUnused() || effectsOf(instruction) != 0 || instruction->isCall()) continue;
        const auto* exit = std::ranges::find_if(exits, [&](const Block* candidate) {
          return std::ranges::all_of(instruction->uses(), [&](const Use& use) {
            return tree.dominates(candidate, blockOfUse(use));
          });
        });
        if (exit == exits.end()) continue;
        context_.done(instruction, "{} is computed after the loop, where alone it is used", instruction);
        instruction->moveBefore((*exit)->firstInsertionPoint());
        ++count;
      }
    }
    return count;
  }

  const Loop& loop_;
  FunctionContext& context_;
  LoopMemory memory_;
  FirstRound firstRound_;
  std::vector<Block*> blocks_;
};

} // namespace

void runLicm(Function& function, FunctionContext& context) {
  if (context.loops().outerFirst().empty() || callsReturnsTwice(function)) return;
  visitLoops(function, context, [&](const Loop& loop) {
    if (!Pragmas(loop).has("llvm.licm.disable")) Mover(loop, context).run();
  });
}

} // namespace miniopt
