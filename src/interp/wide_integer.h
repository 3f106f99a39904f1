#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace miniopt::interp {

/// Like Integer, for any width. Both operands of an operation have the same one, and arithmetic wraps.
class WideInteger {
public:
  WideInteger(unsigned width, uint64_t low) : width_(width), words_((width + 63) / 64) { setWord(0, low); }
  /// From digits, perhaps after a minus.
  static WideInteger parse(unsigned width, std::string_view decimal);
  static WideInteger signedMin(unsigned width) { return WideInteger(width, 1).shl(width - 1); }

  unsigned width() const { return width_; }
  /// The lowest comes first.
  uint64_t word(size_t index) const { return index < words_.size() ? words_[index] : 0; }
  void setWord(size_t index, uint64_t bits);
  bool bit(unsigned index) const { return (word(index / 64) >> index % 64 & 1) != 0; }

  bool isZero() const { return activeBits() == 0; }
  bool isNegative() const { return bit(width_ - 1); }
  unsigned activeBits() const;
  unsigned trailingZeros() const;
  unsigned popCount() const;
  /// As a signed number.
  std::string toDecimal() const;

  bool operator==(const WideInteger&) const = default;
  /// Without a sign.
  std::strong_ordering operator<=>(const WideInteger& other) const;

  WideInteger operator~() const;
  WideInteger operator-() const { return ~*this + WideInteger(width_, 1); }
  WideInteger operator+(const WideInteger& other) const;
  WideInteger operator-(const WideInteger& other) const { return *this + -other; }
  WideInteger operator*(const WideInteger& other) const;
  WideInteger operator&(const WideInteger& other) const;
  WideInteger operator|(const WideInteger& other) const { return ~(~*this & ~other); }
  WideInteger operator^(const WideInteger& other) const { return (*this | other) & ~(*this & other); }
  WideInteger magnitude() const { return isNegative() ? -*this : *this; }
  /// The divisor must not be zero.
  WideInteger udiv(const WideInteger& divisor) const;
  WideInteger sdiv(const WideInteger& divisor) const;

  /// By any amount.
  WideInteger shl(unsigned amount) const;
  WideInteger lshr(unsigned amount) const;
  WideInteger ashr(unsigned amount) const { return isNegative() ? ~(~*this).lshr(amount) : lshr(amount); }

  /// Both also truncate, when `width` is smaller.
  WideInteger zext(unsigned width) const;
  WideInteger sext(unsigned width) const { return isNegative() ? ~(~*this).zext(width) : zext(width); }

private:
  /// Calls `wordAt` for each index, from the lowest.
  template <class WordAt>
  static WideInteger build(unsigned width, WordAt wordAt);

  unsigned width_;
  std::vector<uint64_t> words_;
};

} // namespace miniopt::interp
