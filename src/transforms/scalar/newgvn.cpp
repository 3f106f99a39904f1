// newgvn: removes values that always equal an earlier one, also where only induction shows it.
//
//   %i = phi i32 [ 1, %entry ], [ %i1, %loop ]          %i = phi i32 [ 1, %entry ], [ %i1, %loop ]
//   %k = phi i32 [ 1, %entry ], [ %k1, %loop ]
//   %i1 = mul i32 %i, 3                           =>    %i1 = mul i32 %i, 3
//   %k1 = mul i32 %k, 3
//   %d = sub i32 %i1, %k1                               ; %d is 0
//
// 1. Sort the values into classes of equal ones, by optimistic value numbering (Simpson, Value-Driven
//    Redundancy Elimination, 1996). value_numbers.h has its steps, and `print<value-numbers;steps>` shows
//    them.
// 2. Walk the dominator tree. Replace a value by the constant or argument in its class, or by a member that
//    dominates it. If there is none, it stays, and stands for the members that it dominates.
// 3. Run gvn, which knows memory, unless the parameter `only-numbering` is given.
//
// Steps 1 and 2 add no instruction, so a phi of expressions is used only if it is there. They take every edge
// as possible, and learn nothing from the condition of a branch.
#include "support/hash_map.h"
#include "transforms/scalar/gvn.h"
#include "transforms/scalar/value_numbers.h"

namespace miniopt {
namespace {

/// Step 2. Returns each redundant instruction with what replaces it.
std::vector<std::pair<Instruction*, Value*>> findRedundant(const ValueNumbers& numbers,
                                                           const DominatorTree& tree) {
  std::vector<std::pair<Instruction*, Value*>> redundant;
  // In preorder, a member that does not dominate one block dominates no later one. So one for a class will
  // do.
  HashMap<const Value*, Instruction*> lastKept;
  for (const Block* block : tree.preorder()) {
    for (Instruction* member : block->instructions()) {
      Value* number = numbers[member];
      Instruction* kept = lookup(lastKept, number);
      if (!number->is<Instruction>())
        redundant.emplace_back(member, number);
      else if (kept && (kept->block() == block || tree.isAvailable(kept, member)))
        redundant.emplace_back(member, kept);
      else
        lastKept[number] = member;
    }
  }
  return redundant;
}

} // namespace

void runNewGvn(Function& function, FunctionContext& context) {
  const DominatorTree& tree = context.dominators();
  if (const std::optional<ValueNumbers> numbers = numberValues(function, tree)) {
    for (const auto& [instruction, equal] : findRedundant(*numbers, tree)) {
      context.done(instruction, "{} always equals {}", instruction, equal);
      context.count(isPhi(instruction) ? "phis removed" : "expressions removed");
      instruction->replaceAndErase(equal);
    }
  } else {
    context.missed(function.entry(), "the value numbers have not settled after {} rounds",
                   MostNumberingRounds);
  }
  if (!context.hasParameter("only-numbering")) runGvn(function, context);
}

} // namespace miniopt
