// How float constants are written. This works on bits, since the host would change a signalling NaN.
#pragma once

#include "ir/constant.h"

namespace miniopt {

struct Narrowed {
  uint64_t bits;
  bool isExact;
};

/// The nearest value of a float type of up to 64 bits.
Narrowed narrowDouble(uint64_t doubleBits, const Type* type);
/// The bits of the double that equals a float.
uint64_t widenFloat(uint32_t floatBits);
/// The letter after `0x` for types that are written as their own bits; 0 for float and double.
char hexLetterOf(const Type* type);
/// As LLVM prints it.
std::string floatText(const ConstantFloat* constant);

} // namespace miniopt
