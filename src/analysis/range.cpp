// Answers what an operation can give for operands in given ranges. Bounds are worked out in 128 bits, where
// they do not wrap; if they do not fit the type, the answer is the full range.
#include "analysis/range.h"

#include "analysis/known_bits.h"

#include <algorithm>

namespace miniopt {
namespace {

// What the signed interval learns from the unsigned one may tighten that in turn.
constexpr int TighteningRounds = 2;
// Stands for a product that overflows even 128 bits. It is beyond every bound of 64.
constexpr Int128 HugeProduct = Int128{1} << 126;

struct Stretch {
  Int128 low;
  Int128 high;
};

/// Passes each interval's bounds to the other, where it lies on one side of the point at which they differ.
Range tightened(Range range) {
  const Range all = Range::full(range.width);
  for (int round = 0; round < TighteningRounds; ++round) {
    const bool hasOneSign = range.signedMin >= 0 || range.signedMax < 0;
    if (hasOneSign) {
      range.unsignedMin =
          std::max(range.unsignedMin, static_cast<uint64_t>(range.signedMin) & all.unsignedMax);
      range.unsignedMax =
          std::min(range.unsignedMax, static_cast<uint64_t>(range.signedMax) & all.unsignedMax);
    }
    const auto half = static_cast<uint64_t>(all.signedMax);
    const bool isInOneHalf = range.unsignedMax <= half || range.unsignedMin > half;
    if (isInOneHalf) {
      range.signedMin = std::max(range.signedMin, signExtend(range.unsignedMin, range.width));
      range.signedMax = std::min(range.signedMax, signExtend(range.unsignedMax, range.width));
    }
  }
  if (range.signedMin > range.signedMax || range.unsignedMin > range.unsignedMax) return {};
  return range;
}

/// The exact results of `add`, `sub` or `mul`, as if integers had no limit.
Stretch exactResults(Opcode opcode, Stretch a, Stretch b) {
  if (opcode == Opcode::Add) return {a.low + b.low, a.high + b.high};
  if (opcode == Opcode::Sub) return {a.low - b.high, a.high - b.low};
  const auto product = [](Int128 x, Int128 y) {
    Int128 result = 0;
    const bool overflows = __builtin_mul_overflow(x, y, &result);
    return overflows ? HugeProduct : result;
  };
  const auto [low, high] = std::minmax(
      {product(a.low, b.low), product(a.low, b.high), product(a.high, b.low), product(a.high, b.high)});
  return {low, high};
}

Stretch asSigned(const Range& range) { return {range.signedMin, range.signedMax}; }
Stretch asUnsigned(const Range& range) { return {range.unsignedMin, range.unsignedMax}; }
bool isWithin(Stretch inner, Stretch outer) { return inner.low >= outer.low && inner.high <= outer.high; }
Stretch clamped(Stretch inner, Stretch outer) {
  return {std::clamp(inner.low, outer.low, outer.high), std::clamp(inner.high, outer.low, outer.high)};
}

/// The two intervals must lie within those of the range.
Range narrowed(const Range& range, Stretch asSigned, Stretch asUnsigned) {
  if (asSigned.low > asSigned.high || asUnsigned.low > asUnsigned.high) return {};
  const Range result{range.width, static_cast<int64_t>(asSigned.low), static_cast<int64_t>(asSigned.high),
                     static_cast<uint64_t>(asUnsigned.low), static_cast<uint64_t>(asUnsigned.high)};
  return result == range ? range : tightened(result);
}

/// An interval can lose a value only at one of its ends.
Stretch without(Stretch interval, Int128 value) {
  if (interval.low == value) ++interval.low;
  if (interval.high == value) --interval.high;
  return interval;
}

Range excluding(const Range& range, const Range& single) {
  const bool isAtSignedEnd = single.signedMin == range.signedMin || single.signedMin == range.signedMax;
  const bool isAtUnsignedEnd =
      single.unsignedMin == range.unsignedMin || single.unsignedMin == range.unsignedMax;
  if (!isAtSignedEnd && !isAtUnsignedEnd) return range;
  const Stretch signedRest = without(asSigned(range), single.signedMin);
  const Stretch unsignedRest = without(asUnsigned(range), single.unsignedMin);
  return narrowed(range, signedRest, unsignedRest);
}

Range ofArithmetic(Opcode opcode, Flags flags, const Range& a, const Range& b) {
  const Range all = Range::full(a.width);
  if (flags == 0 && (a == all || b == all)) return all;
  Stretch signedResults = exactResults(opcode, asSigned(a), asSigned(b));
  Stretch unsignedResults = exactResults(opcode, asUnsigned(a), asUnsigned(b));
  // With a flag, a result beyond the bounds is poison, and does not count.
  if ((flags & flag::NoSignedWrap) != 0) signedResults = clamped(signedResults, asSigned(all));
  if ((flags & flag::NoUnsignedWrap) != 0) unsignedResults = clamped(unsignedResults, asUnsigned(all));
  // A result that always wraps once, as `x + -1` does for an `x` above 0, is as exact as one that never does.
  const Int128 modulus = Int128{1} << a.width;
  if (unsignedResults.low >= modulus)
    unsignedResults = {unsignedResults.low - modulus, unsignedResults.high - modulus};
  const Range result = Range::ofSigned(a.width, signedResults.low, signedResults.high)
                           .intersect(Range::ofUnsigned(a.width, unsignedResults.low, unsignedResults.high));
  return result.isEmpty() ? all : result;
}

/// The bits that may be set in one or the other.
uint64_t bitsOfEither(const Range& a, const Range& b) {
  return lowMask(std::bit_width(a.unsignedMax | b.unsignedMax));
}

Range ofShift(Opcode opcode, Flags flags, const Range& a, const Range& amount) {
  const unsigned width = a.width;
  // A larger shift is poison.
  const auto least = static_cast<unsigned>(std::min<uint64_t>(amount.unsignedMin, width - 1));
  const auto most = static_cast<unsigned>(std::min<uint64_t>(amount.unsignedMax, width - 1));
  if (opcode == Opcode::LShr) return Range::ofUnsigned(width, a.unsignedMin >> most, a.unsignedMax >> least);
  if (opcode == Opcode::AShr) {
    return Range::ofSigned(width, std::min(a.signedMin >> least, a.signedMin >> most),
                           std::max(a.signedMax >> least, a.signedMax >> most));
  }
  // `shl` multiplies by a power of two, but the highest of those is negative as a signed factor.
  if (most == width - 1) return Range::full(width);
  const Range factor = Range::ofUnsigned(width, Int128{1} << least, Int128{1} << most);
  return ofArithmetic(Opcode::Mul, flags, a, factor);
}

Range ofUnsignedRemainder(const Range& a, const Range& b) {
  // A division by zero is undefined, so any answer will do.
  if (b.unsignedMax == 0) return Range::ofUnsigned(a.width, 0, 0);
  // All that a constant divisor allows, so that a running sum settles at once.
  if (b.isSingle()) return Range::ofUnsigned(a.width, 0, b.unsignedMax - 1);
  return Range::ofUnsigned(a.width, 0, std::min(a.unsignedMax, b.unsignedMax - 1));
}

Range ofSignedRemainder(const Range& a, const Range& b) {
  const Int128 largest = std::max<Int128>({-Int128{b.signedMin}, b.signedMax, 1}) - 1;
  // The whole of each side that the dividend reaches, so that a running sum settles at once.
  const Int128 low = a.signedMin < 0 ? -largest : 0;
  const Int128 high = a.signedMax > 0 ? largest : 0;
  return Range::ofSigned(a.width, low, high);
}

Range ofSignedQuotient(const Range& a, const Range& b) {
  if (b.signedMin < 0) return Range::full(a.width);
  // The divisor is not 0, or the division would be undefined.
  const int64_t least = std::max<int64_t>(b.signedMin, 1);
  const int64_t most = std::max<int64_t>(b.signedMax, 1);
  return Range::ofSigned(a.width, std::min(a.signedMin / least, a.signedMin / most),
                         std::max(a.signedMax / least, a.signedMax / most));
}

} // namespace

Range Range::ofSigned(unsigned width, Int128 low, Int128 high) {
  if (low > high) return {};
  const Range all = full(width);
  if (!isWithin({low, high}, asSigned(all))) return all;
  return tightened({width, static_cast<int64_t>(low), static_cast<int64_t>(high), 0, all.unsignedMax});
}

Range Range::ofUnsigned(unsigned width, Int128 low, Int128 high) {
  if (low > high) return {};
  const Range all = full(width);
  if (!isWithin({low, high}, asUnsigned(all))) return all;
  return tightened(
      {width, all.signedMin, all.signedMax, static_cast<uint64_t>(low), static_cast<uint64_t>(high)});
}

Range Range::intersect(const Range& other) const {
  if (isEmpty() || other.isEmpty()) return {};
  if (contains(other)) return other;
  if (other.contains(*this)) return *this;
  return tightened({width, std::max(signedMin, other.signedMin), std::min(signedMax, other.signedMax),
                    std::max(unsignedMin, other.unsignedMin), std::min(unsignedMax, other.unsignedMax)});
}

Range Range::unite(const Range& other) const {
  if (isEmpty()) return other;
  if (other.isEmpty()) return *this;
  return {width, std::min(signedMin, other.signedMin), std::max(signedMax, other.signedMax),
          std::min(unsignedMin, other.unsignedMin), std::max(unsignedMax, other.unsignedMax)};
}

Range Range::where(Predicate predicate, const Range& other) const {
  if (isEmpty() || other.isEmpty()) return {};
  if (predicate == Predicate::Eq) return intersect(other);
  if (predicate == Predicate::Ne) return other.isSingle() ? excluding(*this, other) : *this;
  Stretch own = isSigned(predicate) ? asSigned(*this) : asUnsigned(*this);
  const Stretch bound = isSigned(predicate) ? asSigned(other) : asUnsigned(other);
  const int gap = holdsFor(predicate, outcome::Equal) ? 0 : 1;
  if (holdsFor(predicate, outcome::Less))
    own.high = std::min(own.high, bound.high - gap);
  else
    own.low = std::max(own.low, bound.low + gap);
  return isSigned(predicate) ? narrowed(*this, own, asUnsigned(*this))
                             : narrowed(*this, asSigned(*this), own);
}

Flags provenFlags(Opcode opcode, const Range& left, const Range& right) {
  const Range all = Range::full(left.width);
  const Stretch signedResults = exactResults(opcode, asSigned(left), asSigned(right));
  const Stretch unsignedResults = exactResults(opcode, asUnsigned(left), asUnsigned(right));
  Flags flags = 0;
  if (isWithin(signedResults, asSigned(all))) flags |= flag::NoSignedWrap;
  if (isWithin(unsignedResults, asUnsigned(all))) flags |= flag::NoUnsignedWrap;
  return flags;
}

Range rangeOfBinary(Opcode opcode, Flags flags, const Range& a, const Range& b) {
  if (a.isEmpty() || b.isEmpty()) return {};
  const unsigned width = a.width;
  switch (opcode) {
  case Opcode::And: return Range::ofUnsigned(width, 0, std::min(a.unsignedMax, b.unsignedMax));
  case Opcode::Or:
    return Range::ofUnsigned(width, std::max(a.unsignedMin, b.unsignedMin), bitsOfEither(a, b));
  case Opcode::Xor: return Range::ofUnsigned(width, 0, bitsOfEither(a, b));
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr: return ofShift(opcode, flags, a, b);
  case Opcode::UDiv:
    return Range::ofUnsigned(width, a.unsignedMin / std::max<uint64_t>(b.unsignedMax, 1),
                             a.unsignedMax / std::max<uint64_t>(b.unsignedMin, 1));
  case Opcode::URem: return ofUnsignedRemainder(a, b);
  case Opcode::SDiv: return ofSignedQuotient(a, b);
  case Opcode::SRem: return ofSignedRemainder(a, b);
  default: return ofArithmetic(opcode, flags, a, b);
  }
}

Range rangeOfSaturated(Opcode opcode, Flags noWrap, const Range& left, const Range& right) {
  if (left.isEmpty() || right.isEmpty()) return {};
  const bool isSignedLimit = noWrap == flag::NoSignedWrap;
  const auto read = isSignedLimit ? asSigned : asUnsigned;
  const auto [low, high] =
      clamped(exactResults(opcode, read(left), read(right)), read(Range::full(left.width)));
  return isSignedLimit ? Range::ofSigned(left.width, low, high) : Range::ofUnsigned(left.width, low, high);
}

Range rangeOfMagnitude(const Range& operand) {
  if (operand.isEmpty()) return {};
  // The least signed value stays as it is, which read as unsigned is its magnitude.
  return Range::ofUnsigned(operand.width, 0, std::max<Int128>(-Int128{operand.signedMin}, operand.signedMax));
}

Range rangeOfCast(Opcode opcode, const Range& operand, unsigned width) {
  if (operand.isEmpty()) return {};
  const Range bySign = Range::ofSigned(width, operand.signedMin, operand.signedMax);
  const Range byMagnitude = Range::ofUnsigned(width, operand.unsignedMin, operand.unsignedMax);
  if (opcode == Opcode::SExt) return bySign;
  if (opcode == Opcode::ZExt) return byMagnitude;
  // A truncation keeps each interval that fits.
  return bySign.intersect(byMagnitude);
}

std::optional<bool> decideCompare(Predicate predicate, const Range& left, const Range& right) {
  if (left.isEmpty() || right.isEmpty()) return std::nullopt;
  if (left.where(predicate, right).isEmpty()) return false;
  if (left.where(inverse(predicate), right).isEmpty()) return true;
  return std::nullopt;
}

} // namespace miniopt
