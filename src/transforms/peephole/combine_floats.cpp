// Rewrites floating-point arithmetic, but only in ways that give the same number for every input.
#include "transforms/peephole/combiners.h"

#include <cmath>

namespace miniopt {
namespace {

// What `frexp` leaves of a power of two.
constexpr double FractionOfPowerOfTwo = 0.5;
// Within this bound, a power of two and its reciprocal are both normal, even as floats.
constexpr int LargestExponent = 120;

/// The float that this double was widened from, or is equal to.
Value* asFloat(Value* wide) {
  if (!wide->type()->is(TypeKind::Double)) return nullptr;
  if (const Instruction* widening = wide->as(Opcode::FPExt))
    return widening->operand(0)->type()->is(TypeKind::Float) ? widening->operand(0) : nullptr;
  const double number = floatValue(wide).value_or(NAN);
  const bool fitsFloat = static_cast<float>(number) == number;
  return fitsFloat ? makeFloat(wide->context().keywordType(TypeKind::Float), number) : nullptr;
}

/// The same operation on floats, if both operands are floats at heart.
Value* narrowed(const Instruction* wide, Instruction* position) {
  Value* left = asFloat(wide->operand(0));
  Value* right = asFloat(wide->operand(1));
  if (!left || !right || position->function()->mayFlushSubnormals()) return nullptr;
  IRBuilder builder(position);
  if (wide->is(Opcode::FCmp)) return builder.createCompare(wide->predicate(), left, right);
  return builder.createBinary(wide->opcode(), left, right);
}

/// `x / 4.0` becomes `x * 0.25`. Only the reciprocal of a power of two is exact.
Value* multiplyByReciprocal(Instruction* division) {
  const double divisor = floatValue(division->operand(1)).value_or(NAN);
  int exponent = 0;
  const double fraction = std::frexp(divisor, &exponent);
  if (std::abs(fraction) != FractionOfPowerOfTwo || std::abs(exponent) > LargestExponent) return nullptr;
  return IRBuilder(division).createBinary(Opcode::FMul, division->operand(0),
                                          makeFloat(division->type(), 1 / divisor), division->flags());
}

/// The negation of the value, if that takes no more instructions: the `y` of `-y`, or `x * y` for `x * -y`.
Value* withoutSign(Value* value, Instruction* position) {
  if (const Instruction* negation = value->as(Opcode::FNeg)) return negation->operand(0);
  const Instruction* product = value->as(Opcode::FMul);
  if (!product || !product->hasOneUse() || product->block() != position->block()) return nullptr;
  for (const unsigned side : {0U, 1U})
    if (const Instruction* negation = product->operand(side)->as(Opcode::FNeg))
      return IRBuilder(position).createBinary(Opcode::FMul, negation->operand(0), product->operand(1 - side),
                                              product->flags());
  return nullptr;
}

/// `x + -y` and `-y + x` become `x - y`, and `x - -y` becomes `x + y`.
Value* absorbNegation(Instruction* sum) {
  // Flushing may turn a subnormal of either sign into +0.
  if (sum->function()->mayFlushSubnormals()) return nullptr;
  IRBuilder builder(sum);
  const bool adds = sum->is(Opcode::FAdd);
  if (Value* right = withoutSign(sum->operand(1), sum))
    return builder.createBinary(adds ? Opcode::FSub : Opcode::FAdd, sum->operand(0), right, sum->flags());
  Value* left = adds ? withoutSign(sum->operand(0), sum) : nullptr;
  return left ? builder.createBinary(Opcode::FSub, sum->operand(1), left, sum->flags()) : nullptr;
}

/// `x * -1.0` becomes `-x`, and `-x * -y` becomes `x * y`.
Value* moveSignsOfProduct(Instruction* product, const Vocabulary& vocabulary) {
  const Instruction* first = product->operand(0)->as(Opcode::FNeg);
  const Instruction* second = product->operand(1)->as(Opcode::FNeg);
  const bool negates = floatValue(product->operand(1)) == -1.0 && vocabulary.allows(Opcode::FNeg);
  if ((!negates && !(first && second)) || product->function()->mayFlushSubnormals()) return nullptr;
  IRBuilder builder(product);
  if (negates) return builder.create(Opcode::FNeg, product->type(), {product->operand(0)}, product->flags());
  return builder.createBinary(Opcode::FMul, first->operand(0), second->operand(0), product->flags());
}

/// A double has more than twice a float's digits, so rounding one operation twice gives the same as once.
Value* narrowTruncated(Instruction* truncation) {
  const auto* wide = truncation->operand(0)->as<Instruction>();
  if (!wide || !wide->hasOneUse()) return nullptr;
  // `frem` is a call of the C library, and would become a call of another function.
  if (!isBinary(wide->opcode()) || wide->is(Opcode::FRem)) return nullptr;
  if (!truncation->type()->is(TypeKind::Float)) return nullptr;
  return narrowed(wide, truncation);
}

Value* joinExtensions(Instruction* outer) {
  const Instruction* inner = outer->operand(0)->as(Opcode::FPExt);
  if (!inner || outer->function()->mayFlushSubnormals()) return nullptr;
  return IRBuilder(outer).createCast(Opcode::FPExt, inner->operand(0), outer->type());
}

} // namespace

Value* combineFloat(Instruction* instruction, FunctionContext& context) {
  // There the rounding mode and the exception flags count too.
  if (instruction->function()->has(Attr::StrictFp)) return nullptr;
  switch (instruction->opcode()) {
  case Opcode::FDiv: return multiplyByReciprocal(instruction);
  case Opcode::FMul: return moveSignsOfProduct(instruction, context.vocabulary);
  case Opcode::FAdd:
  case Opcode::FSub: return absorbNegation(instruction);
  case Opcode::FCmp: return narrowed(instruction, instruction);
  case Opcode::FPTrunc: return narrowTruncated(instruction);
  case Opcode::FPExt: return joinExtensions(instruction);
  default: return nullptr;
  }
}

} // namespace miniopt
