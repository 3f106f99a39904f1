// Turns a chain of tests of one value into a switch, and a switch that is really one test into a branch.
//
//   if (x == 1) A; else if (x == 2) B; else C;   =>   switch (x) { case 1: A; case 2: B; default: C; }
//   switch (x) { case 4, 5, 6: A; default: B; }  =>   if (x - 4 < 3, unsigned) A; else B;
#include "ir/edges.h"
#include "support/hash_map.h"
#include "support/small_vector.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"

namespace miniopt {
namespace {

// Adding a case looks at all that are there.
constexpr size_t MostGatheredCases = 256;
// Each case is compared with all before it. An order has three values.
constexpr unsigned MostCasesCompared = 4;

struct Case {
  Constant* value;
  Block* destination;
};

/// A switch, or a branch on `x == constant`, seen alike. Anything else has no subject.
struct Test {
  Value* subject = nullptr;
  Block* otherwise = nullptr;
  SmallVector<Case, 4> cases = {};
};

Test testOfSwitch(const Instruction* choice) {
  if (choice->caseCount() > MostGatheredCases) return {};
  Test test{choice->condition(), choice->successor(0)};
  for (unsigned index = 0; index < choice->caseCount(); ++index)
    test.cases.push_back({choice->caseValue(index), choice->successor(index + 1)});
  return test;
}

Test testOf(const Instruction* terminator) {
  if (terminator->is(Opcode::Switch)) return testOfSwitch(terminator);
  // Of the other terminators, only a conditional branch can start with a compare.
  const Instruction* compare = terminator->operand(0)->as(Opcode::ICmp);
  if (!compare || !isEquality(compare->predicate())) return {};
  if (!compare->operand(1)->is<ConstantInt>()) return {};
  // A compare with other users would stay, and the weights would be lost.
  if (!compare->hasOneUse() || weightsOf(terminator)) return {};
  Block* ifEqual = terminator->successor(0);
  Block* otherwise = terminator->successor(1);
  if (compare->predicate() == Predicate::Ne) std::swap(ifEqual, otherwise);
  return {compare->operand(0), otherwise, {Case{compare->operand(1)->as<Constant>(), ifEqual}}};
}

/// It holds nothing but its branch or switch, and perhaps the condition of that.
bool onlyTests(const Block* block) {
  const Instruction* terminator = block->terminator();
  if (block->first() == terminator) return true;
  return block->first() == terminator->condition() && block->first()->next() == terminator;
}

/// A destination of both blocks has phis that tell them apart.
bool phisWouldConflict(const Block* outer, const Block* block) {
  for (const Block* destination : block->successors()) {
    if (!destination->hasPhis()) continue;
    const bool isShared = std::ranges::count(outer->successors(), destination) != 0;
    if (isShared && !phisAgree(destination, outer, block)) return true;
  }
  return false;
}

/// Replaces the test of `outer`, and that of its default `block`, by one switch.
void joinTests(Block* outer, const Test& earlier, Block* block, const Test& later) {
  Instruction* first = outer->terminator();
  Instruction* choice =
      IRBuilder(first).create(Opcode::Switch, first->type(), {later.subject, later.otherwise});
  copyPhiEntries(later.otherwise, block, outer);
  for (const auto& [value, destination] : earlier.cases) choice->addCase(value, destination);
  for (const auto& [value, destination] : later.cases) {
    // A value that the earlier test takes never gets to the later.
    if (std::ranges::count(earlier.cases, value, &Case::value) != 0) continue;
    choice->addCase(value, destination);
    copyPhiEntries(destination, block, outer);
  }
  choice->setAttachment("llvm.loop", first->attachment("llvm.loop"));
  eraseWithDeadOperands(first);
  eraseDeadBlocks({&block, 1});
}

bool dropCasesOfDefault(Instruction* choice) {
  Block* otherwise = choice->successor(0);
  const unsigned before = choice->caseCount();
  // Backwards, since the last case takes the place of one that is removed.
  for (unsigned index = before; index-- > 0;) {
    if (choice->successor(index + 1) != otherwise) continue;
    removePhiEntries(otherwise, choice->block());
    choice->removeCase(index);
  }
  return choice->caseCount() != before;
}

/// Both do nothing but give the same values to the phis of one block.
bool areEqualArms(const Block* first, const Block* second) {
  const auto onlyBranches = [](const Block* arm) {
    return arm->first()->is(Opcode::Br) && !arm->first()->attachment("llvm.loop");
  };
  if (!onlyBranches(first) || !onlyBranches(second)) return false;
  const Block* merge = first->successors()[0];
  return merge == second->successors()[0] && phisAgree(merge, first, second);
}

/// Lets two cases that choose the same values share an arm, so that a switch of three may become one test.
bool shareEqualArms(Instruction* choice) {
  if (choice->caseCount() > MostCasesCompared) return false;
  // Successor 0 is the default.
  for (unsigned later = 2; later < choice->successorCount(); ++later) {
    for (unsigned earlier = 1; earlier < later; ++earlier) {
      Block* arm = choice->successor(earlier);
      if (arm == choice->successor(later)) break;
      if (!areEqualArms(arm, choice->successor(later))) continue;
      choice->setSuccessor(later, arm);
      return true;
    }
  }
  return false;
}

/// If the default is never taken and the cases go to two places at most, the commoner becomes the default.
bool reuseDeadDefault(Instruction* choice) {
  if (!isDeadEnd(choice->successor(0))) return false;
  Block* first = choice->successor(1);
  Block* second = nullptr;
  unsigned toFirst = 0;
  for (unsigned index = 0; index < choice->caseCount(); ++index) {
    Block* destination = choice->successor(index + 1);
    if (destination == first)
      ++toFirst;
    else if (second && destination != second)
      return false;
    else
      second = destination;
  }
  Block* commoner = 2 * toFirst > choice->caseCount() ? first : second;
  copyPhiEntries(commoner, choice->block(), choice->block());
  choice->setSuccessor(0, commoner);
  return true;
}

/// `switch (c ? 1 : 2)` only asks about `c`.
bool replaceChoiceOfConstants(Instruction* choice) {
  const Instruction* select = choice->condition()->as(Opcode::Select);
  if (!select || choice->attachment("llvm.loop")) return false;
  Block* ifTrue = destinationFor(choice, select->operand(1));
  Block* ifFalse = destinationFor(choice, select->operand(2));
  if (!ifTrue || !ifFalse) return false;
  IRBuilder builder(choice);
  // A branch on `c` would be undefined if that is undef, even though the switch has one way to go.
  const Instruction* branch = ifTrue == ifFalse ? builder.createBr(ifTrue)
                                                : builder.createCondBr(select->condition(), ifTrue, ifFalse);
  for (Block* destination : branch->successors())
    copyPhiEntries(destination, choice->block(), choice->block());
  for (Block* destination : choice->successors()) removePhiEntries(destination, choice->block());
  eraseWithDeadOperands(choice);
  return true;
}

/// The least case, if the cases are consecutive numbers with one destination.
std::optional<Integer> startOfOnlyRange(const Instruction* choice) {
  if (!intValue(choice->caseValue(0))) return std::nullopt; // Too wide to compute with.
  Integer low = *intValue(choice->caseValue(0));
  Integer high = low;
  for (unsigned index = 1; index < choice->caseCount(); ++index) {
    if (choice->successor(index + 1) != choice->successor(1)) return std::nullopt;
    const Integer& value = *intValue(choice->caseValue(index));
    if (value.slt(low)) low = value;
    if (high.slt(value)) high = value;
  }
  const Integer distance = high - low;
  if (distance.asUnsigned() != choice->caseCount() - 1) return std::nullopt;
  // With a case for every value of the type, their number does not fit in it.
  if (distance.isAllOnes()) return std::nullopt;
  return low;
}

Value* createRangeTest(IRBuilder& builder, const Instruction* choice, const Integer& low) {
  Value* subject = choice->condition();
  if (choice->caseCount() == 1) return builder.createCompare(Predicate::Eq, subject, choice->caseValue(0));
  // What is below `low` wraps round to a large number, so one compare checks both ends.
  Value* offset = builder.createBinary(Opcode::Add, subject, makeInt(builder.context(), -low));
  return builder.createCompare(Predicate::Ult, offset, makeInt(subject->type(), choice->caseCount()));
}

bool replaceRangeWithBranch(Instruction* choice, const Vocabulary& vocabulary) {
  const std::optional<Integer> low = startOfOnlyRange(choice);
  if (!low) return false;
  if (choice->caseCount() > 1 && !vocabulary.allows(Predicate::Ult)) return false;
  Block* destination = choice->successor(1);
  IRBuilder builder(choice);
  Value* inRange = createRangeTest(builder, choice, *low);
  Instruction* branch = builder.createCondBr(inRange, destination, choice->successor(0));
  branch->setAttachment("llvm.loop", choice->attachment("llvm.loop"));
  // A phi has an entry for each edge, and only one edge is left.
  for (unsigned extra = 1; extra < choice->caseCount(); ++extra)
    removePhiEntries(destination, choice->block());
  choice->erase();
  return true;
}

bool isTooLargeToGather(const Instruction* terminator) {
  return terminator->is(Opcode::Switch) && terminator->caseCount() > MostGatheredCases;
}

} // namespace

bool gatherIntoSwitch(Block* block, const Vocabulary& vocabulary) {
  if (!onlyTests(block) || block->isAddressTaken() || !vocabulary.allows(Opcode::Switch)) return false;
  const Test later = testOf(block->terminator());
  if (!later.subject) return false;
  Block* outer = block->singlePredecessor();
  const Test earlier = testOf(outer->terminator());
  if (earlier.subject != later.subject || earlier.otherwise != block) return false;
  // The switch has room for the pragmas of only one of the two.
  if (block->terminator()->attachment("llvm.loop")) return false;
  if (phisWouldConflict(outer, block)) return false;
  joinTests(outer, earlier, block, later);
  return true;
}

void explainGatheringBudget(const Block* block, const Journal& journal) {
  const Block* outer = block->singlePredecessor();
  const Instruction* second = block->terminator();
  if (!outer || !second->isAnyOf(Opcode::CondBr, Opcode::Switch) || !onlyTests(block)) return;
  const Instruction* first = outer->terminator();
  if (!isTooLargeToGather(first) && !isTooLargeToGather(second)) return;
  const auto subjectOf = [](const Instruction* terminator) {
    return terminator->is(Opcode::Switch) ? terminator->condition() : testOf(terminator).subject;
  };
  if (subjectOf(first) != subjectOf(second)) return;
  journal.missed(block, "this test is not joined with the one before, since a switch has more than {} cases",
                 MostGatheredCases);
}

bool shrinkSwitch(Block* block, const Vocabulary& vocabulary) {
  Instruction* choice = block->terminator();
  if (dropCasesOfDefault(choice)) return true;
  if (replaceChoiceOfConstants(choice)) return true;
  if (shareEqualArms(choice)) return true;
  if (reuseDeadDefault(choice)) return true;
  return replaceRangeWithBranch(choice, vocabulary);
}

} // namespace miniopt
