// lower-division: replaces a division or remainder by a constant with multiplications and shifts, for a back
// end that does not. llc does.
//
//                              %wide = sext i32 %x to i64
//                              %product = mul i64 %wide, 1431655766   ; 2^32 / 3, rounded up
//   %q = sdiv i32 %x, 3   =>   %high = ashr i64 %product, 32
//                              %floor = trunc i64 %high to i32
//                              %sign = ashr i32 %x, 31                ; -1 if %x is negative
//                              %q = sub i32 %floor, %sign
//
// Dividing by d is multiplying by 2^p / d and shifting right by p. The multiplier has to be rounded up, and p
// must be so large that the error never reaches the next whole number. See Granlund and Montgomery, Division
// by Invariant Integers using Multiplication, 1994, and Warren, Hacker's Delight, 2002.
//
// 1. Divide by the magnitude of the divisor. For a power of two that takes only shifts.
// 2. A shift rounds down, and `sdiv` towards zero: correct that for a negative dividend.
// 3. Negate the quotient if the divisor is negative. A remainder is `x - quotient * d`.
//
// It leaves alone vectors, integers of over 64 bits, and division by 0.
#include "transforms/lower/lower_division.h"

#include "analysis/definedness.h"
#include "transforms/lower/lowering.h"

namespace miniopt {
namespace {

// The product has twice as many bits, and constants have at most 128.
constexpr unsigned WidestDivision = 64;
// Narrower products would gain nothing, and every back end has these.
constexpr unsigned NarrowestProduct = 32;

/// `multiplier / 2^shift` is a little more than one over the divisor.
struct Reciprocal {
  UInt128 multiplier;
  unsigned shift;
};

/// The one with the least shift, from `width` on, that serves for dividends of up to 2^`dividendBits`.
/// The divisor is no power of two.
Reciprocal findReciprocal(uint64_t divisor, unsigned width, unsigned dividendBits) {
  // Long division of 2^shift, a bit at a time, since the power itself may not fit.
  UInt128 quotient = (UInt128{1} << width) / divisor;
  UInt128 remainder = (UInt128{1} << width) % divisor;
  unsigned shift = width;
  // Rounding up adds (divisor - remainder) / divisor. Times the dividend, that must stay within
  // 2^shift / divisor.
  while (divisor - remainder > UInt128{1} << (shift - dividendBits)) {
    quotient = 2 * quotient + 2 * remainder / divisor;
    remainder = 2 * remainder % divisor;
    ++shift;
  }
  return {quotient + 1, shift};
}

class DivisionBuilder {
public:
  DivisionBuilder(IRBuilder& builder, Value* dividend, const Vocabulary& vocabulary)
      : builder_(builder), dividend_(dividend), vocabulary_(vocabulary), type_(dividend->type()),
        width_(type_->width()) {}

  Value* signedQuotient(const Integer& magnitude) {
    if (magnitude.isOne()) return dividend_;
    if (magnitude.isPowerOfTwo()) {
      Value* raised = builder_.createBinary(Opcode::Add, dividend_, biasFor(magnitude));
      return apply(Opcode::AShr, raised, magnitude.trailingZeros());
    }
    const Reciprocal reciprocal = findReciprocal(magnitude.low64(), width_, width_ - 1);
    Value* product = apply(Opcode::Mul, widen(Opcode::SExt), reciprocal.multiplier);
    Value* floor = narrow(apply(Opcode::AShr, product, reciprocal.shift));
    return builder_.createBinary(Opcode::Sub, floor, sign());
  }

  Value* unsignedQuotient(const Integer& divisor) {
    if (divisor.isOne()) return dividend_;
    if (divisor.isPowerOfTwo()) {
      if (zeroFillingShift() == Opcode::LShr) return apply(Opcode::LShr, dividend_, divisor.trailingZeros());
      return narrow(apply(Opcode::AShr, widen(Opcode::ZExt), divisor.trailingZeros()));
    }
    const Reciprocal reciprocal = findReciprocal(divisor.low64(), width_, width_);
    const UInt128 topBit = UInt128{1} << width_;
    Value* wide = widen(Opcode::ZExt);
    // The product might not fit. So the multiplier's top bit is left out, and its share is added after a
    // shift.
    const bool hasTopBit = reciprocal.multiplier >= topBit;
    Value* product = apply(Opcode::Mul, wide, reciprocal.multiplier % topBit);
    if (!hasTopBit && zeroFillingShift() == Opcode::LShr)
      return narrow(apply(Opcode::LShr, product, reciprocal.shift));
    Value* high = upperHalfOf(product);
    if (hasTopBit) high = builder_.createBinary(Opcode::Add, high, wide);
    return narrow(apply(zeroFillingShift(), high, reciprocal.shift - width_));
  }

