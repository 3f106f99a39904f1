#include "prove/symbolic/floats.h"

#include "ir/arithmetic.h"
#include "support/text.h"

#include <cmath>
#include <fmt/format.h>

namespace miniopt::prove {
namespace {

struct Arithmetic {
  std::string_view name;
  /// SMT-LIB's operator, with the rounding. Empty if it has none.
  std::string_view spelling;
};

// clang-format off
constexpr Arithmetic Arithmetics[] = {
    {"fadd",      "fp.add RNE"},
    {"fsub",      "fp.sub RNE"},
    {"fmul",      "fp.mul RNE"},
    {"fdiv",      "fp.div RNE"},
    {"frem",      ""},           // SMT-LIB's remainder is another one.
    {"fma",       "fp.fma RNE"},
    {"fmuladd",   ""},           // It rounds once or twice.
    {"sqrt",      "fp.sqrt RNE"},
    {"floor",     "fp.roundToIntegral RTN"},
    {"ceil",      "fp.roundToIntegral RTP"},
    {"trunc",     "fp.roundToIntegral RTZ"},
    {"round",     "fp.roundToIntegral RNA"},
    {"roundeven", "fp.roundToIntegral RNE"},
    {"rint",      "fp.roundToIntegral RNE"},
    {"nearbyint", "fp.roundToIntegral RNE"},
};
// clang-format on

const Arithmetic* findArithmetic(std::string_view name) {
  const auto* row = std::ranges::find(Arithmetics, name, &Arithmetic::name);
  return row == std::end(Arithmetics) ? nullptr : row;
}

/// The host computes in these.
bool isNative(const Type* type) { return type->is(TypeKind::Float) || type->is(TypeKind::Double); }

double realOf(Term constant) {
  const uint64_t bits = constant->value.low64();
  return constant->width == 32 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                               : std::bit_cast<double>(bits);
}

class FloatEncoder {
public:
  FloatEncoder(const FloatOperation& operation, std::span<const Term> operands, Values& values)
      : operation_(operation), name_(operation.name), operands_(operands), values_(values),
        terms_(values.terms()), width_(operation.result->primitiveBits()) {}

  Computed run() {
    Computed result = isOneOf(name_, "fptosi fptoui") ? toInteger() : Computed(loosen(exactResult()));
    for (const Term operand : operands_)
      if (operation_.operand->isFloat())
        result.poisonIf(breaksFloatFlags(operation_.flags, operation_.operand, operand));
    if (operation_.result->isFloat())
      result.poisonIf(breaksFloatFlags(operation_.flags, operation_.result, result.bits));
    if ((operation_.flags & flag::NonNegative) != 0) result.poisonIf(isNegative(operands_[0]));
    return result;
  }

private:
  bool canFold() const {
    const auto isFoldable = [](const Type* type) { return type->isInteger() || isNative(type); };
    return isFoldable(operation_.result) && isFoldable(operation_.operand) && width_ <= Integer::MaxWidth &&
           std::ranges::all_of(operands_, [](Term operand) { return operand->isConstant(); });
  }

  /// Null for a NaN, whose bits are open.
  Term constantFor(double value) const {
    if (std::isnan(value)) return {};
    if (width_ == 32) return terms_.number(32, std::bit_cast<uint32_t>(static_cast<float>(value)));
    return terms_.number(64, std::bit_cast<uint64_t>(value));
  }

  /// Null if it is not known.
  Term fold() const {
    const OpcodeInfo* instruction = findOpcode(name_);
    if (!instruction || !canFold()) return {};
    const Opcode opcode = instruction->opcode;
    if (isAnyOf(opcode, Opcode::FPExt, Opcode::FPTrunc)) return constantFor(realOf(operands_[0]));
    if (isAnyOf(opcode, Opcode::SIToFP, Opcode::UIToFP)) {
      const bool isSigned = opcode == Opcode::SIToFP;
      if (width_ == 32) return constantFor(convertToFloat<float>(operands_[0]->value, isSigned));
      return constantFor(convertToFloat<double>(operands_[0]->value, isSigned));
    }
    if (!isBinary(opcode)) return {};
    const double left = realOf(operands_[0]);
    const double right = realOf(operands_[1]);
    if (width_ == 32)
      return constantFor(evaluateBinary(opcode, static_cast<float>(left), static_cast<float>(right)));
    return constantFor(evaluateBinary(opcode, left, right));
  }

  std::string asFloat(size_t operand) const {
    return fmt::format("({} {{{}}})", FloatFormat(operation_.operand).maker(), operand);
  }

  Term formula(const std::string& text, unsigned width) const {
    if (values_.model() == UndefModel::Shades) return terms_.apply(text, width, operands_);
    return terms_.formula(text, width, operands_);
  }

