#include "interp/wide_integer.h"

#include "ir/integer.h"

namespace miniopt::interp {

template <class WordAt>
WideInteger WideInteger::build(unsigned width, WordAt wordAt) {
  WideInteger result(width, 0);
  for (size_t index = 0; index < result.words_.size(); ++index) result.setWord(index, wordAt(index));
  return result;
}

WideInteger WideInteger::parse(unsigned width, std::string_view decimal) {
  if (decimal.starts_with('-')) return -parse(width, decimal.substr(1));
  WideInteger result(width, 0);
  for (const char digit : decimal) result = WideInteger(width, 10) * result + WideInteger(width, digit - '0');
  return result;
}

void WideInteger::setWord(size_t index, uint64_t bits) {
  const unsigned spare = index + 1 == words_.size() ? 64 * words_.size() - width_ : 0;
  words_[index] = bits << spare >> spare;
}

unsigned WideInteger::activeBits() const {
  for (size_t index = words_.size(); index-- > 0;)
    if (words_[index] != 0) return 64 * index + std::bit_width(words_[index]);
  return 0;
}

unsigned WideInteger::trailingZeros() const {
  for (size_t index = 0; index < words_.size(); ++index)
    if (words_[index] != 0) return 64 * index + std::countr_zero(words_[index]);
  return width_;
}

unsigned WideInteger::popCount() const {
  unsigned count = 0;
  for (const uint64_t bits : words_) count += std::popcount(bits);
  return count;
}

std::string WideInteger::toDecimal() const {
  std::string digits;
  WideInteger rest = magnitude();
  do {
    UInt128 remainder = 0;
    for (size_t index = words_.size(); index-- > 0;) {
      const UInt128 part = remainder << 64 | rest.words_[index];
      rest.words_[index] = part / 10;
      remainder = part % 10;
    }
    digits += static_cast<char>('0' + remainder);
  } while (!rest.isZero());
  if (isNegative()) digits += '-';
  return {digits.rbegin(), digits.rend()};
}

std::strong_ordering WideInteger::operator<=>(const WideInteger& other) const {
  return std::lexicographical_compare_three_way(words_.rbegin(), words_.rend(), other.words_.rbegin(),
                                                other.words_.rend());
}

WideInteger WideInteger::operator~() const {
  return build(width_, [&](size_t index) { return ~word(index); });
}

WideInteger WideInteger::operator&(const WideInteger& other) const {
  return build(width_, [&](size_t index) { return word(index) & other.word(index); });
}

WideInteger WideInteger::operator+(const WideInteger& other) const {
  UInt128 sum = 0;
  return build(width_, [&](size_t index) {
    sum = (sum >> 64) + word(index) + other.word(index);
    return static_cast<uint64_t>(sum);
  });
}

WideInteger WideInteger::operator*(const WideInteger& other) const {
  WideInteger product(width_, 0);
  for (size_t row = 0; row < words_.size(); ++row) {
    if (word(row) == 0) continue;
    UInt128 sum = 0;
    for (size_t index = row; index < words_.size(); ++index) {
      sum = (sum >> 64) + product.word(index) + UInt128{word(row)} * other.word(index - row);
      product.setWord(index, static_cast<uint64_t>(sum));
    }
  }
  return product;
}

// Long division, one bit of the quotient at a time.
WideInteger WideInteger::udiv(const WideInteger& divisor) const {
  WideInteger quotient(width_, 0);
  if (*this < divisor) return quotient;
  WideInteger rest = *this;
  for (unsigned shift = activeBits() - divisor.activeBits() + 1; shift-- > 0;) {
    const WideInteger multiple = divisor.shl(shift);
    if (rest < multiple) continue;
    rest = rest - multiple;
    quotient.words_[shift / 64] |= uint64_t{1} << shift % 64;
  }
  return quotient;
}

WideInteger WideInteger::sdiv(const WideInteger& divisor) const {
  const WideInteger quotient = magnitude().udiv(divisor.magnitude());
  return isNegative() == divisor.isNegative() ? quotient : -quotient;
}

// An index below zero wraps round to one beyond the last, whose word is zero too.
WideInteger WideInteger::shl(unsigned amount) const {
  return build(width_, [&](size_t index) {
    const UInt128 pair = UInt128{word(index - amount / 64)} << 64 | word(index - amount / 64 - 1);
    return static_cast<uint64_t>(pair << amount % 64 >> 64);
  });
}

WideInteger WideInteger::lshr(unsigned amount) const {
  return build(width_, [&](size_t index) {
    const UInt128 pair = UInt128{word(index + amount / 64 + 1)} << 64 | word(index + amount / 64);
    return static_cast<uint64_t>(pair >> amount % 64);
  });
}

WideInteger WideInteger::zext(unsigned width) const {
  return build(width, [&](size_t index) { return word(index); });
}

} // namespace miniopt::interp
