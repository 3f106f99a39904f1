#include "transforms/peephole/rule_support.h"

namespace miniopt::rule_support {

Value* Rewriter::build(Opcode opcode, Value* left, Value* right, Flags flags) const {
  // Where the vocabulary would not add `nsw`, the one that the input had may still stay.
  const Flags inherited = flags & flag::NoSignedWrap & root_->flags();
  return IRBuilder(root_).createBinary(opcode, left, right, vocabulary_->allowed(opcode, flags) | inherited);
}

Value* Rewriter::build(Opcode cast, Value* operand, Type* to, Flags flags) const {
  return IRBuilder(root_).createCast(cast, operand, to, vocabulary_->allowed(cast, flags));
}

Value* Rewriter::build(Opcode, Value* condition, Value* ifTrue, Value* ifFalse) const {
  Value* select = IRBuilder(root_).createSelect(condition, ifTrue, ifFalse);
  // Without the mark, llc may turn the select into a branch.
  const MetadataNode* mark = root_->attachment("unpredictable");
  if (mark && select == root_->previous()) root_->previous()->setAttachment("unpredictable", mark);
  return select;
}

Value* Rewriter::build(Predicate predicate, Value* left, Value* right) const {
  return IRBuilder(root_).createCompare(predicate, left, right);
}

Value* Rewriter::build(Builtin minOrMax, Value* left, Value* right) const {
  IRBuilder builder(root_);
  return vocabulary_->createIntrinsic(builder, minOrMax, left->type(), {left, right});
}

Integer compute(Opcode opcode, const Integer& left, const Integer& right) {
  if (isDivision(opcode) && right.isZero()) return right;
  const bool shiftsOnesIn = opcode == Opcode::AShr && left.isNegative();
  const Integer afterWholeShift(left.width(), shiftsOnesIn ? -1 : 0);
  return evaluateBinary(opcode, left, right).value_or(afterWholeShift);
}

Integer compute(Predicate predicate, const Integer& left, const Integer& right) {
  return truth(evaluateCompare(predicate, left, right));
}

Integer compute(Builtin minOrMax, const Integer& left, const Integer& right) {
  return evaluateCompare(predicateOf(minOrMax), left, right) ? left : right;
}

} // namespace miniopt::rule_support
