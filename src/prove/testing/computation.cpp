// How poison and open bits pass through a computation.
#include "prove/testing/computation.h"

#include <cmath>

namespace miniopt::prove::testing {
namespace {

bool involvesFloats(const Computation& computation) {
  return computation.from->isFloat() || computation.to->isFloat();
}

Computed computeExactly(const Computation& computation, std::span<const Word> operands) {
  if (involvesFloats(computation)) return computeOnFloats(computation, operands);
  return computeOnIntegers(computation, operands);
}

void checkDivision(const Computation& computation, const Word& dividend, const Word& divisor, Side side) {
  if (divisor.isPoison()) undefined("the divisor is poison", divisor.note);
  if (side == Side::Original && divisor.open != 0) unsure();
  const bool isSigned = isAnyOf(computation.opcode, Opcode::SDiv, Opcode::SRem);
  const bool isByMinusOne = isSigned && divisor.bits == maskOf(widthOf(computation.to));
  if (isByMinusOne && dividend.isPoison()) undefined("poison is divided by -1", dividend.note);
  if (isByMinusOne && side == Side::Original && dividend.open != 0) unsure();
}

bool couldMakePoison(const Computation& computation, std::span<const Word> operands) {
  if ((computation.flags & flag::MakesPoison) != 0) return true;
  if (isAnyOf(computation.opcode, Opcode::FPToSI, Opcode::FPToUI)) return true;
  if (isShift(computation.opcode) || computation.name.ends_with("shl.sat"))
    return (operands[1].bits | operands[1].open) >= widthOf(computation.to);
  return isAnyOf(computation.name, "abs", "ctlz", "cttz") && operands[1].bits != 0;
}

/// Whatever its open bits are. Only a few functions can tell one quiet NaN from another.
bool actsAsQuietNaN(const Computation& computation, const Word& word) {
  const bool looksAtBits =
      computation.opcode == Opcode::FNeg || isAnyOf(computation.name, "fabs", "copysign");
  return computation.from->isFloat() && !looksAtBits && word.state == State::Fixed &&
         classOf(word.bits & ~word.open, computation.from) == QuietNaN;
}

Computed computeAllChoices(const Computation& computation, std::span<const Word> operands) {
  const auto isAsGoodAsExact = [&](const Word& word) {
    return word.open == 0 || actsAsQuietNaN(computation, word);
  };
  if (std::ranges::all_of(operands, isAsGoodAsExact)) return computeExactly(computation, operands);
  if (couldMakePoison(computation, operands)) return {poisonWord(0)};

  Word result{.open = maskOf(widthOf(computation.to))};
  if (!involvesFloats(computation)) {
    result.bits = computeExactly(computation, operands).word.bits;
    result.open &= openBitsOfInteger(computation, operands);
  }
  const bool varies =
      std::ranges::any_of(operands, [](const Word& word) { return word.state == State::Undef; });
  if (varies && result.open != 0) result.state = State::Undef;
  return {result};
}

/// Tries both values of each operand that has two, and keeps two results that differ.
Computed computeSomeChoices(const Computation& computation, std::span<const Word> operands) {
  Word result;
  for (unsigned choice = 0; choice < 1U << operands.size(); ++choice) {
    SmallVector<Word, 3> chosen;
    for (const Word& operand : operands) {
      const bool takesSecond = (choice >> chosen.size() & 1) != 0;
      chosen.push_back({takesSecond ? operand.bits ^ operand.open : operand.bits});
    }
    const Computed computed = computeExactly(computation, chosen);
    if (computed.word.isPoison()) return computed;
    if (choice == 0) result.bits = computed.word.bits;
    const UInt128 difference = result.bits ^ computed.word.bits;
    // A difference in the lowest bit is the one that the original is least likely to allow.
    if (difference != 0 && (result.open & 1) == 0) result.open = difference;
  }
  if (result.open != 0) result.state = State::Undef;
  return {result};
}

} // namespace

Computed compute(const Computation& computation, std::span<const Word> operands, Side side) {
  if (isDivision(computation.opcode)) checkDivision(computation, operands[0], operands[1], side);
  bool isOpen = false;
  for (const Word& operand : operands) {
    const bool dividesByZero = isDivision(computation.opcode) && operands[1].bits == 0;
    if (operand.isPoison() && !dividesByZero) return {operand};
    isOpen |= operand.open != 0;
  }
  if (isOpen && side == Side::Original) return computeAllChoices(computation, operands);
  if (isOpen) return computeSomeChoices(computation, operands);

  Computed computed = computeExactly(computation, operands);
  if (side == Side::Changed) computed.word.open = 0;
  // Rearranged arithmetic may meet a NaN or an infinity that this order does not.
  const bool isRearranged = (computation.flags & (flag::Reassociate | flag::Reciprocal)) != 0;
  if (isRearranged && computed.word.open != 0 && couldMakePoison(computation, operands))
    return {poisonWord(0)};
  return computed;
}

Computed applyFastMath(Word word, const Type* type, Flags flags, Side side) {
  if (word.isPoison() || !type->isFloat()) return {word};
  const bool isLoose = side == Side::Original && word.open != 0;
  const double real = toReal(word.bits, type);
  if ((flags & flag::NoNaNs) != 0 && (isLoose || std::isnan(real)))
    return {poisonWord(0), "nnan meets a NaN"};
  if ((flags & flag::NoInfinities) != 0 && (isLoose || std::isinf(real)))
    return {poisonWord(0), "ninf meets an infinity"};
  if ((flags & flag::NoSignedZeros) != 0 && side == Side::Original && (isLoose || real == 0))
    word.open |= UInt128{1} << (widthOf(type) - 1);
  return {word};
}

Word select(const Word& condition, const Word& ifTrue, const Word& ifFalse, Side side) {
  if (condition.isPoison()) return condition;
  const Word& chosen = condition.bits != 0 ? ifTrue : ifFalse;
  const Word& other = condition.bits != 0 ? ifFalse : ifTrue;
  if (condition.open == 0 || chosen == other || chosen.isPoison()) return chosen;
  if (other.isPoison()) return other;

  const bool hasPointers = chosen.object != 0 || other.object != 0;
  const UInt128 difference = chosen.bits ^ other.bits;
  if (side == Side::Changed) {
    if (hasPointers || difference == 0) return chosen;
    return {.bits = chosen.bits, .open = difference, .state = State::Undef};
  }
  return {.bits = chosen.bits,
          .open = hasPointers ? UINT64_MAX : chosen.open | other.open | difference,
          .state = std::max({condition.state, chosen.state, other.state})};
}

} // namespace miniopt::prove::testing
