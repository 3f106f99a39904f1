#include "ir/float_format.h"

#include <cmath>
#include <fmt/core.h>

namespace miniopt {
namespace {

constexpr unsigned DoubleFraction = 52;
constexpr int DoubleBias = 1023;
constexpr uint64_t DoubleExponentMask = 0x7FF;

uint64_t lowBits(uint64_t bits, unsigned count) { return bits & ((uint64_t{1} << count) - 1); }

/// Of `float`, `half` or `bfloat`.
unsigned fractionBitsOf(const Type* type) {
  if (type->is(TypeKind::Float)) return 23;
  return type->is(TypeKind::Half) ? 10 : 7;
}

} // namespace

Narrowed narrowDouble(uint64_t doubleBits, const Type* type) {
  if (type->is(TypeKind::Double)) return {doubleBits, true};
  const unsigned fractionBits = fractionBitsOf(type);
  const auto exponentBits = static_cast<unsigned>(type->primitiveBits() - 1 - fractionBits);
  const uint64_t sign = doubleBits >> 63 << (exponentBits + fractionBits);
  const uint64_t infinity = lowBits(UINT64_MAX, exponentBits) << fractionBits;
  const uint64_t oldExponent = doubleBits >> DoubleFraction & DoubleExponentMask;
  const uint64_t fraction = lowBits(doubleBits, DoubleFraction);
  unsigned shift = DoubleFraction - fractionBits;
  if (oldExponent == DoubleExponentMask) {
    const uint64_t payload = fraction >> shift;
    return {sign | infinity | (payload == 0 && fraction != 0 ? uint64_t{1} << (fractionBits - 1) : payload),
            lowBits(fraction, shift) == 0};
  }
  if (oldExponent == 0) return {sign, fraction == 0};

  const int exponent = static_cast<int>(oldExponent) - DoubleBias + (1 << (exponentBits - 1)) - 1;
  if (exponent < 1) shift = std::min(shift + 1 - exponent, 63U);
  const uint64_t significand = fraction | uint64_t{1} << DoubleFraction;
  const uint64_t lost = lowBits(significand, shift);
  const uint64_t half = uint64_t{1} << (shift - 1);
  // The significand's leading one, and any carry from rounding, add to the exponent.
  uint64_t magnitude =
      (static_cast<uint64_t>(std::max(exponent - 1, 0)) << fractionBits) + (significand >> shift);
  if (lost > half || (lost == half && magnitude % 2 != 0)) ++magnitude;
  return {sign | std::min(magnitude, infinity), lost == 0 && magnitude < infinity};
}

uint64_t widenFloat(uint32_t floatBits) {
  const auto value = std::bit_cast<float>(floatBits);
  if (!std::isnan(value)) return std::bit_cast<uint64_t>(static_cast<double>(value));
  return uint64_t{floatBits} >> 31 << 63 | DoubleExponentMask << DoubleFraction |
         lowBits(floatBits, 23) << (DoubleFraction - 23);
}

char hexLetterOf(const Type* type) {
  switch (type->kind()) {
  case TypeKind::Half: return 'H';
  case TypeKind::BFloat: return 'R';
  case TypeKind::X86Fp80: return 'K';
  case TypeKind::Fp128: return 'L';
  case TypeKind::PpcFp128: return 'M';
  default: return 0;
  }
}

std::string floatText(const ConstantFloat* constant) {
  const Integer& bits = constant->bits();
  if (const char letter = hexLetterOf(constant->type())) {
    const UInt128 all = bits.asUnsigned();
    return fmt::format("0x{}{:0{}X}", letter, bits.width() == 128 ? all << 64 | all >> 64 : all,
                       bits.width() / 4);
  }
  const uint64_t doubleBits =
      bits.width() == 64 ? bits.low64() : widenFloat(static_cast<uint32_t>(bits.low64()));
  // Decimal is used when six digits give the value back.
  if (const auto value = std::bit_cast<double>(doubleBits); std::isfinite(value)) {
    const std::string text = fmt::format("{:.5e}", value);
    const size_t exponent = text.find('e');
    if (std::strtod(text.c_str(), nullptr) == value)
      return fmt::format("{}0{}", text.substr(0, exponent), text.substr(exponent));
  }
  return fmt::format("0x{:X}", doubleBits);
}

} // namespace miniopt
