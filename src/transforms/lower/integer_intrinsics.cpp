// The part of lower-intrinsics that deals with integers. Where an intrinsic may give poison, as `abs` of the
// least number may, these give a number.
#include "transforms/lower/integer_intrinsics.h"

#include "dialect/expand_intrinsics.h"
#include "transforms/lower/lowering.h"

namespace miniopt {
namespace {

constexpr unsigned BitsInByte = 8;

class IntegerExpander {
public:
  IntegerExpander(IRBuilder& builder, const Instruction* call)
      : builder_(builder), call_(call), type_(call->argument(0)->type()), width_(type_->width()) {}

  /// The tricks that work by halves need a width that is a power of two.
  bool hasRoundWidth() const { return std::has_single_bit(width_); }
  bool canDouble() const { return 2 * width_ <= Integer::MaxWidth; }
  /// Most are used more than once.
  Value* argument(unsigned index) { return definite(builder_, call_->argument(index)); }

  /// Adds neighbouring groups of 1, 2, 4, ... bits.
  Value* countOnes(Value* value) {
    for (unsigned group = 1; group < width_; group *= 2) {
      Value* lower = apply(Opcode::And, value, lowerGroups(group));
      Value* upper = apply(Opcode::And, apply(Opcode::LShr, value, number(group)), lowerGroups(group));
      value = apply(Opcode::Add, lower, upper);
    }
    return value;
  }

  /// Copies the highest one into all bits below it, and counts the zeros that are left.
  Value* countLeadingZeros(Value* value) {
    for (unsigned distance = 1; distance < width_; distance *= 2)
      value = apply(Opcode::Or, value, apply(Opcode::LShr, value, number(distance)));
    return countOnes(apply(Opcode::Xor, value, number(-1)));
  }

  /// Subtracting 1 turns just the trailing zeros into ones.
  Value* countTrailingZeros(Value* value) {
    Value* zeros = apply(Opcode::Xor, value, number(-1));
    return countOnes(apply(Opcode::And, zeros, apply(Opcode::Sub, value, number(1))));
  }

  /// Exchanges neighbouring groups of bits, from the `smallest` up to the two halves.
  Value* reverse(Value* value, unsigned smallest) {
    for (unsigned group = smallest; group < width_; group *= 2) {
      Value* raised = apply(Opcode::Shl, apply(Opcode::And, value, lowerGroups(group)), number(group));
      Value* lowered = apply(Opcode::And, apply(Opcode::LShr, value, number(group)), lowerGroups(group));
      value = apply(Opcode::Or, raised, lowered);
    }
    return value;
  }

  /// The other word moves by the width less the amount. That takes two shifts, as it may be the whole width.
  Value* funnelShift(bool goesLeft) {
    const Opcode along = goesLeft ? Opcode::Shl : Opcode::LShr;
    const Opcode against = goesLeft ? Opcode::LShr : Opcode::Shl;
    Value* amount = apply(Opcode::And, argument(2), number(width_ - 1));
    Value* kept = apply(along, call_->argument(goesLeft ? 0 : 1), amount);
    if (width_ == 1) return kept;
    Value* other = apply(against, call_->argument(goesLeft ? 1 : 0), number(1));
    Value* rest = apply(Opcode::Sub, number(width_ - 1), amount);
    return apply(Opcode::Or, kept, apply(against, other, rest));
  }

