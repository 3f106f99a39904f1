// Float arithmetic. It is done in `double` and then rounded, which for one basic operation on a narrower type
// gives the same as rounding once.
#include "prove/testing/computation.h"

#include "ir/arithmetic.h"
#include "support/text.h"

#include <cmath>

namespace miniopt::prove::testing {
namespace {

struct MathFunction {
  std::string_view name;
  double (*apply)(double, double);
  /// Libraries and constant folders agree on every bit of its result.
  bool isExact;
};

#define MINIOPT_UNARY(name, isExact) {#name, [](double x, double) { return std::name(x); }, isExact}
#define MINIOPT_BINARY(name, isExact) {#name, [](double x, double y) { return std::name(x, y); }, isExact}
constexpr MathFunction MathFunctions[] = {
    MINIOPT_UNARY(sqrt, true),   MINIOPT_UNARY(floor, true),     MINIOPT_UNARY(ceil, true),
    MINIOPT_UNARY(trunc, true),  MINIOPT_UNARY(round, true),     MINIOPT_UNARY(rint, true),
    MINIOPT_BINARY(fmod, true),  MINIOPT_UNARY(nearbyint, true), MINIOPT_UNARY(sin, false),
    MINIOPT_UNARY(cos, false),   MINIOPT_UNARY(tan, false),      MINIOPT_UNARY(atan, false),
    MINIOPT_UNARY(exp, false),   MINIOPT_UNARY(exp2, false),     MINIOPT_UNARY(log, false),
    MINIOPT_UNARY(log2, false),  MINIOPT_UNARY(log10, false),    MINIOPT_BINARY(pow, false),
    MINIOPT_BINARY(atan2, false)};
#undef MINIOPT_UNARY
#undef MINIOPT_BINARY

const MathFunction* findMathFunction(std::string_view name) {
  const auto* found = std::ranges::find(MathFunctions, name, &MathFunction::name);
  return found == std::end(MathFunctions) ? nullptr : found;
}

class FloatEvaluation {
public:
  FloatEvaluation(const Computation& computation, std::span<const Word> operands)
      : computation_(computation), operands_(operands), from_(computation.from), to_(computation.to),
        floatOperands_(operands.first(countFloatOperands())) {}

  Computed run() {
    for (const Word& operand : floatOperands_) {
      const Computed checked = applyFastMath({operand.bits}, from_, computation_.flags, Side::Changed);
      if (checked.word.isPoison()) return checked;
    }
    Computed computed = to_->isFloat() ? floatResult() : integerResult();
    if (computed.word.isPoison()) return computed;
    const Computed checked = applyFastMath({computed.word.bits}, to_, computation_.flags, Side::Changed);
    if (checked.word.isPoison()) return checked;
    computed.word.open |= bitsLeftOpen(computed.word.bits);
    return computed;
  }

private:
  size_t countFloatOperands() const {
    if (!from_->isFloat()) return 0;
    return computation_.name == "is.fpclass" ? 1 : operands_.size();
  }
  double real(size_t index) const { return toReal(operands_[index].bits, from_); }
  UInt128 signBit() const { return UInt128{1} << (widthOf(to_) - 1); }
  Word anything(double value) const { return {fromReal(value, to_), maskOf(widthOf(to_))}; }
  bool hasOperandIn(unsigned classes) const {
    return std::ranges::any_of(floatOperands_,
                               [&](const Word& word) { return (classOf(word.bits, from_) & classes) != 0; });
  }

  /// What the flags, and the function's way with subnormals, allow to be otherwise.
  UInt128 bitsLeftOpen(UInt128 result) const {
    constexpr unsigned Zeros = 32 | 64;
    constexpr Flags Rewrites = flag::Reassociate | flag::Reciprocal | flag::Contract | flag::Approximate;
    const UInt128 all = maskOf(widthOf(to_));
    const unsigned resultClass = to_->isFloat() ? classOf(result, to_) : 0;
    if (computation_.mayFlushSubnormals && (hasOperandIn(Subnormals) || (resultClass & Subnormals) != 0))
      return all;
    if ((computation_.flags & Rewrites) != 0) return all;
    const bool meetsZero = hasOperandIn(Zeros) || (resultClass & Zeros) != 0;
    if ((computation_.flags & flag::NoSignedZeros) == 0 || !meetsZero || !to_->isFloat()) return 0;
    return computation_.name == "atan2" ? all : signBit();
  }

