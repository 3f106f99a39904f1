#include "interp/operation.h"

#include "ir/arithmetic.h"

#include <cmath>

namespace miniopt::interp {
namespace {

class Evaluation {
public:
  Evaluation(const Operation& operation, std::span<const Scalar> operands, const RunSettings& settings)
      : operation_(operation), opcode_(operation.opcode), operands_(operands), width_(operation.widths[0]),
        settings_(settings) {}

  /// The result if every bit of the operands is as it happens to be.
  UInt128 bits() {
    if (isIntBinary(opcode_)) return integerResult();
    if (isBinary(opcode_)) return width_ == 32 ? floatResult<float>() : floatResult<double>();
    if (isCast(opcode_)) return castResult();
    switch (opcode_) {
    case Opcode::ICmp:
      breakIf(flag::SameSign, integer(0).isNegative() != integer(1).isNegative());
      return evaluateCompare(operation_.predicate, integer(0), integer(1));
    case Opcode::FCmp: return evaluateCompare(operation_.predicate, checked(real(0)), checked(real(1)));
    case Opcode::FNeg: return operands_[0].bits ^ Integer::signedMin(width_).asUnsigned();
    default: return intrinsicResult();
    }
  }

  /// The bits of the result that the unknown ones of the operands could change.
  UInt128 unknownBits() const {
    const Scalar& left = operands_[0];
    const Scalar& right = operands_.back();
    const UInt128 either = left.unknown | right.unknown;
    const Integer unknown(width_, static_cast<Int128>(left.unknown));
    const bool isPlain = operation_.variant == Operation::Variant::Plain;
    switch (opcode_) {
    case Opcode::And: return either & (left.bits | left.unknown) & (right.bits | right.unknown);
    case Opcode::Or: return either & (~left.bits | left.unknown) & (~right.bits | right.unknown);
    case Opcode::Xor:
    case Opcode::FNeg:
    case Opcode::Trunc:
    case Opcode::ZExt: return either;
    case Opcode::SExt: return unknown.sext(Integer::MaxWidth).asUnsigned();
    case Opcode::Shl:
    case Opcode::LShr:
    case Opcode::AShr:
      return right.unknown == 0 && right.bits < width_
                 ? evaluateBinary(opcode_, unknown, integer(1))->asUnsigned()
                 : All;
    case Opcode::Add:
    case Opcode::Sub: return isPlain ? either | carriesThatVary() : All;
    case Opcode::Mul:
      return isPlain ? fromLowest(lowest(left.unknown) * lowest(right.bits | right.unknown) |
                                  lowest(right.unknown) * lowest(left.bits | left.unknown))
                     : All;
    case Opcode::ICmp: return isDecided() ? 0 : 1;
    default: return movesBits() ? movedUnknownBits() : All;
    }
  }

  bool isPoison = false;

private:
  static constexpr UInt128 All = ~UInt128{0};
  static UInt128 lowest(UInt128 bits) { return bits & -bits; }
  static UInt128 fromLowest(UInt128 bits) { return bits | -bits; }

  Integer integer(size_t index) const {
    return {operation_.widths[index], static_cast<Int128>(operands_[index].bits)};
  }
  double real(size_t index) const { return toReal(operands_[index].bits, operation_.widths[index]); }
  void breakIf(Flags promise, bool isBroken) { isPoison |= isBroken && (operation_.flags & promise) != 0; }

  UInt128 least(size_t index, UInt128 flipped = 0) const {
    return (operands_[index].bits ^ flipped) & ~operands_[index].unknown;
  }
  UInt128 greatest(size_t index, UInt128 flipped = 0) const {
    return (operands_[index].bits ^ flipped) | operands_[index].unknown;
  }

  UInt128 carriesThatVary() const {
    return opcode_ == Opcode::Add ? (least(0) + least(1)) ^ (greatest(0) + greatest(1))
                                  : (least(0) - greatest(1)) ^ (greatest(0) - least(1));
  }

