#pragma once

#include "ir/integer.h"
#include "ir/opcode.h"

#include <optional>

namespace miniopt {

/// The values that an integer of up to 64 bits may have: those within both a signed and an unsigned interval.
struct Range {
  static constexpr unsigned MaxWidth = 64;

  unsigned width = 0; ///< 0 for the empty range.
  int64_t signedMin = 0;
  int64_t signedMax = 0;
  uint64_t unsignedMin = 0;
  uint64_t unsignedMax = 0;

  static Range full(unsigned width) {
    const uint64_t all = UINT64_MAX >> (MaxWidth - width);
    const auto half = static_cast<int64_t>(all / 2);
    return {width, -half - 1, half, 0, all};
  }
  static Range only(const Integer& value) {
    return {value.width(), value.signed64(), value.signed64(), value.low64(), value.low64()};
  }
  /// The full range if the bounds do not fit.
  static Range ofSigned(unsigned width, Int128 low, Int128 high);
  static Range ofUnsigned(unsigned width, Int128 low, Int128 high);
  /// The values `x` for which `x predicate y` can hold with some `y` in `other`, among these.
  Range where(Predicate predicate, const Range& other) const;

  bool operator==(const Range&) const = default;
  bool isEmpty() const { return width == 0; }
  bool isNonNegative() const { return !isEmpty() && signedMin >= 0; }
  bool isSingle() const { return !isEmpty() && unsignedMin == unsignedMax; }
  bool holds(const Integer& value) const { return !intersect(only(value)).isEmpty(); }
  /// Neither may be empty.
  bool contains(const Range& other) const {
    return signedMin <= other.signedMin && signedMax >= other.signedMax && unsignedMin <= other.unsignedMin &&
           unsignedMax >= other.unsignedMax;
  }
  Range intersect(const Range& other) const;
  Range unite(const Range& other) const;
};

/// The wrap flags that `add`, `sub` or `mul` of any such operands deserves. Neither may be empty.
Flags provenFlags(Opcode opcode, const Range& left, const Range& right);
/// Of the results that are not poison, given the instruction's flags.
Range rangeOfBinary(Opcode opcode, Flags flags, const Range& left, const Range& right);
/// Of an `add` or `sub` that stops at the limits which that wrap flag speaks of.
Range rangeOfSaturated(Opcode opcode, Flags noWrap, const Range& left, const Range& right);
/// Of `llvm.abs`.
Range rangeOfMagnitude(const Range& operand);
Range rangeOfCast(Opcode opcode, const Range& operand, unsigned width);
/// The answer, if it is the same for all such operands.
std::optional<bool> decideCompare(Predicate predicate, const Range& left, const Range& right);

} // namespace miniopt