  /// A NaN may have any sign and payload, and a signalling one may pass through as it is.
  Word rounded(double value) const {
    if (!std::isnan(value)) return {fromReal(value, to_)};
    const unsigned payloadBits = fractionBitsOf(to_) - (hasOperandIn(SignallingNaN) ? 0 : 1);
    return {fromReal(NAN, to_), signBit() | maskOf(payloadBits)};
  }

  Word extreme(bool isMinimum, bool passesNaN) const {
    const double left = real(0);
    const double right = real(1);
    const bool hasNaN = std::isnan(left) || std::isnan(right);
    if (hasNaN && passesNaN) return rounded(NAN);
    const double usual = isMinimum ? std::fmin(left, right) : std::fmax(left, right);
    if (hasOperandIn(SignallingNaN)) return anything(usual);
    const bool hasBothZeros = left == 0 && right == 0 && operands_[0].bits != operands_[1].bits;
    if (hasBothZeros) return {isMinimum ? signBit() : 0, passesNaN ? 0 : signBit()};
    return rounded(usual);
  }

  Word multiplyAndAdd() const {
    if (widthOf(to_) < 32) unsupported("a fused multiplication of 16 bits");
    const auto narrow = [&](size_t index) { return static_cast<float>(real(index)); };
    const Word fused = rounded(to_->is(TypeKind::Float) ? std::fma(narrow(0), narrow(1), narrow(2))
                                                        : std::fma(real(0), real(1), real(2)));
    if (computation_.name == "fma") return fused;
    const double inTwoSteps = toReal(fromReal(real(0) * real(1), to_), to_) + real(2);
    return rounded(inTwoSteps) == fused ? fused : anything(inTwoSteps);
  }

  Word functionResult() const {
    const std::string_view name = computation_.name;
    const UInt128 magnitude = operands_[0].bits & ~signBit();
    if (name == "fabs") return {magnitude};
    if (name == "copysign") return {magnitude | (operands_[1].bits & signBit())};
    if (name == "fma" || name == "fmuladd") return multiplyAndAdd();
    const MathFunction* function = findMathFunction(name);
    if (!function) return extreme(contains(name, "min"), name.ends_with("imum"));
    const double result = function->apply(real(0), real(operands_.size() - 1));
    return function->isExact ? rounded(result) : anything(result);
  }

  Computed floatResult() const {
    const Opcode opcode = computation_.opcode;
    if (opcode == Opcode::Call) return {functionResult()};
    if (opcode == Opcode::FNeg) return {{operands_[0].bits ^ signBit()}};
    if (isBinary(opcode)) return {rounded(evaluateBinary(opcode, real(0), real(1)))};
    if (from_->isFloat()) return {rounded(real(0))};

    const Integer value = asInteger(operands_[0].bits, widthOf(from_));
    const bool isSigned = opcode == Opcode::SIToFP;
    if ((computation_.flags & flag::NonNegative) != 0 && value.isNegative())
      return {poisonWord(0), "nneg meets a negative number"};
    if (to_->is(TypeKind::Float)) return {rounded(convertToFloat<float>(value, isSigned))};
    if (to_->is(TypeKind::BFloat) && value.width() > 53) unsupported("a wide integer made a 'bfloat'");
    return {rounded(convertToFloat<double>(value, isSigned))};
  }

  Computed integerResult() const {
    if (computation_.opcode == Opcode::FCmp)
      return {{evaluateCompare(computation_.predicate, real(0), real(1))}};
    if (computation_.name == "is.fpclass")
      return {{(classOf(operands_[0].bits, from_) & operands_[1].bits) != 0}};
    const bool isSigned = computation_.opcode == Opcode::FPToSI;
    const std::optional<Integer> whole = convertToInteger(real(0), widthOf(to_), isSigned);
    if (!whole) return {poisonWord(0), "the number does not fit the integer type"};
    return {{whole->asUnsigned()}};
  }

  const Computation& computation_;
  std::span<const Word> operands_;
  const Type* from_;
  const Type* to_;
  std::span<const Word> floatOperands_;
};

} // namespace

bool isFloatFunction(std::string_view name) {
  return findMathFunction(name) ||
         isOneOf(name, "fabs copysign fma fmuladd fmin fmax minnum maxnum minimum maximum is.fpclass");
}

Computed computeOnFloats(const Computation& computation, std::span<const Word> operands) {
  return FloatEvaluation(computation, operands).run();
}

} // namespace miniopt::prove::testing
