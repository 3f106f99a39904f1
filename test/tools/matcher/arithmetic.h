// What integer instructions and the rules' functions compute. It shares nothing with miniopt's own
// arithmetic, which the matcher uses.
#pragma once

#include <string>

namespace miniopt::rules {

using Bits = __uint128_t;
using SignedBits = __int128_t;

inline constexpr unsigned WidestNumber = 128;

/// From 1 to 128 bits.
struct Number {
  Number(unsigned width, Bits anyBits) : width(width), bits(anyBits & (~Bits{0} >> (WidestNumber - width))) {}
  static Number truth(bool holds) { return {1, holds ? 1U : 0U}; }
  static Number signedMin(unsigned width) { return {width, Bits{1} << (width - 1)}; }

  SignedBits asSigned() const {
    return static_cast<SignedBits>(bits << (WidestNumber - width)) >> (WidestNumber - width);
  }
  bool operator==(const Number&) const = default;

  unsigned width;
  Bits bits;
};

/// Nothing is undefined here: a division by zero gives 0, and a shift may go all the way.
using Calculation = Number (*)(Number first, Number second);
/// By the name in the rules, for all with an operand or two of one width. Throws RuleError.
Calculation calculationOf(const std::string& name);

/// Whether the operands break the promise of the flag, so that the result is poison. For a cast, the
/// second is its result.
using FlagTest = bool (*)(Number first, Number second);
/// Null if the operation cannot have the flag.
FlagTest flagTestOf(const std::string& operation, const std::string& flag);

} // namespace miniopt::rules
