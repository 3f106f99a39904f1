// The constructors of terms. Each rule here holds for all values; test/unit/terms_test.cpp has Z3 confirm
// that.
#include "prove/smt/term.h"

#include "ir/arithmetic.h"
#include "support/check.h"

namespace miniopt::smt {
namespace {

// How many sums are looked through to cancel a base address. A chain of getelementptrs is seldom longer.
constexpr unsigned LongestSum = 24;

Term make(Op op, unsigned width, std::initializer_list<Term> operands) {
  return (*operands.begin())->terms->intern({.op = op, .width = width, .operands = operands});
}

bool areOpposite(Term first, Term second) {
  return (first->is(Op::Not) && first->operands[0] == second) ||
         (second->is(Op::Not) && second->operands[0] == first);
}

bool choosesBetweenConstants(Term term) {
  return term->is(Op::Choose) && term->operands[1]->isConstant() && term->operands[2]->isConstant();
}

/// `change` of a choice, as the choice between the changed arms.
Term intoArms(Term choice, FunctionRef<Term(Term)> change) {
  return choose(choice->operands[0], change(choice->operands[1]), change(choice->operands[2]));
}

bool addsConstant(Term term) { return term->is(Opcode::Add) && term->operands[1]->isConstant(); }
Term withoutConstant(Term term) { return addsConstant(term) ? term->operands[0] : term; }
Term constantPart(Term term) { return addsConstant(term) ? term->operands[1] : like(term, 0); }

/// Null if no rule applies.
Term simplifyWithConstant(Opcode opcode, Term left, Term right) {
  using enum Opcode;
  const Integer& value = right->value;
  if (value.isZero() && (isAnyOf(opcode, Add, Sub, Or, Xor) || isShift(opcode))) return left;
  if (value.isZero() && isAnyOf(opcode, Mul, And)) return right;
  if (value.isOne() && isAnyOf(opcode, Mul, UDiv, SDiv)) return left;
  if (value.isOne() && isAnyOf(opcode, URem, SRem)) return like(left, 0);
  if (value.isAllOnes() && opcode == And) return left;
  if (value.isAllOnes() && opcode == Or) return right;
  if (opcode == Sub) return left + left->terms->number(-value);
  if (opcode == Add && addsConstant(left)) return left->operands[0] + (left->operands[1] + right);
  if (choosesBetweenConstants(left))
    return intoArms(left, [&](Term arm) { return arithmetic(opcode, arm, right); });
  return {};
}

/// `(base + a + b) - base` is `a + b`. Null if the sum does not start with the base.
Term cancel(Term sum, Term base, unsigned depth) {
  if (sum == base) return like(sum, 0);
  if (!sum->is(Opcode::Add) || depth == LongestSum) return {};
  const Term rest = cancel(sum->operands[0], base, depth + 1);
  return rest.exists() ? rest + sum->operands[1] : Term();
}

Term simplifyDifference(Term left, Term right) {
  if (addsConstant(left) || addsConstant(right))
    return (withoutConstant(left) - withoutConstant(right)) + (constantPart(left) - constantPart(right));
  return cancel(left, right, 0);
}

Term fold(Opcode opcode, Term left, Term right) {
  if (isDivision(opcode) && isUndefinedDivision(opcode, left->value, right->value)) return {};
  const std::optional<Integer> result = evaluateBinary(opcode, left->value, right->value);
  return result ? left->terms->number(*result) : Term();
}

Term simplifyArithmetic(Opcode opcode, Term left, Term right) {
  if (left->isConstant() && right->isConstant()) return fold(opcode, left, right);
  if (left->isConstant() && isCommutative(opcode)) return arithmetic(opcode, right, left);
  if (right->isConstant()) return simplifyWithConstant(opcode, left, right);
  if (opcode == Opcode::Sub) return simplifyDifference(left, right);
  if (left == right && isAnyOf(opcode, Opcode::And, Opcode::Or)) return left;
  if (left == right && opcode == Opcode::Xor) return like(left, 0);
  return {};
}

/// Null if no rule applies.
Term compareWithConstant(Term term, Term constant) {
  if (term->width == Truth) return constant->isTrue() ? term : !term;
  if (choosesBetweenConstants(term)) return intoArms(term, [&](Term arm) { return equal(arm, constant); });
  if (term->is(Op::ZeroExtend)) {
    const Term narrow = term->operands[0];
    if (constant->value.activeBits() > narrow->width) return term->terms->truth(false);
    return equal(narrow, zeroExtend(constant, narrow->width));
  }
  return {};
}

} // namespace

Term operator!(Term condition) {
  if (condition->isConstant()) return condition->terms->truth(condition->isFalse());
  if (condition->is(Op::Not)) return condition->operands[0];
  return make(Op::Not, Truth, {condition});
}

Term operator&&(Term first, Term second) {
  if (first->isFalse() || second->isTrue() || first == second) return first;
  if (first->isTrue() || second->isFalse()) return second;
  if (areOpposite(first, second)) return first->terms->truth(false);
  if (first->is(Op::And) && first->operands[1] == second) return first;
  return make(Op::And, Truth, {first, second});
}

Term operator||(Term first, Term second) {
  if (first->isTrue() || second->isFalse() || first == second) return first;
  if (first->isFalse() || second->isTrue()) return second;
  if (areOpposite(first, second)) return first->terms->truth(true);
  // The two arms of a branch meet again.
  const bool shareCondition =
      first->is(Op::And) && second->is(Op::And) && first->operands[0] == second->operands[0];
  if (shareCondition && areOpposite(first->operands[1], second->operands[1])) return first->operands[0];
  return make(Op::Or, Truth, {first, second});
}

Term choose(Term condition, Term ifTrue, Term ifFalse) {
  MINIOPT_CHECK(condition->width == Truth && ifTrue->width == ifFalse->width);
  if (condition->isTrue() || ifTrue == ifFalse) return ifTrue;
  if (condition->isFalse()) return ifFalse;
  if (condition->is(Op::Not)) return choose(condition->operands[0], ifFalse, ifTrue);
  if (ifTrue->width == Truth && ifTrue->isConstant())
    return ifTrue->isTrue() ? condition || ifFalse : !condition && ifFalse;
  if (ifTrue->width == Truth && ifFalse->isConstant())
    return ifFalse->isTrue() ? !condition || ifTrue : condition && ifTrue;
  return make(Op::Choose, ifTrue->width, {condition, ifTrue, ifFalse});
}

Term forAll(std::span<const Term> variables, Term body) {
  if (variables.empty() || body->isConstant()) return body;
  Node node{.op = Op::ForAll, .width = Truth, .operands = {body}};
  node.operands.insert(node.operands.end(), variables.begin(), variables.end());
  return body->terms->intern(std::move(node));
}

Term equal(Term first, Term second) {
  MINIOPT_CHECK(first->width == second->width);
  Terms& terms = *first->terms;
  if (first == second) return terms.truth(true);
  if (first->isConstant() && second->isConstant()) return terms.truth(false);
  if (first->isConstant()) return equal(second, first);
  if (second->isConstant()) {
    const Term simpler = compareWithConstant(first, second);
    return simpler.exists() ? simpler : make(Op::Equal, Truth, {first, second});
  }
  if (withoutConstant(first) == withoutConstant(second)) return terms.truth(false);
  if (second->id < first->id) std::swap(first, second);
  return make(Op::Equal, Truth, {first, second});
}

Term unsignedLess(Term first, Term second) {
  MINIOPT_CHECK(first->width == second->width);
  if (first == second || second->isZero()) return first->terms->truth(false);
  if (first->isConstant() && second->isConstant())
    return first->terms->truth(first->value.ult(second->value));
  return make(Op::UnsignedLess, Truth, {first, second});
}

Term signedLess(Term first, Term second) {
  MINIOPT_CHECK(first->width == second->width);
  if (first == second) return first->terms->truth(false);
  if (first->isConstant() && second->isConstant())
    return first->terms->truth(first->value.slt(second->value));
  return make(Op::SignedLess, Truth, {first, second});
}

Term arithmetic(Opcode opcode, Term left, Term right) {
  MINIOPT_CHECK(left->width == right->width && left->width != Truth);
  if (const Term simpler = simplifyArithmetic(opcode, left, right); simpler.exists()) return simpler;
  return left->terms->intern(
      {.op = Op::Arithmetic, .width = left->width, .operands = {left, right}, .opcode = opcode});
}

Term extract(Term bits, unsigned low, unsigned width) {
  MINIOPT_CHECK(width != 0 && low + width <= bits->width);
  if (width == bits->width) return bits;
  if (bits->isConstant()) return bits->terms->number(bits->value.lshr(low).zext(width));
  if (bits->is(Op::Extract)) return extract(bits->operands[0], bits->low + low, width);
  if (bits->is(Op::ZeroExtend) || bits->is(Op::SignExtend) || bits->is(Op::Concat)) {
    const Term lowPart = bits->operands.back();
    if (low + width <= lowPart->width) return extract(lowPart, low, width);
    if (bits->is(Op::Concat) && low >= lowPart->width)
      return extract(bits->operands[0], low - lowPart->width, width);
  }
  return bits->terms->intern({.op = Op::Extract, .width = width, .operands = {bits}, .low = low});
}

Term concat(Term high, Term low) {
  const unsigned width = high->width + low->width;
  if (high->isConstant() && low->isConstant() && width <= Integer::MaxWidth)
    return high->terms->number(high->value.zext(width).shl(low->width) | low->value.zext(width));
  const bool haveOneSource =
      high->is(Op::Extract) && low->is(Op::Extract) && high->operands[0] == low->operands[0];
  if (haveOneSource && high->low == low->low + low->width) return extract(low->operands[0], low->low, width);
  return make(Op::Concat, width, {high, low});
}

Term zeroExtend(Term bits, unsigned width) {
  if (width <= bits->width) return extract(bits, 0, width);
  if (bits->isConstant() && width <= Integer::MaxWidth) return bits->terms->number(bits->value.zext(width));
  if (choosesBetweenConstants(bits)) return intoArms(bits, [&](Term arm) { return zeroExtend(arm, width); });
  return make(Op::ZeroExtend, width, {bits->is(Op::ZeroExtend) ? bits->operands[0] : bits});
}

Term signExtend(Term bits, unsigned width) {
  if (width <= bits->width) return extract(bits, 0, width);
  if (bits->isConstant() && width <= Integer::MaxWidth) return bits->terms->number(bits->value.sext(width));
  if (choosesBetweenConstants(bits)) return intoArms(bits, [&](Term arm) { return signExtend(arm, width); });
  return make(Op::SignExtend, width, {bits->is(Op::SignExtend) ? bits->operands[0] : bits});
}

Term signBitLike(Term model) {
  return arithmetic(Opcode::Shl, like(model, 1), like(model, model->width - 1));
}

Term asBit(Term condition) {
  return choose(condition, condition->terms->number(1, 1), condition->terms->number(1, 0));
}

} // namespace miniopt::smt
