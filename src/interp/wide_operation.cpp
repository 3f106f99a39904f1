#include "interp/wide_operation.h"

#include <cmath>

namespace miniopt::interp {
namespace {

using Wide = WideInteger;

Wide allOnes(unsigned width) { return ~Wide(width, 0); }

bool compareWide(Predicate predicate, const Wide& left, const Wide& right) {
  if (left == right) return holdsFor(predicate, outcome::Equal);
  const bool signDecides = isSigned(predicate) && left.isNegative() != right.isNegative();
  const bool isLess = signDecides ? left.isNegative() : left < right;
  return holdsFor(predicate, isLess ? outcome::Less : outcome::Greater);
}

/// A shift must be by less than the width, and a division defined.
Wide computeBinary(Opcode opcode, const Wide& left, const Wide& right) {
  switch (opcode) {
  case Opcode::Add: return left + right;
  case Opcode::Sub: return left - right;
  case Opcode::Mul: return left * right;
  case Opcode::UDiv: return left.udiv(right);
  case Opcode::SDiv: return left.sdiv(right);
  case Opcode::URem: return left - left.udiv(right) * right;
  case Opcode::SRem: return left - left.sdiv(right) * right;
  case Opcode::And: return left & right;
  case Opcode::Or: return left | right;
  case Opcode::Shl: return left.shl(right.word(0));
  case Opcode::LShr: return left.lshr(right.word(0));
  case Opcode::AShr: return left.ashr(right.word(0));
  default: return left ^ right;
  }
}

Wide swapBytes(const Wide& value) {
  const unsigned words = (value.width() + 63) / 64;
  Wide swapped(64 * words, 0);
  for (unsigned index = 0; index < words; ++index)
    swapped.setWord(index, __builtin_bswap64(value.word(words - 1 - index)));
  return swapped.lshr(64 * words - value.width()).zext(value.width());
}

/// Only the top 64 bits are converted. The last of them also stands for those below, so rounding sees them.
template <class Real>
Real toFloat(const Wide& value, bool isSigned) {
  const Wide size = isSigned ? value.magnitude() : value;
  const unsigned dropped = std::max(size.activeBits(), 64U) - 64;
  const uint64_t top = size.lshr(dropped).word(0) | (size.trailingZeros() < dropped ? 1 : 0);
  const Real real = std::ldexp(static_cast<Real>(top), static_cast<int>(dropped));
  return isSigned && value.isNegative() ? -real : real;
}

/// Null if it does not fit.
std::optional<Wide> fromFloat(double real, unsigned width, bool isSigned) {
  const double whole = std::trunc(real);
  const double limit = std::ldexp(1.0, static_cast<int>(isSigned ? width - 1 : width));
  if (!std::isfinite(whole) || whole >= limit || whole < (isSigned ? -limit : 0)) return std::nullopt;
  const int shift = whole == 0 ? 0 : std::max(std::ilogb(whole) - 63, 0);
  const Wide size = Wide(width, static_cast<uint64_t>(std::ldexp(std::abs(whole), -shift))).shl(shift);
  return whole < 0 ? -size : size;
}

class WideEvaluation {
public:
  WideEvaluation(const Operation& operation, std::span<const WideScalar> operands)
      : operation_(operation), opcode_(operation.opcode), operands_(operands), left_(operands[0].bits),
        right_(operands[operands.size() > 1 ? 1 : 0].bits), width_(operation.resultWidth) {}

  /// The result if every bit of the operands is as it happens to be.
  Wide bits() {
    if (isIntBinary(opcode_)) return binaryResult();
    if (isCast(opcode_)) return castResult();
    if (opcode_ != Opcode::ICmp) return intrinsicResult();
    breakIf(flag::SameSign, left_.isNegative() != right_.isNegative());
    return {1, compareWide(operation_.predicate, left_, right_)};
  }