  /// A NaN that comes out is the usual one or an operand, with either sign, and perhaps quietened. A choice
  /// of 0 passes on the first NaN as it is.
  Term chooseNan(const FloatFormat& format) const {
    const Term options = values_.choice("nan", 4);
    const auto option = [&](unsigned index) { return isSet(extract(options, index, 1)); };
    const FloatFormat from(operation_.operand);
    Term first = format.usualNan(terms_);
    Term last = first;
    for (size_t index = 0; index < operands_.size(); ++index) {
      const Term early = operands_[index];
      const Term late = operands_[operands_.size() - 1 - index];
      first = choose(from.isNan(late), from.convertNan(late, format, option(0)), first);
      last = choose(from.isNan(early), from.convertNan(early, format, option(0)), last);
    }
    const Term nan = choose(option(1), format.usualNan(terms_), choose(option(2), last, first));
    return choose(option(3), nan ^ signBitLike(nan), nan);
  }

  Term bitsOf(const std::string& expression) const {
    const Term bits = formula(fmt::format("(fp.to_ieee_bv {})", expression), width_);
    if (values_.model() == UndefModel::Shades || operation_.operand->isInteger()) return bits;
    const Term isNan = formula(fmt::format("(fp.isNaN {})", expression), smt::Truth);
    return choose(isNan, chooseNan(FloatFormat(operation_.result)), bits);
  }

  /// `llvm.fmuladd` may do either.
  Term fusedOrNot() const {
    const auto compute = [&](std::string_view name, std::span<const Term> operands) {
      return encodeFloat({name, operation_.result, operation_.operand}, operands, values_).bits;
    };
    const Term inTwoSteps = compute("fadd", std::array{compute("fmul", operands_.first(2)), operands_[2]});
    const Term fused = compute("fma", operands_);
    return choose(isSet(values_.choice("fusion", 1)), fused, inTwoSteps);
  }

  Term exactResult() const {
    const Term first = operands_[0];
    if (name_ == "fcmp")
      return asBit(FloatFormat(operation_.operand).compare(operation_.predicate, first, operands_[1]));
    const FloatFormat format(operation_.result);
    if (name_ == "fneg") return first ^ signBitLike(first);
    if (name_ == "fabs") return first & ~signBitLike(first);
    if (name_ == "copysign") return (first & ~signBitLike(first)) | (operands_[1] & signBitLike(first));
    if (name_ == "fmuladd" && values_.model() != UndefModel::Shades) return fusedOrNot();
    if (const Term folded = fold(); folded.exists()) return folded;

    if (isOneOf(name_, "fpext fptrunc"))
      return bitsOf(fmt::format("({} RNE {})", format.maker(), asFloat(0)));
    if (name_ == "sitofp") return bitsOf(fmt::format("({} RNE {{0}})", format.maker()));
    if (name_ == "uitofp") return bitsOf(fmt::format("({} RNE (concat #b0 {{0}}))", format.maker()));
    std::string expression(findArithmetic(name_)->spelling);
    if (expression.empty())
      return terms_.apply(fmt::format("{} {}", name_, format.maker()), width_, operands_);
    for (size_t index = 0; index < operands_.size(); ++index) expression += " " + asFloat(index);
    return bitsOf("(" + expression + ")");
  }

  /// What the other fast-math flags allow is not spelt out: the result is one that depends on them.
  Term loosen(Term exact) const {
    const Flags inexact = operation_.flags & InexactFlags;
    if (inexact == 0 || name_ == "fcmp") return exact;
    const bool onlyLosesSignOfZero =
        inexact == flag::NoSignedZeros && isOneOf(name_, "fadd fsub fmul fneg fabs");
    if (onlyLosesSignOfZero && values_.model() != UndefModel::Shades) {
      const Term flips =
          FloatFormat(operation_.result).isIn(float_class::Zero, exact) && isSet(values_.choice("zero", 1));
      return choose(flips, exact ^ signBitLike(exact), exact);
    }
    const std::string name = fmt::format("{} {} {}", name_, inexact, toText(operation_.result));
    return terms_.apply(name, width_, operands_);
  }

  Computed toInteger() const {
    const bool isSigned = name_ == "fptosi";
    if (canFold()) {
      const std::optional<Integer> whole = convertToInteger(realOf(operands_[0]), width_, isSigned);
      return Computed(terms_.number(whole.value_or(Integer(width_, 0)))).poisonIf(terms_.truth(!whole));
    }
    if (width_ > Integer::MaxWidth) throw Unsupported{"a conversion to an integer of over 128 bits"};
    const FloatFormat format(operation_.operand);
    const double limit = std::ldexp(1, static_cast<int>(isSigned ? width_ - 1 : width_));
    const std::string above = fmt::format("({} RNE {:.1f})", format.maker(), limit);
    const std::string least =
        isSigned ? "(fp.neg " + above + ")" : fmt::format("({} RNE 0.0)", format.maker());
    const std::string whole = fmt::format("(fp.roundToIntegral RTZ {})", asFloat(0));
    const Term fits =
        formula(fmt::format("(and (fp.leq {1} {0}) (fp.lt {0} {2}))", whole, least, above), smt::Truth);
    const Term bits =
        formula(fmt::format("((_ fp.to_{}bv {}) RTZ {})", isSigned ? 's' : 'u', width_, asFloat(0)), width_);
    return Computed(bits).poisonIf(!fits || format.isIn(float_class::Infinity, operands_[0]));
  }

