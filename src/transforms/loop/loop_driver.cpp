#include "transforms/loop/loop_driver.h"

#include "support/hash_map.h"
#include "transforms/loop/loop_form.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/simplify.h"

namespace miniopt {
namespace {

/// Folds what an edit has made constant, so that the next sweep sees the true size of the loops around it.
void tidy(Function& function, FunctionContext& context) {
  bool foldedAny = true;
  while (foldedAny) {
    removeUnreachableBlocks(function);
    mergeBlocks(function);
    const DominatorTree& tree = context.dominators();
    replaceToFixedPoint(tree, [&](Instruction* instruction) { return simplify(instruction, &tree); });
    foldedAny = false;
    for (const Block* block : function.blocks()) foldedAny |= foldTerminator(block->terminator());
  }
}

/// The loops that have an edit, and no chosen loop inside. `settled` holds the headers of those that have
/// been found to need none, and are not asked about again.
std::vector<const Loop*> chooseApart(const LoopForest& forest, FunctionRef<LoopEdit(const Loop&)> plan,
                                     HashSet<const Block*>& settled) {
  std::vector<const Loop*> chosen;
  HashSet<const Loop*> mustWait;
  for (const Loop* loop : forest.innerFirst()) {
    const auto canBeEdited = [&] { return forest.areAllSimple || isSimple(*loop); };
    if (mustWait.contains(loop)) {
      mustWait.insert(loop->parent());
    } else if (!settled.contains(loop->header()) && canBeEdited() && plan(*loop)) {
      chosen.push_back(loop);
      mustWait.insert(loop->parent());
    } else {
      settled.insert(loop->header());
    }
  }
  return chosen;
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
  const LoopForest& forest = context.loops();
  for (const Loop* loop : forest.innerFirst()) {
    const bool isLowestTooTall = loop->height() == Loop::TallestOptimized + 1;
    if (isLowestTooTall) {
      context.missed(
          loop->header(),
          "this loop, and those around it, are left alone: more than {} levels of loops are inside",
          Loop::TallestOptimized);
    }
    if (forest.areAllSimple || isSimple(*loop)) visit(*loop);
  }
}

void rebuildLoops(Function& function, FunctionContext& context, unsigned mostSweeps,
                  FunctionRef<LoopEdit(const Loop&)> plan) {
  if (hasFunclets(function)) return;
  HashSet<const Block*> settled;
  for (unsigned sweep = 1; sweep <= mostSweeps; ++sweep) {
    simplifyLoops(function, context);
    const std::vector<const Loop*> chosen = chooseApart(context.loops(), plan, settled);
    if (chosen.empty()) break;
    if (sweep == mostSweeps && mostSweeps > 1)
      context.missed(chosen[0]->header(),
                     "the pass stops after this edit: it makes at most {} sweeps over the loops", mostSweeps);

    editApart(function, chosen, plan, context);
    tidy(function, context);
  }
}

} // namespace miniopt
