#include "parser/literals.h"

#include "ir/float_format.h"
#include "support/text.h"

#include <algorithm>
#include <cstdlib>

namespace miniopt {
namespace {

UInt128 hexValue(const Token& token, std::string_view digits, size_t mostDigits) {
  if (digits.empty() || !std::ranges::all_of(digits, isHexDigit))
    throw errorAt(token.offset, "'{}' is not a hexadecimal number", token.text);
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  if (digits.size() > mostDigits)
    throw errorAt(token.offset, "this number has more than {} hexadecimal digits", mostDigits);
  UInt128 value = 0;
  for (const char digit : digits) value = value << 4 | hexDigitValue(digit);
  return value;
}

Literal hexIntegerLiteral(const Token& token, Type* type) {
  const Integer bits(Integer::MaxWidth, static_cast<Int128>(hexValue(token, token.text.substr(3), 32)));
  if (token.text[0] == 'u' && type->width() > Integer::MaxWidth)
    return {makeCompound(
                {.kind = ValueKind::WideInt, .type = type, .text = fmt::format("{}", bits.asUnsigned())}),
            true};
  // After `s0x`, LLVM takes the highest bit that is set for the sign.
  const Integer value = token.text[0] == 's' && !bits.isZero() ? bits.zext(bits.activeBits()) : bits;
  return {makeInt(type, value.asSigned()), bits.activeBits() <= type->width()};
}

/// `0xK...` and its kin give a float's own bits.
Literal rawFloatLiteral(const Token& token, Type* type) {
  const char letter = token.text[2];
  if (letter != hexLetterOf(type))
    throw errorAt(token.offset, "a constant that starts with '0x{}' is not a '{}'", letter, toText(type))
        .hint("a float or double is written as '0x' and the 64 bits of a double");
  const std::string_view digits = token.text.substr(3);
  const size_t fullLength = type->primitiveBits() / 4;
  if (fullLength > 4 && digits.size() != fullLength)
    throw errorAt(token.offset, "a '{}' constant needs {} hexadecimal digits", toText(type), fullLength);
  const UInt128 bits = hexValue(token, digits, fullLength);
  // The 128-bit types write their low half first.
  return {makeFloatFromBits(type, fullLength == 32 ? bits << 64 | bits >> 64 : bits), true};
}

Literal hexFloatLiteral(const Token& token, Type* type) {
  if (token.text.find_first_of(".pP") != std::string_view::npos)
    throw errorAt(token.offset, "LLVM does not read C's hexadecimal floats")
        .hint("write the 64 bits of the value as a double: 1.5 is 0x3FF8000000000000");
  const auto bits = static_cast<uint64_t>(hexValue(token, token.text.substr(2), 16));
  const Narrowed narrowed = narrowDouble(bits, type);
  Constant* value = makeFloatFromBits(type, narrowed.bits);
  if (narrowed.isExact) return {value, true};
  Diagnostic error = errorAt(token.offset, "{} is not a value that '{}' can hold", token.text, toText(type));
  if (type->is(TypeKind::Float) && bits >> 32 == 0)
    throw error.hint("even a float is written with the 64 bits of a double; these 32 bits mean 0x{:016X}",
                     widenFloat(static_cast<uint32_t>(bits)));
  throw error.hint("round it to '{}' before printing its bits; the nearest value is {}", toText(type),
                   floatText(value->as<ConstantFloat>()));
}

} // namespace

Literal integerLiteral(const Token& token, Type* type) {
  if (token.is(TokenKind::Word)) return hexIntegerLiteral(token, type);
  const bool isNegative = token.text[0] == '-';
  std::string_view digits = token.text.substr(isDigit(token.text[0]) ? 0 : 1);
  if (type->width() > Integer::MaxWidth) {
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    const std::string text = fmt::format("{}{}", isNegative && digits != "0" ? "-" : "", digits);
    return {makeCompound({.kind = ValueKind::WideInt, .type = type, .text = text}), true};
  }
  UInt128 magnitude = 0;
  bool overflowed = false;
  for (const char digit : digits) {
    overflowed |= __builtin_mul_overflow(magnitude, UInt128{10}, &magnitude);
    overflowed |= __builtin_add_overflow(magnitude, static_cast<UInt128>(digit - '0'), &magnitude);
  }
  const UInt128 largest =
      (isNegative ? Integer::signedMin(type->width()) : Integer::allOnes(type->width())).asUnsigned();
  return {makeInt(type, static_cast<Int128>(isNegative ? -magnitude : magnitude)),
          !overflowed && magnitude <= largest};
}

Literal floatLiteral(const Token& token, Type* type) {
  const bool isHex = token.text.starts_with("0x");
  if (isHex && token.text.size() > 2 && contains("HRKLM", token.text.substr(2, 1)))
    return rawFloatLiteral(token, type);
  if (type->primitiveBits() > 64)
    throw errorAt(token.offset, "a '{}' constant is written as its bits, after '0x{}'", toText(type),
                  hexLetterOf(type));
  if (isHex) return hexFloatLiteral(token, type);
  if (!contains(token.text, ".")) {
    const size_t exponent = std::min(token.text.find_first_of("eE"), token.text.size());
    throw errorAt(token.offset, "a '{}' constant needs a decimal point", toText(type))
        .hint("write {}.0{}", token.text.substr(0, exponent), token.text.substr(exponent));
  }
  const std::string text(token.text);
  const Narrowed narrowed = narrowDouble(std::bit_cast<uint64_t>(std::strtod(text.c_str(), nullptr)), type);
  // Rounding twice, by way of a double, could give the other neighbour.
  if (!narrowed.isExact && type->is(TypeKind::Float))
    return {makeFloat(type, std::strtof(text.c_str(), nullptr)), false};
  return {makeFloatFromBits(type, narrowed.bits), narrowed.isExact};
}

} // namespace miniopt