  const FloatOperation& operation_;
  std::string_view name_;
  std::span<const Term> operands_;
  Values& values_;
  smt::Terms& terms_;
  unsigned width_;
};

} // namespace

FloatFormat::FloatFormat(const Type* type) {
  switch (type->kind()) {
  case TypeKind::Half: exponentBits_ = 5; break;
  case TypeKind::BFloat:
  case TypeKind::Float: exponentBits_ = 8; break;
  case TypeKind::Double: exponentBits_ = 11; break;
  case TypeKind::Fp128: exponentBits_ = 15; break;
  default: throw Unsupported{fmt::format("arithmetic on '{}'", toText(type))};
  }
  fractionBits_ = type->primitiveBits() - 1 - exponentBits_;
}

std::string FloatFormat::maker() const {
  return fmt::format("(_ to_fp {} {})", exponentBits_, fractionBits_ + 1);
}

Term FloatFormat::quietBit(Term model) const { return like(model, Int128{1} << (fractionBits_ - 1)); }

Term FloatFormat::usualNan(smt::Terms& terms) const {
  const Term infinity =
      concat(terms.number(1 + exponentBits_, (1 << exponentBits_) - 1), terms.number(fractionBits_, 0));
  return infinity | quietBit(infinity);
}

Term FloatFormat::convertNan(Term nan, const FloatFormat& to, Term isQuiet) const {
  smt::Terms& terms = *nan->terms;
  Term fraction = extract(nan, 0, fractionBits_);
  if (to.fractionBits_ > fractionBits_)
    fraction = concat(fraction, terms.number(to.fractionBits_ - fractionBits_, 0));
  fraction = extract(fraction, fraction->width - to.fractionBits_, to.fractionBits_);
  // Without any bit of its fraction it would be an infinity.
  fraction = choose(isQuiet || equal(fraction, 0), fraction | to.quietBit(fraction), fraction);
  return concat(concat(extract(nan, width() - 1, 1), terms.number(to.exponentBits_, -1)), fraction);
}

Term FloatFormat::isIn(unsigned classes, Term bits) const {
  using namespace float_class;
  const Term exponent = extract(bits, fractionBits_, exponentBits_);
  const Term isTiny = equal(exponent, 0);
  const Term isHuge = equal(exponent, -1);
  const Term hasFraction = !equal(extract(bits, 0, fractionBits_), 0);
  Term result = bits->terms->truth(false);
  // Each kind comes in two classes, which one bit tells apart.
  const auto add = [&](Term isOfKind, unsigned bit, unsigned ifSet, unsigned ifClear) {
    const Term isWanted = choose(isSet(extract(bits, bit, 1)), bits->terms->truth((classes & ifSet) != 0),
                                 bits->terms->truth((classes & ifClear) != 0));
    result = result || (isOfKind && isWanted);
  };
  const unsigned sign = width() - 1;
  add(isHuge && hasFraction, fractionBits_ - 1, QuietNan, SignallingNan);
  add(isHuge && !hasFraction, sign, NegativeInfinity, PositiveInfinity);
  add(!isHuge && !isTiny, sign, NegativeNormal, PositiveNormal);
  add(isTiny && hasFraction, sign, NegativeSubnormal, PositiveSubnormal);
  add(isTiny && !hasFraction, sign, NegativeZero, PositiveZero);
  return result;
}

Term FloatFormat::compare(Predicate predicate, Term left, Term right) const {
  // With the sign applied to the magnitude, floats are in the order of integers, and both zeros are 0.
  const auto rankOf = [](Term bits) {
    const Term magnitude = bits & ~signBitLike(bits);
    return choose(isNegative(bits), like(bits, 0) - magnitude, magnitude);
  };
  const auto gives = [&](unsigned outcomes) { return left->terms->truth(holdsFor(predicate, outcomes)); };
  const Term ifDifferent =
      choose(signedLess(rankOf(left), rankOf(right)), gives(outcome::Less), gives(outcome::Greater));
  const Term ifOrdered = choose(equal(rankOf(left), rankOf(right)), gives(outcome::Equal), ifDifferent);
  return choose(isNan(left) || isNan(right), gives(outcome::Unordered), ifOrdered);
}

bool isFloatIntrinsic(std::string_view stem) {
  return isOneOf(stem, "fabs copysign") || findArithmetic(stem);
}

Term breaksFloatFlags(Flags flags, const Type* type, Term bits) {
  unsigned forbidden = 0;
  if ((flags & flag::NoNaNs) != 0) forbidden |= float_class::Nan;
  if ((flags & flag::NoInfinities) != 0) forbidden |= float_class::Infinity;
  return forbidden == 0 ? bits->terms->truth(false) : FloatFormat(type).isIn(forbidden, bits);
}

Computed encodeFloat(const FloatOperation& operation, std::span<const Term> operands, Values& values) {
  return FloatEncoder(operation, operands, values).run();
}

} // namespace miniopt::prove
