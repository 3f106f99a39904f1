#include "ir/arithmetic.h"

#include "support/check.h"

#include <cmath>
#include <limits>

namespace miniopt {
namespace {

template <class Real>
Real quieted(Real nan) {
  using Bits = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
  return std::bit_cast<Real>(std::bit_cast<Bits>(nan) | (Bits{1} << (std::numeric_limits<Real>::digits - 2)));
}

template <class Real>
Real computeOnHost(Opcode opcode, Real left, Real right) {
  switch (opcode) {
  case Opcode::FAdd: return left + right;
  case Opcode::FSub: return left - right;
  case Opcode::FMul: return left * right;
  case Opcode::FDiv: return left / right;
  default: MINIOPT_CHECK(opcode == Opcode::FRem); return std::fmod(left, right);
  }
}

Integer saturate(Builtin builtin, const Integer& left, const Integer& right) {
  const auto [opcode, noWrap] = checkedOperationOf(builtin);
  const unsigned width = left.width();
  if (noWrap == flag::NoSignedWrap && wrapsSigned(opcode, left, right))
    return left.isNegative() ? Integer::signedMin(width) : Integer::signedMax(width);
  if (noWrap == flag::NoUnsignedWrap && wrapsUnsigned(opcode, left, right))
    return {width, opcode == Opcode::Add ? -1 : 0};
  return opcode == Opcode::Add ? left + right : left - right;
}

Integer reverseBits(const Integer& value) {
  const Integer one(value.width(), 1);
  Integer reversed(value.width(), 0);
  for (unsigned bit = 0; bit < value.width(); ++bit) reversed = reversed.shl(1) | (value.lshr(bit) & one);
  return reversed;
}

} // namespace

bool isUndefinedDivision(Opcode opcode, const Integer& left, const Integer& right) {
  const bool isSigned = opcode == Opcode::SDiv || opcode == Opcode::SRem;
  return isDivision(opcode) && (right.isZero() || (isSigned && right.isAllOnes() && left.isSignedMin()));
}

bool wrapsSigned(Opcode opcode, const Integer& left, const Integer& right) {
  switch (opcode) {
  case Opcode::Add:
    return left.isNegative() == right.isNegative() && (left + right).isNegative() != left.isNegative();
  case Opcode::Sub:
    return left.isNegative() != right.isNegative() && (left - right).isNegative() != left.isNegative();
  case Opcode::Shl:
    return right.asUnsigned() >= left.width() || left.shl(right.low64()).ashr(right.low64()) != left;
  default:
    Int128 product = 0;
    return __builtin_mul_overflow(left.asSigned(), right.asSigned(), &product) ||
           product != (left * right).asSigned();
  }
}

bool wrapsUnsigned(Opcode opcode, const Integer& left, const Integer& right) {
  switch (opcode) {
  case Opcode::Add: return (left + right).ult(left);
  case Opcode::Sub: return left.ult(right);
  case Opcode::Shl: return right.asUnsigned() >= left.width() || left.leadingZeros() < right.low64();
  default:
    UInt128 product = 0;
    return __builtin_mul_overflow(left.asUnsigned(), right.asUnsigned(), &product) ||
           product != (left * right).asUnsigned();
  }
}

std::optional<Integer> evaluateBinary(Opcode opcode, const Integer& left, const Integer& right) {
  if (isShift(opcode) && right.asUnsigned() >= left.width()) return std::nullopt;
  switch (opcode) {
  case Opcode::Add: return left + right;
  case Opcode::Sub: return left - right;
  case Opcode::Mul: return left * right;
  case Opcode::UDiv: return left.udiv(right);
  case Opcode::SDiv: return left.sdiv(right);
  case Opcode::URem: return left.urem(right);
  case Opcode::SRem: return left.srem(right);
  case Opcode::Shl: return left.shl(right.low64());
  case Opcode::LShr: return left.lshr(right.low64());
  case Opcode::AShr: return left.ashr(right.low64());
  case Opcode::And: return left & right;
  case Opcode::Or: return left | right;
  default: MINIOPT_CHECK(opcode == Opcode::Xor); return left ^ right;
  }
}

bool evaluateCompare(Predicate predicate, const Integer& left, const Integer& right) {
  const bool less = isSigned(predicate) ? left.slt(right) : left.ult(right);
  if (less) return holdsFor(predicate, outcome::Less);
  return holdsFor(predicate, left == right ? outcome::Equal : outcome::Greater);
}

template <class Real>
Real evaluateBinary(Opcode opcode, Real left, Real right) {
  // Hosts differ in the NaNs they produce; these are the ones LLVM's folder picks.
  if (std::isnan(left)) return quieted(left);
  if (std::isnan(right)) return quieted(right);
  const Real result = computeOnHost(opcode, left, right);
  return std::isnan(result) ? std::numeric_limits<Real>::quiet_NaN() : result;
}
template float evaluateBinary(Opcode, float, float);
template double evaluateBinary(Opcode, double, double);

bool evaluateCompare(Predicate predicate, double left, double right) {
  if (std::isunordered(left, right)) return holdsFor(predicate, outcome::Unordered);
  if (left < right) return holdsFor(predicate, outcome::Less);
  return holdsFor(predicate, left == right ? outcome::Equal : outcome::Greater);
}

template <class Real>
Real convertToFloat(const Integer& value, bool isSigned) {
  return isSigned ? static_cast<Real>(value.asSigned()) : static_cast<Real>(value.asUnsigned());
}
template float convertToFloat(const Integer&, bool);
template double convertToFloat(const Integer&, bool);

std::optional<Integer> convertToInteger(double value, unsigned width, bool isSigned) {
  const double whole = std::trunc(value);
  const double limit = std::ldexp(1.0, static_cast<int>(isSigned ? width - 1 : width));
  if (std::isnan(whole) || whole < (isSigned ? -limit : 0.0) || whole >= limit) return std::nullopt;
  return Integer(width,
                 isSigned ? static_cast<Int128>(whole) : static_cast<Int128>(static_cast<UInt128>(whole)));
}

std::optional<Integer> evaluateIntrinsic(Builtin builtin, std::span<const Integer> arguments) {
  if (arguments.empty()) return std::nullopt;
  const Integer& value = arguments[0];
  const unsigned width = value.width();
  if (isMinOrMax(builtin))
    return evaluateCompare(predicateOf(builtin), value, arguments[1]) ? value : arguments[1];
  if (saturates(builtin)) return saturate(builtin, value, arguments[1]);
  switch (builtin) {
  case Builtin::Expect: return value;
  case Builtin::BitReverse: return reverseBits(value);
  case Builtin::Abs:
  case Builtin::AbsIntrinsic: return value.isNegative() ? -value : value;
  case Builtin::CtPop: return Integer(width, value.popCount());
  case Builtin::Ctlz: return Integer(width, value.leadingZeros());
  case Builtin::Cttz: return Integer(width, value.trailingZeros());
  case Builtin::BSwap: {
    Integer swapped(width, 0);
    for (unsigned bit = 0; bit + 8 <= width; bit += 8)
      swapped = swapped.shl(8) | (value.lshr(bit) & Integer(width, 0xFF));
    return swapped;
  }
  case Builtin::FShl:
  case Builtin::FShr: {
    const auto amount = static_cast<unsigned>(arguments[2].asUnsigned() % width);
    if (amount == 0) return arguments[builtin == Builtin::FShl ? 0 : 1];
    const unsigned left = builtin == Builtin::FShl ? amount : width - amount;
    return value.shl(left) | arguments[1].lshr(width - left);
  }
  default: return std::nullopt;
  }
}

} // namespace miniopt
