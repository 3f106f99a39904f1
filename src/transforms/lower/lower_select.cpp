// lower-select: replaces each select by a branch and a phi, for a back end that has no conditional move.
//
//                                            entry:      br i1 %c, label %entry.true, label %entry.join
//   %m = select i1 %c, i32 %a, i32 %b   =>   entry.true: br label %entry.join
//                                            entry.join: %m = phi i32 [ %a, %entry.true ], [ %b, %entry ]
//
// 1. Gather the selects that follow each other and have one condition. They share a branch.
// 2. Freeze the condition if it may be undef or poison: a select may have that, and a branch may not.
// 3. Split the block, and turn the selects into phis.
//
// A select whose condition is a vector stays.
#include "transforms/lower/lowering.h"

namespace miniopt {
namespace {

using SelectRun = std::vector<Instruction*>;

/// Step 1.
std::vector<SelectRun> findSelectRuns(const Function& function, const FunctionContext& context) {
  std::vector<SelectRun> runs;
  forEachInstruction(function, [&](Instruction* select) {
    if (!select->is(Opcode::Select)) return;
    if (select->condition()->type()->isVector()) {
      context.missed(select, "{} stays, since it chooses lane by lane", select);
      return;
    }
    const Instruction* last = runs.empty() ? nullptr : runs.back().back();
    const bool joinsLast = last && last == select->previous() && last->condition() == select->condition();
    if (!joinsLast) runs.emplace_back();
    runs.back().push_back(select);
  });
  return runs;
}

/// Step 2. Null if the subset does not allow it.
Value* conditionToBranchOn(Instruction* select, const FunctionContext& context) {
  if (mayOmitFreeze(context)) return select->condition();
  IRBuilder builder(select);
  Value* condition = definite(builder, select->condition());
  if (condition == select->condition() || context.vocabulary.allows(Opcode::Freeze)) return condition;
  condition->as<Instruction>()->erase();
  const std::string lacking[] = {"freeze"};
  warnOfLacking(select, lacking, context);
  return nullptr;
}

} // namespace

void runLowerSelect(Function& function, FunctionContext& context) {
  const std::vector<SelectRun> runs = findSelectRuns(function, context);
  if (!runs.empty()) gatherFixedAllocas(function);
  // From the last, so that no instruction moves to a new block twice.
  for (size_t index = runs.size(); index-- > 0;) {
    Value* condition = conditionToBranchOn(runs[index][0], context);
    if (!condition) continue;
    for (const Instruction* select : runs[index]) context.done(select, "{} is lowered", select);
    context.count("selects lowered", runs[index].size());
    replaceSelectsWithBranch(runs[index], condition);
  }
}

} // namespace miniopt
