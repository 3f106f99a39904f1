// Rewrites conditions, and the branches, selects and switches that test them.
#include "analysis/definedness.h"
#include "transforms/peephole/combiners.h"
#include "transforms/peephole/rule_support.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

/// The `x` of `xor x, true`.
Value* negatedIn(Value* value) {
  const Instruction* negation = value->as(Opcode::Xor);
  if (!negation || negation->operand(1) != makeBool(value->context(), true)) return nullptr;
  return negation->operand(0);
}

/// Unlike `and` and `or`, a select hides poison in the side that it does not choose.
Value* useLogic(Instruction* select, Opcode opcode, Value* second, const Vocabulary& vocabulary) {
  if (!vocabulary.allows(opcode) || !isNeverPoison(second)) return nullptr;
  return IRBuilder(select).createBinary(opcode, select->condition(), second);
}

/// `switch (x + 3)` with a case 5 becomes `switch x` with a case 2.
Value* switchBeforeSum(Instruction* choice, const Instruction* sum) {
  const Integer* added = intValue(sum->operand(1));
  if (!added) return nullptr;
  for (unsigned index = 0; index < choice->caseCount(); ++index)
    choice->setCaseValue(index, makeInt(choice->context(), *intValue(choice->caseValue(index)) - *added));
  choice->setOperand(0, sum->operand(0));
  return choice;
}

/// Switches on the narrow value, if every case is one that the extension can give.
Value* switchBeforeExtension(Instruction* choice, const Instruction* extension) {
  const unsigned narrowWidth = extension->operand(0)->type()->width();
  const auto narrowCase = [&](unsigned index) {
    return intValue(choice->caseValue(index))->zext(narrowWidth);
  };
  for (unsigned index = 0; index < choice->caseCount(); ++index) {
    const Integer& wide = *intValue(choice->caseValue(index));
    const Integer narrow = narrowCase(index);
    const Integer extended =
        extension->is(Opcode::ZExt) ? narrow.zext(wide.width()) : narrow.sext(wide.width());
    if (extended != wide) return nullptr;
  }
  for (unsigned index = 0; index < choice->caseCount(); ++index)
    choice->setCaseValue(index, makeInt(choice->context(), narrowCase(index)));
  choice->setOperand(0, extension->operand(0));
  return choice;
}

} // namespace

/// `not (a < b)` becomes `a >= b`.
Value* combineXor(Instruction* negation) {
  if (!negatedIn(negation)) return nullptr;
  auto* compare = negation->operand(0)->as<Instruction>();
  if (!compare || !isCompare(compare->opcode()) || !compare->hasOneUse()) return nullptr;
  return IRBuilder(negation).createInverse(compare);
}

/// A branch on `not x` becomes one on `x`, with its targets exchanged.
Value* combineBranch(Instruction* branch) {
  Value* plain = negatedIn(branch->condition());
  if (!plain) return nullptr;
  branch->setOperand(0, plain);
  swapBranchTargets(branch);
  return branch;
}

/// `select a, b, false` becomes `and a, b`, and `select a, true, b` becomes `or a, b`.
Value* combineSelect(Instruction* select, const Vocabulary& vocabulary) {
  if (!select->type()->isInteger(1)) return nullptr;
  Value* ifTrue = select->operand(1);
  Value* ifFalse = select->operand(2);
  if (isZero(ifFalse)) return useLogic(select, Opcode::And, ifTrue, vocabulary);
  if (ifTrue == makeBool(select->context(), true)) return useLogic(select, Opcode::Or, ifFalse, vocabulary);
  return nullptr;
}

Value* combineSwitch(Instruction* choice) {
  const auto* computed = choice->condition()->as<Instruction>();
  if (!computed || !rule_support::isPlainInteger(computed)) return nullptr;
  if (computed->is(Opcode::Add)) return switchBeforeSum(choice, computed);
  if (computed->isAnyOf(Opcode::ZExt, Opcode::SExt)) return switchBeforeExtension(choice, computed);
  return nullptr;
}

} // namespace miniopt
