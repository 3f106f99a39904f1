// Only rewrites that give the same bits for every input.
#include "transforms/peephole/combiners.h"

#include <cmath>

namespace miniopt {
namespace {

/// The float that this double was widened from, or is equal to.
Value* asFloat(Value* wide) {
  if (!wide->type()->is(TypeKind::Double)) return nullptr;
  if (const Instruction* widening = wide->as(Opcode::FPExt))
    return widening->operand(0)->type()->is(TypeKind::Float) ? widening->operand(0) : nullptr;
  const double number = floatValue(wide).value_or(NAN);
  return static_cast<float>(number) == number
             ? makeFloat(wide->context().keywordType(TypeKind::Float), number)
             : nullptr;
}

/// The same operation on floats, if both operands are floats at heart.
Value* narrowed(const Instruction* wide, Instruction* position) {
  Value* left = asFloat(wide->operand(0));
  Value* right = asFloat(wide->operand(1));
  if (!left || !right || position->function()->mayFlushSubnormals()) return nullptr;
  IRBuilder builder(position);
  return wide->is(Opcode::FCmp) ? builder.createCompare(wide->predicate(), left, right)
                                : builder.createBinary(wide->opcode(), left, right);
}

Value* multiplyByReciprocal(Instruction* division) {
  const double divisor = floatValue(division->operand(1)).value_or(NAN);
  int exponent = 0;
  // The reciprocal of a power of two is exact, and within these bounds it is normal in every type.
  if (std::abs(std::frexp(divisor, &exponent)) != 0.5 || std::abs(exponent) > 120) return nullptr;
  return IRBuilder(division).createBinary(Opcode::FMul, division->operand(0),
                                          makeFloat(division->type(), 1 / divisor), division->flags());
}

Value* absorbNegation(Instruction* sum) {
  const Instruction* negation = sum->operand(1)->as(Opcode::FNeg);
  // Flushing may turn a subnormal of either sign into +0.
  if (!negation || sum->function()->mayFlushSubnormals()) return nullptr;
  return IRBuilder(sum).createBinary(sum->is(Opcode::FAdd) ? Opcode::FSub : Opcode::FAdd, sum->operand(0),
                                     negation->operand(0), sum->flags());
}

Value* rewrite(Instruction* instruction) {
  auto* inner = instruction->operandCount() != 0 ? instruction->operand(0)->as<Instruction>() : nullptr;
  switch (instruction->opcode()) {
  case Opcode::FDiv: return multiplyByReciprocal(instruction);
  case Opcode::FAdd:
  case Opcode::FSub: return absorbNegation(instruction);
  case Opcode::FCmp: return narrowed(instruction, instruction);
  // A double has more than twice a float's digits, so rounding one operation twice gives the same as once.
  case Opcode::FPTrunc:
    return inner && inner->hasOneUse() && isBinary(inner->opcode()) && !inner->is(Opcode::FRem) &&
                   instruction->type()->is(TypeKind::Float)
               ? narrowed(inner, instruction)
               : nullptr;
  case Opcode::FPExt:
    return inner && inner->is(Opcode::FPExt) && !instruction->function()->mayFlushSubnormals()
               ? IRBuilder(instruction).createCast(Opcode::FPExt, inner->operand(0), instruction->type())
               : nullptr;
  default: return nullptr;
  }
}

} // namespace

Value* combineFloat(Instruction* instruction, FunctionContext&) {
  return instruction->function()->has(Attr::StrictFp) ? nullptr : rewrite(instruction);
}

} // namespace miniopt
