#include "prove/testing/word.h"

#include "ir/context.h"
#include "ir/float_format.h"

#include <cmath>

namespace miniopt::prove::testing {
namespace {

constexpr uint64_t MostScalars = 4096;

void appendScalars(const Type* type, Types& scalars) {
  if (!type->isAggregate() && !type->isVector()) return scalars.push_back(type);
  for (uint64_t index = 0; index < type->memberCount() && type->storeSize() != 0; ++index)
    appendScalars(type->member(index), scalars);
}

} // namespace

void undefined(std::string message, uint32_t cause) {
  throw Halt{Halt::Kind::Undefined, std::move(message), cause};
}
void brokenPromise(std::string message) { throw Halt{Halt::Kind::BrokenPromise, std::move(message)}; }
void unsure() { throw Halt{Halt::Kind::Unsure}; }
void unsupported(std::string_view what) {
  throw Halt{Halt::Kind::Unsupported, fmt::format("the interpreter cannot run {}", what)};
}

unsigned widthOf(const Type* scalar) {
  if (scalar->isInteger() && scalar->width() <= Integer::MaxWidth) return scalar->width();
  if (scalar->isPointer() && scalar->addressSpace() == 0) return scalar->context().layout().pointerBits();
  if (scalar->isFloat() && scalar->primitiveBits() <= 64) return scalar->primitiveBits();
  unsupported(fmt::format("the type '{}'", toText(scalar)));
}

unsigned scalarCount(const Type* type) {
  if (type->isVoid()) return 0;
  if (!type->isAggregate() && !type->isVector()) return 1;
  if (type->isScalable()) unsupported("a scalable vector");
  uint64_t count = 0;
  if (type->isStruct()) {
    for (uint64_t field = 0; field < type->memberCount(); ++field) count += scalarCount(type->member(field));
  } else {
    count = std::min(type->memberCount(), MostScalars + 1) * scalarCount(type->element());
  }
  if (count > MostScalars) unsupported(fmt::format("a value of more than {} parts", MostScalars));
  return count;
}

Types scalarsOf(const Type* type) {
  Types scalars;
  if (scalarCount(type) != 0) appendScalars(type, scalars);
  return scalars;
}

unsigned fractionBitsOf(const Type* type) {
  switch (type->kind()) {
  case TypeKind::Half: return 10;
  case TypeKind::BFloat: return 7;
  case TypeKind::Float: return 23;
  default: return 52;
  }
}

double toReal(UInt128 bits, const Type* type) {
  if (type->is(TypeKind::Double)) return std::bit_cast<double>(static_cast<uint64_t>(bits));
  if (type->is(TypeKind::Float)) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type->is(TypeKind::BFloat)) return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const int fraction = static_cast<int>(bits & 1023);
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (bits >> 15 & 1) != 0 ? -size : size;
}

UInt128 fromReal(double value, const Type* type) {
  return narrowDouble(std::bit_cast<uint64_t>(value), type).bits;
}

unsigned classOf(UInt128 bits, const Type* type) {
  const unsigned width = widthOf(type);
  const unsigned fractionBits = fractionBitsOf(type);
  const UInt128 fraction = bits & maskOf(fractionBits);
  const UInt128 exponent = (bits & maskOf(width - 1)) >> fractionBits;
  const bool isSpecial = exponent == maskOf(width - 1 - fractionBits);
  if (isSpecial && fraction != 0) return fraction >> (fractionBits - 1) != 0 ? QuietNaN : SignallingNaN;

  // The classes lie on both sides of the zeros: subnormal, normal, infinite.
  unsigned stepsFromZero = isSpecial ? 3 : 2;
  if (exponent == 0) stepsFromZero = fraction == 0 ? 0 : 1;
  const bool isNegative = bits >> (width - 1) != 0;
  return isNegative ? 32U >> stepsFromZero : 64U << stepsFromZero;
}

std::string showNumber(UInt128 bits, unsigned width, const Type* type) {
  if (type && type->isFloat()) {
    const double real = toReal(bits, type);
    if (std::isnan(real)) return fmt::format("NaN ({:#x})", bits);
    return width == 64 ? fmt::format("{:#}", real) : fmt::format("{:#}", static_cast<float>(real));
  }
  if (width == 1) return bits != 0 ? "true" : "false";
  return fmt::format("{}", asInteger(bits, width).asSigned());
}

} // namespace miniopt::prove::testing