  /// The bits of the result that the unknown ones of the operands could change.
  Wide unknownBits() const {
    const Wide& inLeft = operands_[0].unknown;
    const Wide& inRight = operands_.back().unknown;
    if (operation_.variant != Operation::Variant::Plain) return allOnes(width_);
    if (isShift(opcode_) && inRight.isZero() && !shiftsTooFar())
      return computeBinary(opcode_, inLeft, right_);
    switch (opcode_) {
    case Opcode::And: return (inLeft | inRight) & (left_ | inLeft) & (right_ | inRight);
    case Opcode::Or: return (inLeft | inRight) & (~left_ | inLeft) & (~right_ | inRight);
    case Opcode::Xor: return inLeft | inRight;
    case Opcode::Trunc:
    case Opcode::ZExt: return inLeft.zext(width_);
    case Opcode::SExt: return inLeft.sext(width_);
    case Opcode::Add:
    case Opcode::Sub:
    case Opcode::Mul: return allOnes(width_).shl((inLeft | inRight).trailingZeros());
    case Opcode::ICmp: {
      const bool knownBitsDiffer = !((left_ ^ right_) & ~(inLeft | inRight)).isZero();
      return {1, !(isEquality(operation_.predicate) && knownBitsDiffer)};
    }
    default: return operation_.builtin == Builtin::BSwap ? swapBytes(inLeft) : allOnes(width_);
    }
  }

  bool isPoison = false;

private:
  void breakIf(Flags promise, bool isBroken) { isPoison |= isBroken && (operation_.flags & promise) != 0; }
  bool shiftsTooFar() const { return right_ >= Wide(width_, width_); }

  /// In twice the width, no result wraps.
  void checkWrapping(const Wide& result) {
    if (!isWrappingArithmetic(opcode_) || (operation_.flags & flag::NoWrap) == 0) return;
    const unsigned twice = 2 * left_.width();
    breakIf(flag::NoSignedWrap,
            computeBinary(opcode_, left_.sext(twice), right_.sext(twice)) != result.sext(twice));
    breakIf(flag::NoUnsignedWrap,
            computeBinary(opcode_, left_.zext(twice), right_.zext(twice)) != result.zext(twice));
  }

  Wide binaryResult() {
    if (isShift(opcode_) && shiftsTooFar()) {
      isPoison = true;
      return {width_, 0};
    }
    Wide result = computeBinary(opcode_, left_, right_);
    checkWrapping(result);
    if (isDivision(opcode_)) breakIf(flag::Exact, result * right_ != left_);
    if (isShift(opcode_)) breakIf(flag::Exact, left_.trailingZeros() < right_.word(0));
    breakIf(flag::Disjoint, !(left_ & right_).isZero());
    if (operation_.variant == Operation::Variant::Plain) return result;
    const bool wraps = std::exchange(isPoison, false);
    if (operation_.variant == Operation::Variant::Overflows) return {1, wraps};
    return wraps ? nearestBound() : result;
  }

  Wide nearestBound() const {
    if ((operation_.flags & flag::NoUnsignedWrap) != 0)
      return opcode_ == Opcode::Add ? allOnes(width_) : Wide(width_, 0);
    return left_.isNegative() ? Wide::signedMin(width_) : ~Wide::signedMin(width_);
  }

  Wide castResult() {
    breakIf(flag::NonNegative, left_.isNegative());
    const bool isSigned = isAnyOf(opcode_, Opcode::SIToFP, Opcode::FPToSI);
    switch (opcode_) {
    case Opcode::SExt: return left_.sext(width_);
    case Opcode::UIToFP:
    case Opcode::SIToFP:
      return {width_,
              fromReal(width_ == 32 ? toFloat<float>(left_, isSigned) : toFloat<double>(left_, isSigned),
                       width_)};
    case Opcode::FPToUI:
    case Opcode::FPToSI: {
      const std::optional<Wide> whole = fromFloat(toReal(left_.word(0), left_.width()), width_, isSigned);
      isPoison = !whole;
      return whole.value_or(Wide::signedMin(width_));
    }
    default:
      breakIf(flag::NoUnsignedWrap, left_.activeBits() > width_);
      breakIf(flag::NoSignedWrap, left_.zext(width_).sext(left_.width()) != left_);
      return left_.zext(width_);
    }
  }

  Wide funnelShift() const {
    const unsigned amount = computeBinary(Opcode::URem, operands_[2].bits, Wide(width_, width_)).word(0);
    const unsigned up = operation_.builtin == Builtin::FShl ? amount : width_ - amount;
    return left_.shl(up) | right_.lshr(width_ - up);
  }

