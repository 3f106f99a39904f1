#include "prove/symbolic/scalar.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

/// The shade of the set of all numbers.
constexpr int WhollyUndef = 1;
// An input is the set of all values of an unknown function on picks. It needs one member for each use.
constexpr unsigned PickBits = 12;
constexpr unsigned MostVariables = (1U << PickBits) - 1;

Scalar substitute(const Scalar& value, smt::Substitution& substitution) {
  Scalar result = value;
  for (const auto part : ScalarParts) result.*part = substitution(value.*part);
  return result;
}

/// A shade that is not 0 only if one of theirs is not.
Term anyShaded(std::span<const Scalar> operands) {
  Term any = operands[0].bits->terms->truth(false);
  for (const Scalar& operand : operands) any = any || !equal(operand.shade, 0);
  return any;
}

} // namespace

Scalar plain(Term bits) {
  smt::Terms& terms = *bits->terms;
  return {bits, terms.truth(false), terms.number(ShadeBits, 0), terms.number(ObjectBits, 0),
          terms.number(ViaBits, 0)};
}

Scalar poison(smt::Terms& terms, unsigned width) {
  Scalar value = plain(terms.number(width, 0));
  value.isPoison = terms.truth(true);
  return value;
}

Scalar choose(Term condition, const Scalar& ifTrue, const Scalar& ifFalse) {
  if (ifTrue == ifFalse) return ifTrue;
  Scalar result;
  for (const auto part : ScalarParts) result.*part = smt::choose(condition, ifTrue.*part, ifFalse.*part);
  return result;
}

Row choose(Term condition, const Row& ifTrue, const Row& ifFalse) {
  Row result;
  for (size_t index = 0; index < ifTrue.size(); ++index)
    result.push_back(choose(condition, ifTrue[index], ifFalse[index]));
  return result;
}

std::string_view originOf(Term variable) {
  return std::string_view(variable->text).substr(0, variable->text.rfind('#'));
}

Term Values::newVariable(std::string_view origin, unsigned width, bool isPick) {
  if (++variables_ > MostVariables) throw smt::Exhausted{"too many uses of values that may be undef"};
  const uint8_t pickMark = side_ == Side::Original ? mark::OriginalPick : mark::ChangedPick;
  const uint8_t choiceMark = side_ == Side::Original ? mark::OriginalChoice : mark::ChangedChoice;
  return terms_.variable(fmt::format("{}#{}", origin, variables_), width, isPick ? pickMark : choiceMark);
}

Term Values::choice(std::string_view origin, unsigned width) { return newVariable(origin, width, false); }

Scalar Values::undef(unsigned width) {
  if (model_ != UndefModel::Shades) return plain(newVariable("undef", width, true));
  Scalar value = plain(terms_.number(width, 0));
  value.shade = like(value.shade, WhollyUndef);
  return value;
}

Scalar Values::unknownSingle(const std::string& name, unsigned width, std::span<const Term> operands) const {
  Scalar value = plain(terms_.apply(name, width, operands));
  value.isPoison = terms_.apply("poison " + name, smt::Truth, operands);
  return value;
}

Scalar Values::unknown(const std::string& name, unsigned width, std::span<const Term> operands) {
  Scalar value = unknownSingle(name, width, operands);
  if (model_ == UndefModel::Shades) value.shade = terms_.apply("shade " + name, ShadeBits, operands);
  if (model_ == UndefModel::Picks) {
    // Every use replaces this pick, so both sides can start from the same one.
    SmallVector<Term> withPick(operands.begin(), operands.end());
    withPick.push_back(terms_.variable(name + "#", PickBits, mark::OriginalPick));
    value.bits = terms_.apply(name, width, withPick);
  }
  return value;
}

Scalar Values::use(const Scalar& value) {
  return model_ == UndefModel::Shades ? value : useTogether({value})[0];
}

Row Values::useTogether(Row parts) {
  smt::Substitution afresh(mark::AnyPick,
                           [&](Term pick) { return newVariable(originOf(pick), pick->width, true); });
  for (Scalar& part : parts) part = substitute(part, afresh);
  return parts;
}

Scalar Values::settle(const Scalar& value) const {
  smt::Substitution first(mark::AnyPick, [](Term pick) { return like(pick, 0); });
  Scalar result = substitute(value, first);
  result.shade = like(value.shade, 0);
  return result;
}

Term Values::varies(const Scalar& value) {
  if (model_ == UndefModel::Shades) return !equal(value.shade, 0);
  const Scalar one = use(value);
  const Scalar other = settle(value);
  return !equal(one.bits, other.bits) || !equal(one.object, other.object);
}

Term Values::isIllDefined(const Scalar& value) { return use(value).isPoison || varies(value); }