  /// The result and whether it has overflowed, or else the result held within the type.
  Value* checkedArithmetic(Builtin intrinsic) {
    const CheckedOperation operation = checkedOperationOf(intrinsic);
    const bool isSigned = operation.noWrap == flag::NoSignedWrap;
    Value* left = argument(0);
    Value* right = argument(1);
    Value* result = apply(operation.opcode, left, right);
    Value* overflows = operation.opcode == Opcode::Mul
                           ? productOverflows(left, right, result, isSigned)
                           : sumOverflows(operation.opcode, left, right, result, isSigned);
    if (reportsOverflow(intrinsic)) {
      Value* pair = builder_.createInsertValue(makeZero(call_->type()), result, 0);
      return builder_.createInsertValue(pair, overflows, 1);
    }
    if (!isSigned)
      return builder_.createSelect(overflows, number(operation.opcode == Opcode::Add ? -1 : 0), result);
    // A result that has wrapped round has the wrong sign.
    Value* looksNegative = builder_.createCompare(Predicate::Slt, result, number(0));
    Value* limit = builder_.createSelect(looksNegative, number(Integer::signedMax(width_).asSigned()),
                                         number(Integer::signedMin(width_).asSigned()));
    return builder_.createSelect(overflows, limit, result);
  }

private:
  Value* sumOverflows(Opcode opcode, Value* left, Value* right, Value* result, bool isSigned) {
    const bool adds = opcode == Opcode::Add;
    if (!isSigned) return builder_.createCompare(adds ? Predicate::Ult : Predicate::Ugt, result, left);
    // Without overflow, the sign of `right` says on which side of `left` the result lies.
    Value* hasFallen = builder_.createCompare(Predicate::Slt, result, left);
    Value* shouldFall = builder_.createCompare(adds ? Predicate::Slt : Predicate::Sgt, right, number(0));
    return builder_.createCompare(Predicate::Ne, hasFallen, shouldFall);
  }

  Value* productOverflows(Value* left, Value* right, Value* result, bool isSigned) {
    Type* wide = builder_.context().intType(2 * width_);
    Value* wideLeft = builder_.createResize(left, wide, isSigned);
    Value* wideRight = builder_.createResize(right, wide, isSigned);
    Value* exact = apply(Opcode::Mul, wideLeft, wideRight);
    return builder_.createCompare(Predicate::Ne, exact, builder_.createResize(result, wide, isSigned));
  }

  Value* apply(Opcode opcode, Value* left, Value* right) {
    return builder_.createBinary(opcode, left, right);
  }
  Constant* number(Int128 value) const { return makeInt(type_, value); }

  /// The lower of each two groups of so many bits: 0x5555, 0x3333, 0x0f0f and so on.
  Constant* lowerGroups(unsigned group) const {
    Integer mask(width_, 0);
    for (unsigned start = 0; start < width_; start += 2 * group)
      mask = mask | Integer::lowBits(width_, group).shl(start);
    return number(mask.asSigned());
  }

  IRBuilder& builder_;
  const Instruction* call_;
  Type* type_;
  unsigned width_;
};

} // namespace

Value* createIntegerIntrinsic(IRBuilder& builder, Instruction* call, Builtin intrinsic) {
  using enum Builtin;
  const Type* type = call->argumentCount() == 0 ? call->type() : call->argument(0)->type();
  if (!type->isInteger() || type->width() > Integer::MaxWidth) return nullptr;
  const std::string_view name = info(intrinsic).name.substr(std::string_view("llvm.").size());
  if (isMinOrMax(intrinsic)) return expandIntrinsic(call, Remedy::MinMax, name);
  if (intrinsic == AbsIntrinsic) return expandIntrinsic(call, Remedy::Abs, name);
  if (isAnyOf(intrinsic, SCmp, UCmp)) return expandIntrinsic(call, Remedy::ThreeWay, name);

  IntegerExpander expander(builder, call);
  if (isAnyOf(intrinsic, SMulOverflow, UMulOverflow) && !expander.canDouble()) return nullptr;
  if (reportsOverflow(intrinsic) || saturates(intrinsic)) return expander.checkedArithmetic(intrinsic);
  if (!expander.hasRoundWidth()) return nullptr;
  switch (intrinsic) {
  case CtPop: return expander.countOnes(expander.argument(0));
  case Ctlz: return expander.countLeadingZeros(expander.argument(0));
  case Cttz: return expander.countTrailingZeros(expander.argument(0));
  case BSwap: return expander.reverse(expander.argument(0), BitsInByte);
  case BitReverse: return expander.reverse(expander.argument(0), 1);
  case FShl: return expander.funnelShift(/*goesLeft=*/true);
  case FShr: return expander.funnelShift(/*goesLeft=*/false);
  default: return nullptr;
  }
}

} // namespace miniopt
