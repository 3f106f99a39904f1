#include "transforms/loop/loop_driver.h"

#include "support/hash_map.h"
#include "transforms/loop/loop_form.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/simplify.h"

namespace miniopt {
namespace {

/// Folds what an edit has made constant, so that the next round sees the true size of the loops around it.
void tidy(Function& function, FunctionContext& context) {
  for (bool foldedAny = true; foldedAny;) {
    removeUnreachableBlocks(function);
    mergeBlocks(function);
    const DominatorTree& tree = context.dominators();
    replaceToFixedPoint(tree, [&](Instruction* instruction) { return simplify(instruction, &tree); });
    foldedAny = false;
    for (const Block* block : function.blocks()) foldedAny |= foldTerminator(block->terminator());
  }
}

/// The loops lie apart, so what was known before one edit still holds for the next loop.
void editApart(const Function& function, std::span<const Loop* const> loops,
               FunctionRef<LoopEdit(const Loop&)> plan, FunctionContext& context) {
  const FunctionAnalyses::Freeze freeze(context.analyses());
  closeLoops(loops, context.dominators());
  // Later loops come first. A plan reads the branches that lead to its loop, which must not be edited yet.
  for (const Loop* loop : loops) {
    // Closing has put phis between the loops, so each plan is made afresh.
    if (const LoopEdit edit = plan(*loop)) edit();
    context.analyses().loops().adoptNewBlocks(function.blockIdLimit(), loop->parent());
  }
}

} // namespace

void visitLoops(Function& function, FunctionContext& context, FunctionRef<void(const Loop&)> visit) {
  if (hasFunclets(function)) return;
  simplifyLoops(function, context);
  for (const Loop* loop : context.loops().innerFirst()) {
    if (loop->height() == Loop::TallestOptimized + 1)
      context.missed(
          loop->header(),
          "this loop, and those around it, are left alone: more than {} levels of loops are inside",
          Loop::TallestOptimized);
    if (isSimple(*loop)) visit(*loop);
  }
}

void rebuildLoops(Function& function, FunctionContext& context, unsigned rounds,
                  FunctionRef<LoopEdit(const Loop&)> plan) {
  if (hasFunclets(function)) return;
  HashSet<const Block*> settled;
  for (unsigned round = 0; round < rounds; ++round) {
    simplifyLoops(function, context);
    std::vector<const Loop*> chosen;
    HashSet<const Loop*> mustWait;
    for (const Loop* loop : context.loops().innerFirst()) {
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

    editApart(function, chosen, plan, context);
    tidy(function, context);
  }
}

} // namespace miniopt