  Wide intrinsicResult() {
    const Builtin builtin = operation_.builtin;
    if (isMinOrMax(builtin)) return compareWide(predicateOf(builtin), left_, right_) ? left_ : right_;
    switch (builtin) {
    case Builtin::AbsIntrinsic:
      isPoison = !right_.isZero() && left_ == Wide::signedMin(width_);
      return left_.magnitude();
    case Builtin::Ctlz:
    case Builtin::Cttz:
      isPoison = !right_.isZero() && left_.isZero();
      return {width_, builtin == Builtin::Ctlz ? width_ - left_.activeBits() : left_.trailingZeros()};
    case Builtin::CtPop: return {width_, left_.popCount()};
    case Builtin::BSwap: return swapBytes(left_);
    default: return funnelShift();
    }
  }

  const Operation& operation_;
  Opcode opcode_;
  std::span<const WideScalar> operands_;
  const Wide& left_;
  const Wide& right_;
  unsigned width_; ///< Of the result.
};

void checkWideDivision(Opcode opcode, const WideScalar& dividend, const WideScalar& divisor) {
  if (!divisor.isKnown() && (divisor.isPoison() || (divisor.bits & ~divisor.unknown).isZero()))
    dependsOnUnknown("the divisor", divisor.origin);
  if (divisor.bits.isZero()) undefined("division", "{} is divided by zero", dividend.bits.toDecimal());
  const unsigned width = dividend.bits.width();
  const bool overflows = dividend.bits == Wide::signedMin(width) && divisor.bits == allOnes(width);
  if (overflows && isAnyOf(opcode, Opcode::SDiv, Opcode::SRem))
    undefined("division", "dividing {} by -1 overflows", dividend.bits.toDecimal());
}

WideScalar selectWide(const WideScalar& condition, const WideScalar& ifTrue, const WideScalar& ifFalse) {
  const WideScalar& chosen = condition.bits.isZero() ? ifFalse : ifTrue;
  if (condition.isKnown()) return chosen;
  const Wide differing = ifTrue.unknown | ifFalse.unknown | (ifTrue.bits ^ ifFalse.bits);
  return {chosen.bits, condition.isPoison() ? allOnes(differing.width()) : differing, condition.origin};
}

WideScalar freezeWide(const WideScalar& value, const RunSettings& settings) {
  Wide choice = value.unknown;
  for (unsigned index = 0; index < cellsFor(choice.width()); ++index)
    choice.setWord(index, choice.word(index) & static_cast<uint64_t>(arbitraryBits(settings)));
  return WideScalar::known(value.bits ^ choice);
}

} // namespace

WideScalar WideScalar::in(const Cell* cells, unsigned width) {
  WideScalar value = known(Wide(width, 0));
  for (unsigned index = 0; index < cellsFor(width); ++index) {
    value.bits.setWord(index, cells[index].bits);
    value.unknown.setWord(index, cells[index].unknown);
    if (cells[index].unknown != 0 && !value.origin.isPoison()) value.origin = cells[index].origin;
  }
  return value;
}

void WideScalar::put(Cell* cells) const {
  const Wide spoilt = isPoison() ? allOnes(bits.width()) : unknown;
  for (unsigned index = 0; index < cellsFor(bits.width()); ++index)
    cells[index] = {bits.word(index), spoilt.word(index), origin};
}

WideScalar applyWide(const Operation& operation, std::span<const WideScalar> operands, Site site,
                     const RunSettings& settings) {
  if (operation.opcode == Opcode::Select) return selectWide(operands[0], operands[1], operands[2]);
  if (operation.opcode == Opcode::Freeze) return freezeWide(operands[0], settings);
  if (isDivision(operation.opcode)) checkWideDivision(operation.opcode, operands[0], operands[1]);
  WideEvaluation evaluation(operation, operands);
  const Wide bits = evaluation.bits();
  const auto poisoned = std::ranges::find_if(operands, &WideScalar::isPoison);
  if (poisoned != operands.end()) return {bits, allOnes(bits.width()), poisoned->origin};
  const auto unknown = std::ranges::find_if_not(operands, &WideScalar::isKnown);
  if (unknown != operands.end()) return {bits, evaluation.unknownBits(), unknown->origin};
  if (evaluation.isPoison && settings.checksPoison)
    return {bits, allOnes(bits.width()), Origin::poison(site)};
  return WideScalar::known(bits);
}

} // namespace miniopt::interp
