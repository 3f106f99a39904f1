#include "analysis/range.h"

#include "analysis/known_bits.h"

#include <algorithm>

namespace miniopt {
namespace {

struct Interval {
  Int128 low;
  Int128 high;
};

/// Passes each interval's bounds to the other, where it lies on one side of the point at which they differ.
Range tightened(Range range) {
  const Range all = Range::full(range.width);
  for (int round = 0; round < 2; ++round) {
    if (range.signedMin >= 0 || range.signedMax < 0) {
      range.unsignedMin =
          std::max(range.unsignedMin, static_cast<uint64_t>(range.signedMin) & all.unsignedMax);
      range.unsignedMax =
          std::min(range.unsignedMax, static_cast<uint64_t>(range.signedMax) & all.unsignedMax);
    }
    const auto half = static_cast<uint64_t>(all.signedMax);
    if (range.unsignedMax <= half || range.unsignedMin > half) {
      range.signedMin = std::max(range.signedMin, signExtend(range.unsignedMin, range.width));
      range.signedMax = std::min(range.signedMax, signExtend(range.unsignedMax, range.width));
    }
  }
  return range.signedMin > range.signedMax || range.unsignedMin > range.unsignedMax ? Range() : range;
}

/// The exact results of `add`, `sub` or `mul`, as if integers had no limit.
Interval exactResults(Opcode opcode, Interval a, Interval b) {
  if (opcode == Opcode::Add) return {a.low + b.low, a.high + b.high};
  if (opcode == Opcode::Sub) return {a.low - b.high, a.high - b.low};
  const auto product = [](Int128 x, Int128 y) {
    Int128 result = 0;
    return __builtin_mul_overflow(x, y, &result) ? Int128{1} << 126 : result;
  };
  const auto [low, high] = std::minmax(
      {product(a.low, b.low), product(a.low, b.high), product(a.high, b.low), product(a.high, b.high)});
  return {low, high};
}

Interval asSigned(const Range& range) { return {range.signedMin, range.signedMax}; }
Interval asUnsigned(const Range& range) { return {range.unsignedMin, range.unsignedMax}; }
bool isWithin(Interval inner, Interval outer) { return inner.low >= outer.low && inner.high <= outer.high; }
Interval clamped(Interval inner, Interval outer) {
  return {std::clamp(inner.low, outer.low, outer.high), std::clamp(inner.high, outer.low, outer.high)};
}

Range ofArithmetic(Opcode opcode, Flags flags, const Range& a, const Range& b) {
  const Range all = Range::full(a.width);
  if (flags == 0 && (a == all || b == all)) return all;
  Interval signedResults = exactResults(opcode, asSigned(a), asSigned(b));
  Interval unsignedResults = exactResults(opcode, asUnsigned(a), asUnsigned(b));
  if ((flags & flag::NoSignedWrap) != 0) signedResults = clamped(signedResults, asSigned(all));
  if ((flags & flag::NoUnsignedWrap) != 0) unsignedResults = clamped(unsignedResults, asUnsigned(all));
  const Range result = Range::ofSigned(a.width, signedResults.low, signedResults.high)
                           .intersect(Range::ofUnsigned(a.width, unsignedResults.low, unsignedResults.high));
  return result.isEmpty() ? all : result;
}

Range ofSignedDivision(Opcode opcode, const Range& a, const Range& b) {
  if (opcode == Opcode::SRem) {
    const Int128 largest = std::max<Int128>({-Int128{b.signedMin}, b.signedMax, 1}) - 1;
    // The whole of each side that the dividend reaches, so that a running sum settles at once.
    return Range::ofSigned(a.width, a.signedMin < 0 ? -largest : 0, a.signedMax > 0 ? largest : 0);
  }
  if (b.signedMin < 0) return Range::full(a.width);
  const int64_t least = std::max<int64_t>(b.signedMin, 1);
  const int64_t most = std::max<int64_t>(b.signedMax, 1);
  return Range::ofSigned(a.width, std::min(a.signedMin / least, a.signedMin / most),
                         std::max(a.signedMax / least, a.signedMax / most));
}

} // namespace

Range Range::full(unsigned width) {
  const auto half = static_cast<int64_t>(lowMask(width - 1));
  return {width, -half - 1, half, 0, lowMask(width)};
}

Range Range::only(const Integer& value) {
  return {value.width(), value.signed64(), value.signed64(), value.low64(), value.low64()};
}

Range Range::ofSigned(unsigned width, Int128 low, Int128 high) {
  if (low > high) return {};
  const Range all = full(width);
  return isWithin({low, high}, asSigned(all))
             ? tightened({width, static_cast<int64_t>(low), static_cast<int64_t>(high), 0, all.unsignedMax})
             : all;
}

Range Range::ofUnsigned(unsigned width, Int128 low, Int128 high) {
  if (low > high) return {};
  const Range all = full(width);
  return isWithin({low, high}, asUnsigned(all))
             ? tightened({width, all.signedMin, all.signedMax, static_cast<uint64_t>(low),
                          static_cast<uint64_t>(high)})
             : all;
}

Range Range::intersect(const Range& other) const {
  if (isEmpty() || other.isEmpty()) return {};
  if (contains(other)) return other;
  if (other.contains(*this)) return *this;
  return tightened({width, std::max(signedMin, other.signedMin), std::min(signedMax, other.signedMax),
                    std::max(unsignedMin, other.unsignedMin), std::min(unsignedMax, other.unsignedMax)});
}

Range Range::unite(const Range& other) const {
  if (isEmpty() || other.isEmpty()) return isEmpty() ? other : *this;
  return {width, std::min(signedMin, other.signedMin), std::max(signedMax, other.signedMax),
          std::min(unsignedMin, other.unsignedMin), std::max(unsignedMax, other.unsignedMax)};
}

Range Range::where(Predicate predicate, const Range& other) const {
  if (isEmpty() || other.isEmpty()) return {};
  if (predicate == Predicate::Eq) return intersect(other);
  if (predicate == Predicate::Ne) {
    if (!other.isSingle()) return *this;
    const auto without = [](Interval interval, Int128 value) {
      return Interval{interval.low + (interval.low == value ? 1 : 0),
                      interval.high - (interval.high == value ? 1 : 0)};
    };
    const Interval signedRest = without(asSigned(*this), other.signedMin);
    const Interval unsignedRest = without(asUnsigned(*this), other.unsignedMin);
    return ofSigned(width, signedRest.low, signedRest.high)
        .intersect(ofUnsigned(width, unsignedRest.low, unsignedRest.high));
  }
  Interval own = isSigned(predicate) ? asSigned(*this) : asUnsigned(*this);
  const Interval bound = isSigned(predicate) ? asSigned(other) : asUnsigned(other);
  const int gap = holdsFor(predicate, outcome::Equal) ? 0 : 1;
  if (holdsFor(predicate, outcome::Less))
    own.high = std::min(own.high, bound.high - gap);
  else
    own.low = std::max(own.low, bound.low + gap);
  return intersect(isSigned(predicate) ? ofSigned(width, own.low, own.high)
                                       : ofUnsigned(width, own.low, own.high));
}

Flags provenFlags(Opcode opcode, const Range& left, const Range& right) {
  const Range all = Range::full(left.width);
  return (isWithin(exactResults(opcode, asSigned(left), asSigned(right)), asSigned(all))
              ? Flags{flag::NoSignedWrap}
              : 0) |
         (isWithin(exactResults(opcode, asUnsigned(left), asUnsigned(right)), asUnsigned(all))
              ? Flags{flag::NoUnsignedWrap}
              : 0);
}

Range rangeOfBinary(Opcode opcode, Flags flags, const Range& a, const Range& b) {
  if (a.isEmpty() || b.isEmpty()) return {};
  const unsigned width = a.width;
  // A larger shift is poison.
  const auto least = static_cast<unsigned>(std::min<uint64_t>(b.unsignedMin, width - 1));
  const auto most = static_cast<unsigned>(std::min<uint64_t>(b.unsignedMax, width - 1));
  switch (opcode) {
  case Opcode::And: return Range::ofUnsigned(width, 0, std::min(a.unsignedMax, b.unsignedMax));
  case Opcode::Or:
  case Opcode::Xor:
    return Range::ofUnsigned(width, opcode == Opcode::Or ? std::max(a.unsignedMin, b.unsignedMin) : 0,
                             lowMask(std::bit_width(a.unsignedMax | b.unsignedMax)));
  case Opcode::Shl:
    return most + 1 == width ? Range::full(width)
                             : ofArithmetic(Opcode::Mul, flags, a,
                                            Range::ofUnsigned(width, Int128{1} << least, Int128{1} << most));
  case Opcode::LShr: return Range::ofUnsigned(width, a.unsignedMin >> most, a.unsignedMax >> least);
  case Opcode::AShr:
    return Range::ofSigned(width, std::min(a.signedMin >> least, a.signedMin >> most),
                           std::max(a.signedMax >> least, a.signedMax >> most));
  case Opcode::UDiv:
    return Range::ofUnsigned(width, a.unsignedMin / std::max<uint64_t>(b.unsignedMax, 1),
                             a.unsignedMax / std::max<uint64_t>(b.unsignedMin, 1));
  case Opcode::URem:
    return Range::ofUnsigned(width, 0,
                             b.unsignedMax == 0 ? 0
                             : b.isSingle()     ? b.unsignedMax - 1
                                                : std::min(a.unsignedMax, b.unsignedMax - 1));
  case Opcode::SDiv:
  case Opcode::SRem: return ofSignedDivision(opcode, a, b);
  default: return ofArithmetic(opcode, flags, a, b);
  }
}

Range rangeOfCast(Opcode opcode, const Range& operand, unsigned width) {
  if (operand.isEmpty()) return {};
  const Range bySign = Range::ofSigned(width, operand.signedMin, operand.signedMax);
  const Range byMagnitude = Range::ofUnsigned(width, operand.unsignedMin, operand.unsignedMax);
  return opcode == Opcode::SExt   ? bySign
         : opcode == Opcode::ZExt ? byMagnitude
                                  : bySign.intersect(byMagnitude);
}

std::optional<bool> decideCompare(Predicate predicate, const Range& left, const Range& right) {
  if (left.isEmpty() || right.isEmpty()) return std::nullopt;
  if (left.where(predicate, right).isEmpty()) return false;
  if (left.where(inverse(predicate), right).isEmpty()) return true;
  return std::nullopt;
}

} // namespace miniopt
