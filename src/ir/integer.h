#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace miniopt {

using UInt128 = __uint128_t;
using Int128 = __int128_t;

/// The low `width` bits, from 1 to 64, read as signed.
constexpr int64_t signExtend(uint64_t bits, unsigned width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

/// A value of type i1 to i128. It has no sign of its own; operations that need one say which.
/// Arithmetic wraps. Callers rule out division by zero and oversized shifts (see arithmetic.h).
class Integer {
public:
  static constexpr unsigned MaxWidth = 128;

  Integer() = default;
  /// Keeps the low `width` bits, so negative numbers work as expected.
  Integer(unsigned width, Int128 bits) : Integer(width, static_cast<UInt128>(bits) & mask(width), Exact{}) {}

  static Integer allOnes(unsigned width) { return {width, -1}; }
  static Integer signedMin(unsigned width) { return Integer(width, 1).shl(width - 1); }
  static Integer signedMax(unsigned width) { return ~signedMin(width); }
  /// The lowest `count` bits set.
  static Integer lowBits(unsigned width, unsigned count) {
    return {width, count == 0 ? 0 : static_cast<Int128>(mask(count))};
  }

  unsigned width() const { return width_; }
  UInt128 asUnsigned() const { return (UInt128{high_} << 64) | low_; }
  Int128 asSigned() const { return static_cast<Int128>(asUnsigned() << (128 - width_)) >> (128 - width_); }
  uint64_t low64() const { return low_; }
  int64_t signed64() const { return signExtend(low_, std::min(width_, 64U)); }

  bool isZero() const { return (low_ | high_) == 0; }
  bool isOne() const { return low_ == 1 && high_ == 0; }
  bool isAllOnes() const { return asUnsigned() == mask(width_); }
  bool isNegative() const { return ((asUnsigned() >> (width_ - 1)) & 1) != 0; }
  bool isSignedMin() const { return *this == signedMin(width_); }
  bool isPowerOfTwo() const { return popCount() == 1; }

  unsigned popCount() const { return std::popcount(low_) + std::popcount(high_); }
  unsigned activeBits() const { return high_ ? 64 + std::bit_width(high_) : std::bit_width(low_); }
  unsigned leadingZeros() const { return width_ - activeBits(); }
  unsigned trailingZeros() const {
    if (isZero()) return width_;
    return low_ ? std::countr_zero(low_) : 64 + std::countr_zero(high_);
  }

  bool operator==(const Integer&) const = default;
  bool ult(Integer other) const { return asUnsigned() < other.asUnsigned(); }
  bool slt(Integer other) const { return asSigned() < other.asSigned(); }

  Integer operator~() const { return with(~asUnsigned()); }
  Integer operator-() const { return with(-asUnsigned()); }
  Integer operator+(Integer other) const { return with(asUnsigned() + other.asUnsigned()); }
  Integer operator-(Integer other) const { return with(asUnsigned() - other.asUnsigned()); }
  Integer operator*(Integer other) const { return with(asUnsigned() * other.asUnsigned()); }
  Integer operator&(Integer other) const { return {width_, asUnsigned() & other.asUnsigned(), Exact{}}; }
  Integer operator|(Integer other) const { return {width_, asUnsigned() | other.asUnsigned(), Exact{}}; }
  Integer operator^(Integer other) const { return {width_, asUnsigned() ^ other.asUnsigned(), Exact{}}; }
  Integer udiv(Integer other) const { return with(asUnsigned() / other.asUnsigned()); }
  Integer urem(Integer other) const { return with(asUnsigned() % other.asUnsigned()); }
  Integer sdiv(Integer other) const {
    return other.isAllOnes() ? -*this : with(asSigned() / other.asSigned());
  }
  Integer srem(Integer other) const { return with(other.isAllOnes() ? 0 : asSigned() % other.asSigned()); }
  Integer shl(unsigned amount) const { return with(asUnsigned() << amount); }
  Integer lshr(unsigned amount) const { return with(asUnsigned() >> amount); }
  Integer ashr(unsigned amount) const { return with(asSigned() >> amount); }

  /// Both also truncate, when `width` is smaller.
  Integer zext(unsigned width) const { return {width, static_cast<Int128>(asUnsigned())}; }
  Integer sext(unsigned width) const { return {width, asSigned()}; }

private:
  struct Exact {};
  Integer(unsigned width, UInt128 bits, Exact)
      : low_(static_cast<uint64_t>(bits)), high_(static_cast<uint64_t>(bits >> 64)), width_(width) {}
  static UInt128 mask(unsigned width) { return ~UInt128{0} >> (128 - width); }
  Integer with(UInt128 bits) const { return {width_, static_cast<Int128>(bits)}; }

  uint64_t low_ = 0;
  uint64_t high_ = 0;
  unsigned width_ = 1;
};

} // namespace miniopt
