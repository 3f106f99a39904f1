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

/// A switch, or a branch on `x == constant`, seen alike.
struct Test {
  Value* subject = nullptr;
  Block* otherwise = nullptr;
  SmallVector<std::pair<Constant*, Block*>, 4> cases = {};
};

Test testOf(const Instruction* terminator) {
  if (terminator->is(Opcode::Switch) && terminator->caseCount() <= MostGatheredCases) {
    Test test{terminator->condition(), terminator->successor(0)};
    for (unsigned index = 0; index < terminator->caseCount(); ++index)
      test.cases.emplace_back(terminator->caseValue(index), terminator->successor(index + 1));
    return test;
  }
  // Of the other terminators, only a conditional branch can start with a compare.
  const Instruction* compare = terminator->operand(0)->as(Opcode::ICmp);
  if (!compare || !isEquality(compare->predicate()) || !compare->operand(1)->is<ConstantInt>() ||
      !compare->hasOneUse() || weightsOf(terminator))
    return {};
  const unsigned ifEqual = compare->predicate() == Predicate::Eq ? 0 : 1;
  return {compare->operand(0),
          terminator->successor(1 - ifEqual),
          {{compare->operand(1)->as<Constant>(), terminator->successor(ifEqual)}}};
}

} // namespace

bool gatherIntoSwitch(Block* block, const Vocabulary& vocabulary) {
  Block* outer = block->singlePredecessor();
  Instruction* second = block->terminator();
  const bool onlyTests =
      block->first() == second || (block->first() == second->condition() && block->first()->next() == second);
  if (!onlyTests || block->isAddressTaken() || !vocabulary.allows(Opcode::Switch)) return false;
  const Test inner = testOf(second);
  Instruction* first = outer->terminator();
  const Test earlier = inner.subject ? testOf(first) : Test();
  if (earlier.subject != inner.subject || earlier.otherwise != block || second->attachment("llvm.loop"))
    return false;
  for (const Block* destination : block->successors())
    if (destination->hasPhis() && std::ranges::count(outer->successors(), destination) != 0)
      for (const Instruction* phi : destination->phis())
        if (phi->incomingValue(outer) != phi->incomingValue(block)) return false;

  Instruction* choice =
      IRBuilder(first).create(Opcode::Switch, first->type(), {inner.subject, inner.otherwise});
  copyPhiEntries(inner.otherwise, block, outer);
  for (const auto& [value, destination] : earlier.cases) choice->addCase(value, destination);
  for (const auto& [value, destination] : inner.cases) {
    if (std::ranges::count(earlier.cases, value, &std::pair<Constant*, Block*>::first) != 0) continue;
    choice->addCase(value, destination);
    copyPhiEntries(destination, block, outer);
  }
  choice->setAttachment("llvm.loop", first->attachment("llvm.loop"));
  eraseWithDeadOperands(first);
  eraseDeadBlocks({&block, 1});
  return true;
}

bool shrinkSwitch(Block* block, const Vocabulary& vocabulary) {
  Instruction* choice = block->terminator();
  Block* otherwise = choice->successor(0);
  const unsigned before = choice->caseCount();
  for (unsigned index = before; index-- > 0;) {
    if (choice->successor(index + 1) != otherwise) continue;
    removePhiEntries(otherwise, block);
    choice->removeCase(index);
  }
  if (choice->caseCount() != before || !intValue(choice->caseValue(0))) return choice->caseCount() != before;

  Block* destination = choice->successor(1);
  Integer low = *intValue(choice->caseValue(0));
  Integer high = low;
  for (unsigned index = 1; index < before; ++index) {
    const Integer& value = *intValue(choice->caseValue(index));
    if (choice->successor(index + 1) != destination) return false;
    low = value.slt(low) ? value : low;
    high = high.slt(value) ? value : high;
  }
  if ((high - low).asUnsigned() != before - 1 ||
      (before > 1 && ((high - low).isAllOnes() || !vocabulary.allows(Predicate::Ult))))
    return false;
  IRBuilder builder(choice);
  Value* subject = choice->condition();
  Value* inRange =
      before == 1
          ? builder.createCompare(Predicate::Eq, subject, choice->caseValue(0))
          : builder.createCompare(Predicate::Ult,
                                  builder.createBinary(Opcode::Add, subject, makeInt(block->context(), -low)),
                                  makeInt(subject->type(), before));
  builder.createCondBr(inRange, destination, otherwise)
      ->setAttachment("llvm.loop", choice->attachment("llvm.loop"));
  for (unsigned extra = 1; extra < before; ++extra) removePhiEntries(destination, block);
  choice->erase();
  return true;
}

} // namespace miniopt
