// What each operation on floats computes. A float is held as its bits.
#pragma once

#include "prove/symbolic/scalar.h"

namespace miniopt::prove {

/// The kinds of float that `llvm.is.fpclass` and `nofpclass` tell apart, as LLVM numbers them.
namespace float_class {
enum : unsigned {
  SignallingNan = 1U << 0,
  QuietNan = 1U << 1,
  NegativeInfinity = 1U << 2,
  NegativeNormal = 1U << 3,
  NegativeSubnormal = 1U << 4,
  NegativeZero = 1U << 5,
  PositiveZero = 1U << 6,
  PositiveSubnormal = 1U << 7,
  PositiveNormal = 1U << 8,
  PositiveInfinity = 1U << 9,

  Nan = SignallingNan | QuietNan,
  Infinity = NegativeInfinity | PositiveInfinity,
  Zero = NegativeZero | PositiveZero,
};
} // namespace float_class

/// One of IEEE 754's binary formats.
class FloatFormat {
public:
  /// Throws Unsupported for the x87's and PowerPC's own.
  explicit FloatFormat(const Type* type);

  unsigned width() const { return 1 + exponentBits_ + fractionBits_; }
  Term isIn(unsigned classes, Term bits) const;
  Term isNan(Term bits) const { return isIn(float_class::Nan, bits); }
  Term compare(Predicate predicate, Term left, Term right) const;
  /// The NaN that stands for this one in another format, or with `isQuiet` in this.
  Term convertNan(Term nan, const FloatFormat& to, Term isQuiet) const;
  Term usualNan(smt::Terms& terms) const;
  /// SMT-LIB's function that makes a float of this format.
  std::string maker() const;

private:
  Term quietBit(Term model) const;

  unsigned exponentBits_ = 0;
  unsigned fractionBits_ = 0;
};

/// One instruction or intrinsic that takes or gives floats.
struct FloatOperation {
  /// An opcode's name, or an intrinsic's without "llvm." and the types.
  std::string_view name;
  /// The scalar types of the result and of the first operand.
  const Type* result;
  const Type* operand;
  Flags flags = 0;
  Predicate predicate = {};
};

bool isFloatIntrinsic(std::string_view stem);
/// The flags under which the result need not be the exact one.
inline constexpr Flags InexactFlags = flag::FastMath & ~(flag::NoNaNs | flag::NoInfinities);

/// Under `UndefModel::Shades`, arithmetic is a function of which nothing is known.
Computed encodeFloat(const FloatOperation& operation, std::span<const Term> operands, Values& values);
/// `nnan` and `ninf`, for one operand or result.
Term breaksFloatFlags(Flags flags, const Type* type, Term bits);

} // namespace miniopt::prove