  Value* remainderAfter(Value* quotient, const Integer& divisor) {
    const bool shifts = divisor.isPowerOfTwo() && vocabulary_.allows(Opcode::Shl);
    Value* multiple = shifts ? apply(Opcode::Shl, quotient, divisor.trailingZeros())
                             : apply(Opcode::Mul, quotient, divisor.asUnsigned());
    return builder_.createBinary(Opcode::Sub, dividend_, multiple);
  }

  Value* apply(Opcode opcode, Value* left, UInt128 right) {
    return builder_.createBinary(opcode, left, makeInt(left->type(), static_cast<Int128>(right)));
  }

private:
  /// -1 for a negative dividend, else 0.
  Value* sign() { return apply(Opcode::AShr, dividend_, width_ - 1); }

  /// One less than the power of two for a negative dividend, else 0.
  Value* biasFor(const Integer& power) {
    if (vocabulary_.allows(Opcode::LShr)) return apply(Opcode::LShr, sign(), width_ - power.trailingZeros());
    if (vocabulary_.allows(Opcode::And)) return apply(Opcode::And, sign(), power.asUnsigned() - 1);
    return apply(Opcode::Mul, sign(), 1 - power.asUnsigned());
  }

  /// For a number whose top bit is clear, `ashr` does as well.
  Opcode zeroFillingShift() const {
    const bool hasOnlyAShr = vocabulary_.allows(Opcode::AShr) && !vocabulary_.allows(Opcode::LShr);
    return hasOnlyAShr ? Opcode::AShr : Opcode::LShr;
  }

  Value* upperHalfOf(Value* product) {
    Value* high = apply(zeroFillingShift(), product, width_);
    if (zeroFillingShift() == Opcode::LShr) return high;
    // The casts clear the copies of the top bit.
    return builder_.createCast(Opcode::ZExt, narrow(high), product->type());
  }

  Value* widen(Opcode extension) {
    const unsigned bits = std::max(NarrowestProduct, std::bit_ceil(2 * width_));
    return builder_.createCast(extension, dividend_, builder_.context().intType(bits));
  }
  Value* narrow(Value* wide) { return builder_.createCast(Opcode::Trunc, wide, type_); }

  IRBuilder& builder_;
  Value* dividend_;
  const Vocabulary& vocabulary_;
  Type* type_;
  unsigned width_;
};

/// Null unless this is a division that can be lowered.
const Integer* constantDivisorOf(const Instruction* division, const Journal& journal) {
  if (!isDivision(division->opcode()) || !division->operand(1)->is<Constant>()) return nullptr;
  const Integer* divisor = intValue(division->operand(1));
  if (divisor && !divisor->isZero() && divisor->width() <= WidestDivision) return divisor;
  journal.missed(division, "{} stays, since its divisor is 0, or no single integer of up to {} bits",
                 division, WidestDivision);
  return nullptr;
}

} // namespace

Value* createDivision(IRBuilder& builder, Opcode opcode, Value* dividend, const Integer& divisor,
                      const Vocabulary& vocabulary) {
  const bool isSigned = isAnyOf(opcode, Opcode::SDiv, Opcode::SRem);
  const bool wantsRemainder = isAnyOf(opcode, Opcode::SRem, Opcode::URem);
  const bool negates = isSigned && divisor.isNegative();
  // The least number is its own negation, and is right when read as unsigned.
  const Integer magnitude = negates ? -divisor : divisor;
  DivisionBuilder division(builder, dividend, vocabulary);
  if (wantsRemainder && magnitude.isOne()) return makeZero(dividend->type());
  if (opcode == Opcode::URem && divisor.isPowerOfTwo() && vocabulary.allows(Opcode::And))
    return division.apply(Opcode::And, dividend, divisor.asUnsigned() - 1);

  Value* quotient = isSigned ? division.signedQuotient(magnitude) : division.unsignedQuotient(magnitude);
  if (wantsRemainder) return division.remainderAfter(quotient, magnitude);
  return negates ? builder.createBinary(Opcode::Sub, makeZero(dividend->type()), quotient) : quotient;
}

void runLowerDivision(Function& function, FunctionContext& context) {
  forEachInstruction(function, [&](Instruction* division) {
    const Integer* divisor = constantDivisorOf(division, context);
    if (!divisor) return;
    const auto build = [&](IRBuilder& builder) {
      Value* dividend = division->operand(0);
      // Poison does no harm, since it gives poison either way.
      if (!isNeverUndef(dividend)) dividend = definite(builder, dividend);
      return createDivision(builder, division->opcode(), dividend, *divisor, context.vocabulary);
    };
    if (replaceWithLowered(division, context, build)) context.count("divisions lowered");
  });
}

} // namespace miniopt