  bool isDecided() const {
    if (isEquality(operation_.predicate))
      return ((operands_[0].bits ^ operands_[1].bits) & ~operands_[0].unknown & ~operands_[1].unknown) != 0;
    const UInt128 sign = isSigned(operation_.predicate) ? Integer::signedMin(width_).asUnsigned() : 0;
    const auto holds = [&](UInt128 left, UInt128 right) {
      if (left == right) return holdsFor(operation_.predicate, outcome::Equal);
      return holdsFor(operation_.predicate, left < right ? outcome::Less : outcome::Greater);
    };
    return holds(least(0, sign), greatest(1, sign)) == holds(greatest(0, sign), least(1, sign));
  }

  bool movesBits() const {
    const Builtin builtin = operation_.builtin;
    return builtin == Builtin::BSwap ||
           ((builtin == Builtin::FShl || builtin == Builtin::FShr) && operands_[2].unknown == 0);
  }

  UInt128 movedUnknownBits() const {
    std::array<Integer, 3> masks;
    for (size_t index = 0; index < operands_.size(); ++index)
      masks[index] = index == 2 ? integer(2) : Integer(width_, static_cast<Int128>(operands_[index].unknown));
    return evaluateIntrinsic(operation_.builtin, masks)->asUnsigned();
  }

  UInt128 integerResult() {
    const Integer left = integer(0);
    Integer right = integer(1);
    if (isShift(opcode_) && right.asUnsigned() >= width_) {
      isPoison = true;
      right = Integer(width_,
                      std::min<uint64_t>(right.low64() % std::max(std::bit_ceil(width_), 32U), width_ - 1));
    }
    const Integer result = *evaluateBinary(opcode_, left, right);
    if (isWrappingArithmetic(opcode_)) {
      breakIf(flag::NoSignedWrap, wrapsSigned(opcode_, left, right));
      breakIf(flag::NoUnsignedWrap, wrapsUnsigned(opcode_, left, right));
    }
    if (isDivision(opcode_)) breakIf(flag::Exact, result * right != left);
    if (isShift(opcode_)) breakIf(flag::Exact, left.trailingZeros() < right.low64());
    breakIf(flag::Disjoint, !(left & right).isZero());
    if (operation_.variant == Operation::Variant::Plain) return result.asUnsigned();
    const bool wraps = std::exchange(isPoison, false);
    if (operation_.variant == Operation::Variant::Overflows) return wraps;
    if (!wraps) return result.asUnsigned();
    if ((operation_.flags & flag::NoUnsignedWrap) != 0) return opcode_ == Opcode::Add ? All : 0;
    return (left.isNegative() ? Integer::signedMin(width_) : Integer::signedMax(width_)).asUnsigned();
  }

  template <class Real>
  Real checked(Real value) {
    breakIf(flag::NoNaNs, std::isnan(value));
    breakIf(flag::NoInfinities, std::isinf(value));
    return value;
  }

  UInt128 bitsOf(double result) {
    const unsigned width = operation_.resultWidth;
    const UInt128 open = Integer::signedMin(width).asUnsigned() | 0xFFFF;
    return fromReal(result, width) ^ (std::isnan(checked(result)) ? arbitraryBits(settings_) & open : 0);
  }

  template <class Real>
  UInt128 floatResult() {
    return bitsOf(
        evaluateBinary(opcode_, checked(static_cast<Real>(real(0))), checked(static_cast<Real>(real(1)))));
  }