Term Values::isPartlyUndef(const Scalar& value) {
  const bool isOnePick = value.bits->is(smt::Op::Variable) && (value.bits->marks & mark::AnyPick) != 0;
  if (isOnePick) return terms_.truth(false);
  // The original would choose its own picks so that the value seems fixed.
  smt::Substitution byOpponent(mark::AnyPick, [&](Term pick) {
    return terms_.variable("doubted " + pick->text, pick->width, mark::ChangedPick);
  });
  const Scalar member = substitute(value, byOpponent);
  const Term hasOthers = !equal(value.shade, 0) || !equal(member.bits, settle(value).bits);
  return hasOthers && !isWhollyUndef(value) && !member.isPoison;
}

Term Values::isWhollyUndef(const Scalar& value) { return equal(value.shade, WhollyUndef); }

Scalar Values::freeze(const Scalar& value, unsigned loop) {
  const unsigned width = value.bits->width;
  Scalar result = value;
  if (model_ == UndefModel::Shades) {
    // The original may choose whatever the new version's freeze of the same number chooses.
    const std::string name = fmt::format("freeze {} in loop {}", ++freezes_, loop);
    const Term chosen = terms_.apply(name, width, {value.bits, value.isPoison, value.shade});
    result.bits = smt::choose(isIllDefined(value), chosen, value.bits);
  } else {
    smt::Substitution fix(mark::AnyPick, [&](Term pick) { return choice(originOf(pick), pick->width); });
    result = substitute(value, fix);
    if (!result.isPoison->isFalse())
      result.bits = smt::choose(result.isPoison, choice("poison", width), result.bits);
  }
  result.object = smt::choose(result.isPoison, like(value.object, 0), result.object);
  result.isPoison = terms_.truth(false);
  result.shade = like(value.shade, 0);
  return result;
}

/// The operation is applied again, to variables in the place of all but the constants. The resulting term
/// names the operation, and shows whether it ignores an operand, or can make poison at all.
void Values::addShade(Result& result, std::span<const Scalar> operands, Operation operation) const {
  const Term isShaded = anyShaded(operands);
  if (isShaded->isFalse()) return;
  SmallVector<Term> general;
  SmallVector<Term> sets;
  for (const Scalar& operand : operands) {
    const bool isConstant = operand.bits->isConstant() && operand.shade->isZero();
    const std::string name = fmt::format("operand {}", sets.size());
    general.push_back(isConstant ? operand.bits : terms_.variable(name, operand.bits->width));
    if (!isConstant) sets.insert(sets.end(), {operand.bits, operand.shade});
  }
  const Computed shape = operation(general);
  const auto onSets = [&](std::string_view what, Term model, unsigned width) {
    return terms_.apply(fmt::format("{} of {}", what, model->id), width, sets);
  };
  if (!shape.isPoison->isConstant())
    result.value.isPoison =
        result.value.isPoison || (isShaded && onSets("poison", shape.isPoison, smt::Truth));
  if (!shape.isUndefined->isConstant())
    result.isUndefined =
        result.isUndefined || (isShaded && onSets("undefined", shape.isUndefined, smt::Truth));
  if (shape.bits->isConstant()) return;

  const size_t passedOn = std::ranges::find(general, shape.bits) - general.begin();
  if (passedOn != general.size())
    result.value.shade = operands[passedOn].shade;
  else
    result.value.shade = smt::choose(isShaded, onSets("shade", shape.bits, ShadeBits), result.value.shade);
}

Values::Result Values::compute(std::span<const Scalar> operands, Operation operation) {
  SmallVector<Term> bits;
  Term isPoison = terms_.truth(false);
  for (const Scalar& operand : operands) {
    const Scalar used = use(operand);
    bits.push_back(used.bits);
    isPoison = isPoison || used.isPoison;
  }
  const Computed computed = operation(bits);
  Result result{plain(computed.bits), computed.isUndefined};
  result.value.isPoison = isPoison || computed.isPoison;
  if (model_ == UndefModel::Shades) addShade(result, operands, operation);
  return result;
}

Scalar Values::select(const Scalar& condition, const Scalar& ifTrue, const Scalar& ifFalse) {
  const Scalar chooser = use(condition);
  Scalar result = choose(isSet(chooser.bits), use(ifTrue), use(ifFalse));
  const Term takesBoth = !equal(chooser.shade, 0);
  if (!takesBoth->isFalse() && ifTrue != ifFalse) {
    const Term both =
        terms_.apply("shade of either", ShadeBits,
                     {ifTrue.bits, ifTrue.shade, ifTrue.object, ifFalse.bits, ifFalse.shade, ifFalse.object});
    result.shade = smt::choose(takesBoth, both, result.shade);
    result.isPoison = result.isPoison || (takesBoth && (ifTrue.isPoison || ifFalse.isPoison));
  }
  result.isPoison = chooser.isPoison || result.isPoison;
  return result;
}

} // namespace miniopt::prove
