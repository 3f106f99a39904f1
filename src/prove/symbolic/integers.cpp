#include "prove/symbolic/integers.h"

#include "support/text.h"

namespace miniopt::prove {
namespace {

using smt::arithmetic;

bool has(Flags flags, Flags wanted) { return (flags & wanted) != 0; }

Term extend(Term bits, unsigned width, bool isSigned) {
  return isSigned ? smt::signExtend(bits, width) : zeroExtend(bits, width);
}

Term isOversized(Term amount) { return !unsignedLess(amount, like(amount, amount->width)); }

Term shiftLosesBits(Term bits, Term amount, bool isSigned) {
  const Term back =
      arithmetic(isSigned ? Opcode::AShr : Opcode::LShr, arithmetic(Opcode::Shl, bits, amount), amount);
  return !equal(back, bits);
}

bool dividesWithSign(Opcode opcode) { return isAnyOf(opcode, Opcode::SDiv, Opcode::SRem); }

Computed encodeDivision(Opcode opcode, Flags flags, Term left, Term right) {
  Computed result(arithmetic(opcode, left, right));
  result.isUndefined = equal(right, 0);
  if (dividesWithSign(opcode))
    result.isUndefined = result.isUndefined || (equal(right, -1) && equal(left, signBitLike(left)));
  if (has(flags, flag::Exact))
    result.poisonIf(
        !equal(arithmetic(dividesWithSign(opcode) ? Opcode::SRem : Opcode::URem, left, right), 0));
  return result;
}

Computed encodeShift(Opcode opcode, Flags flags, Term left, Term right) {
  Computed result(arithmetic(opcode, left, right));
  result.poisonIf(isOversized(right));
  if (has(flags, flag::NoSignedWrap)) result.poisonIf(shiftLosesBits(left, right, true));
  if (has(flags, flag::NoUnsignedWrap)) result.poisonIf(shiftLosesBits(left, right, false));
  if (has(flags, flag::Exact)) result.poisonIf(!equal(arithmetic(Opcode::Shl, result.bits, right), left));
  return result;
}

Term countOnes(Term bits) {
  Term count = like(bits, 0);
  for (unsigned index = 0; index < bits->width; ++index)
    count = count + zeroExtend(extract(bits, index, 1), bits->width);
  return count;
}

/// The same groups of bits, in the opposite order.
Term reverse(Term bits, unsigned groupWidth) {
  Term result = extract(bits, 0, groupWidth);
  for (unsigned low = groupWidth; low < bits->width; low += groupWidth)
    result = concat(result, extract(bits, low, groupWidth));
  return result;
}

Term funnelShift(bool goesLeft, Term high, Term low, Term amount) {
  const unsigned width = high->width;
  const Term rest = zeroExtend(arithmetic(Opcode::URem, amount, like(amount, width)), 2 * width);
  const Term shifted = arithmetic(goesLeft ? Opcode::Shl : Opcode::LShr, concat(high, low), rest);
  return extract(shifted, goesLeft ? width : 0, width);
}

/// "sadd.sat" and its kin.
Computed encodeSaturating(std::string_view stem, Term left, Term right) {
  const bool isSigned = stem[0] == 's';
  const Opcode opcode = findOpcode(stem.substr(1, 3))->opcode;
  const Term smallest = signBitLike(left);
  // A signed result that does not fit lies on the side of the left operand.
  const Term signedLimit = choose(isNegative(left), smallest, ~smallest);
  const Term unsignedLimit = like(left, opcode == Opcode::Sub ? 0 : -1);
  const Term overflows =
      opcode == Opcode::Shl ? shiftLosesBits(left, right, isSigned) : wraps(opcode, left, right, isSigned);
  Computed result(choose(overflows, isSigned ? signedLimit : unsignedLimit, arithmetic(opcode, left, right)));
  if (opcode == Opcode::Shl) result.poisonIf(isOversized(right));
  return result;
}

Computed encodeOnOneNumber(std::string_view stem, std::span<const Term> arguments) {
  const Term bits = arguments[0];
  if (stem == "ctpop") return Computed(countOnes(bits));
  if (stem == "bswap") return Computed(reverse(bits, 8));
  if (stem == "bitreverse") return Computed(reverse(bits, 1));
  const Term edgeIsPoison = isSet(arguments[1]);
  if (stem == "abs")
    return Computed(choose(isNegative(bits), like(bits, 0) - bits, bits))
        .poisonIf(edgeIsPoison && equal(bits, signBitLike(bits)));
  return Computed(countTrailingZeros(stem == "ctlz" ? reverse(bits, 1) : bits))
      .poisonIf(edgeIsPoison && equal(bits, 0));
}

constexpr std::string_view OnOneNumber = "abs ctpop ctlz cttz bswap bitreverse";
constexpr std::string_view OnSeveralNumbers = "smax smin umax umin scmp ucmp fshl fshr "
                                              "sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat";

} // namespace

Term wraps(Opcode opcode, Term left, Term right, bool isSigned) {
  const unsigned wide = opcode == Opcode::Mul ? 2 * left->width : left->width + 1;
  const Term exact = arithmetic(opcode, extend(left, wide, isSigned), extend(right, wide, isSigned));
  return !equal(exact, extend(arithmetic(opcode, left, right), wide, isSigned));
}

Term compareIntegers(Predicate predicate, Term left, Term right) {
  if (isEquality(predicate)) return predicate == Predicate::Eq ? equal(left, right) : !equal(left, right);
  if (holdsFor(predicate, outcome::Equal)) return !compareIntegers(inverse(predicate), left, right);
  if (holdsFor(predicate, outcome::Greater)) std::swap(left, right);
  return isSigned(predicate) ? signedLess(left, right) : unsignedLess(left, right);
}

Term countTrailingZeros(Term bits) {
  Term count = like(bits, bits->width);
  for (unsigned index = bits->width; index-- > 0;)
    count = choose(isSet(extract(bits, index, 1)), like(bits, index), count);
  return count;
}

Computed encodeIntegerBinary(Opcode opcode, Flags flags, Term left, Term right) {
  if (isDivision(opcode)) return encodeDivision(opcode, flags, left, right);
  if (isShift(opcode)) return encodeShift(opcode, flags, left, right);
  Computed result(arithmetic(opcode, left, right));
  if (has(flags, flag::NoSignedWrap)) result.poisonIf(wraps(opcode, left, right, true));
  if (has(flags, flag::NoUnsignedWrap)) result.poisonIf(wraps(opcode, left, right, false));
  if (has(flags, flag::Disjoint)) result.poisonIf(!equal(left & right, 0));
  return result;
}

Term dividesPoison(Opcode opcode, Term isDividendPoison, Term divisor, Term isDivisorPoison) {
  if (!dividesWithSign(opcode)) return isDivisorPoison;
  return isDivisorPoison || (isDividendPoison && equal(divisor, -1));
}

Computed encodeIntegerCompare(Predicate predicate, Flags flags, Term left, Term right) {
  Computed result(asBit(compareIntegers(predicate, left, right)));
  if (has(flags, flag::SameSign)) result.poisonIf(isNegative(left ^ right));
  return result;
}

Computed encodeIntegerCast(Opcode opcode, Flags flags, Term bits, unsigned width) {
  Computed result(extend(bits, width, opcode == Opcode::SExt));
  if (has(flags, flag::NonNegative)) result.poisonIf(isNegative(bits));
  if (has(flags, flag::NoSignedWrap)) result.poisonIf(!equal(extend(result.bits, bits->width, true), bits));
  if (has(flags, flag::NoUnsignedWrap))
    result.poisonIf(!equal(extend(result.bits, bits->width, false), bits));
  return result;
}

bool isIntegerIntrinsic(std::string_view stem) {
  return isOneOf(stem, OnOneNumber) || isOneOf(stem, OnSeveralNumbers);
}

Computed encodeIntegerIntrinsic(std::string_view stem, std::span<const Term> arguments,
                                unsigned resultWidth) {
  if (isOneOf(stem, OnOneNumber)) return encodeOnOneNumber(stem, arguments);
  const Term left = arguments[0];
  const Term right = arguments[1];
  if (stem.starts_with("fsh")) return Computed(funnelShift(stem == "fshl", left, right, arguments[2]));
  if (stem.ends_with(".sat")) return encodeSaturating(stem, left, right);

  const Term isLess = compareIntegers(stem[0] == 's' ? Predicate::Slt : Predicate::Ult, left, right);
  if (stem.ends_with("min")) return Computed(choose(isLess, left, right));
  if (stem.ends_with("max")) return Computed(choose(isLess, right, left));
  const Term isGreaterOrEqual = zeroExtend(asBit(!equal(left, right)), resultWidth);
  return Computed(choose(isLess, like(isGreaterOrEqual, -1), isGreaterOrEqual));
}

} // namespace miniopt::prove