  UInt128 castResult() {
    const Integer value = integer(0);
    const unsigned to = operation_.resultWidth;
    breakIf(flag::NonNegative, value.isNegative());
    switch (opcode_) {
    case Opcode::Trunc:
      breakIf(flag::NoUnsignedWrap, value.activeBits() > to);
      breakIf(flag::NoSignedWrap, value.zext(to).sext(width_) != value);
      return value.asUnsigned();
    case Opcode::ZExt: return value.asUnsigned();
    case Opcode::SExt: return value.sext(to).asUnsigned();
    case Opcode::UIToFP:
    case Opcode::SIToFP:
      return fromReal(to == 32 ? convertToFloat<float>(value, opcode_ == Opcode::SIToFP)
                               : convertToFloat<double>(value, opcode_ == Opcode::SIToFP),
                      to);
    case Opcode::FPToUI:
    case Opcode::FPToSI: {
      const std::optional<Integer> whole = convertToInteger(real(0), to, opcode_ == Opcode::FPToSI);
      isPoison = !whole;
      return whole.value_or(Integer::signedMin(to)).asUnsigned();
    }
    default: return bitsOf(real(0));
    }
  }

  UInt128 intrinsicResult() {
    const Builtin builtin = operation_.builtin;
    if (builtin == Builtin::FAbsIntrinsic) return operands_[0].bits & Integer::signedMax(width_).asUnsigned();
    if (builtin == Builtin::SqrtIntrinsic) return bitsOf(std::sqrt(real(0)));
    std::array<Integer, 3> arguments;
    for (size_t index = 0; index < operands_.size(); ++index) arguments[index] = integer(index);
    if (builtin == Builtin::AbsIntrinsic) isPoison = arguments[1].isOne() && arguments[0].isSignedMin();
    if (builtin == Builtin::Ctlz || builtin == Builtin::Cttz)
      isPoison = arguments[1].isOne() && arguments[0].isZero();
    return evaluateIntrinsic(builtin, arguments)->asUnsigned();
  }

  const Operation& operation_;
  Opcode opcode_;
  std::span<const Scalar> operands_;
  unsigned width_;
  const RunSettings& settings_;
};

void checkDivision(const Operation& operation, const Scalar& dividend, const Scalar& divisor) {
  if (divisor.unknown != 0 && (divisor.isPoison() || (divisor.bits & ~divisor.unknown) == 0))
    dependsOnUnknown("the divisor", divisor.origin);
  const Integer left(operation.resultWidth, static_cast<Int128>(dividend.bits));
  const Integer right(operation.resultWidth, static_cast<Int128>(divisor.bits));
  if (right.isZero()) undefined("division", "{} is divided by zero", left.asSigned());
  if (isUndefinedDivision(operation.opcode, left, right))
    undefined("division", "dividing {} by -1 overflows", left.asSigned());
}

Scalar select(const Scalar& condition, const Scalar& ifTrue, const Scalar& ifFalse) {
  const Scalar& chosen = condition.bits != 0 ? ifTrue : ifFalse;
  if (condition.unknown == 0) return chosen;
  return {chosen.bits,
          condition.isPoison() ? ~UInt128{0}
                               : ifTrue.unknown | ifFalse.unknown | (ifTrue.bits ^ ifFalse.bits),
          condition.origin};
}

} // namespace

Scalar Operation::apply(std::span<const Scalar> operands, Site site, const RunSettings& settings) const {
  if (opcode == Opcode::Select) return select(operands[0], operands[1], operands[2]);
  if (opcode == Opcode::Freeze) return {operands[0].bits ^ (operands[0].unknown & arbitraryBits(settings))};
  if (isDivision(opcode)) checkDivision(*this, operands[0], operands[1]);
  Evaluation evaluation(*this, operands, settings);
  const UInt128 bits = evaluation.bits();
  const Scalar* blamed = nullptr;
  for (const Scalar& operand : operands)
    if (operand.unknown != 0 && (!blamed || (operand.isPoison() && !blamed->isPoison()))) blamed = &operand;
  if (blamed) return {bits, blamed->isPoison() ? ~UInt128{0} : evaluation.unknownBits(), blamed->origin};
  return {bits, evaluation.isPoison && settings.checksPoison ? ~UInt128{0} : 0, Origin::poison(site)};
}

} // namespace miniopt::interp
