#include "transforms/loop/expander.h"

#include "analysis/address.h"
#include "analysis/definedness.h"
#include "ir/context.h"
#include "support/check.h"

#include <algorithm>

namespace miniopt {
namespace {

/// The one pointer that the formula of an address adds to.
Factor baseOf(const Polynomial& address) {
  const auto isPointer = [](const Polynomial::Term& term) {
    return term.factors()[0].kind == Factor::Kind::Pointer;
  };
  const auto base = std::ranges::find_if(address.terms(), isPointer);
  MINIOPT_CHECK(base != address.terms().end());
  return base->factors()[0];
}

/// Multiplying out `(a + b) * k` has given `k` a second use, and each use of undef may differ.
bool needsFreeze(const Factor& factor, const Polynomial& polynomial) {
  if (factor.countsRounds()) return false;
  size_t uses = 0;
  for (const Polynomial::Term& term : polynomial.terms())
    uses += std::ranges::count(term.factors(), factor.value, &Factor::value);
  return uses > 1 && !isNeverUndefOrPoison(factor.value);
}

} // namespace

bool Expander::canWrite(const Polynomial& polynomial, const Type* type, const Vocabulary& vocabulary) {
  const auto isUsableAsItIs = [&](const Factor& factor) { return !needsFreeze(factor, polynomial); };
  if (!vocabulary.allows(Opcode::Freeze) && !polynomial.allFactors(isUsableAsItIs)) return false;
  if (type->isPointer()) return polynomial.isValid() && !vocabulary.isRestricted();
  // The subset has no casts, nor the shift that pairs of rounds take, whose value is a block.
  return polynomial.allFactors([&](const Factor& factor) {
    return !vocabulary.isRestricted() || factor.kind == Factor::Kind::Round || factor.value->type() == type;
  });
}

bool Expander::canWrite(const TripCount& trips, const Vocabulary& vocabulary) {
  if (trips.constant) return true;
  if (vocabulary.isRestricted() && (trips.needsGuard || trips.stride != 1)) return false;
  const auto canWritePart = [&](const Polynomial& part) { return canWrite(part, trips.type, vocabulary); };
  if (trips.needsGuard && !(canWritePart(trips.first) && canWritePart(trips.bound))) return false;
  return canWritePart(trips.distance());
}

Value* Expander::writeFactor(const Factor& factor, Type* type) {
  switch (factor.kind) {
  case Factor::Kind::Pointer: return builder_.createCast(Opcode::PtrToInt, factor.value, type);
  case Factor::Kind::Round: return builder_.createResize(round_, type);
  case Factor::Kind::Pairs: {
    // Of `round` and `round - 1`, the even one is halved first, so that no bit is lost.
    Constant* one = makeInt(round_->type(), 1);
    Value* half = builder_.createResize(builder_.createBinary(Opcode::LShr, round_, one), type);
    Value* odd = builder_.createBinary(Opcode::Or, builder_.createBinary(Opcode::Sub, round_, one), one);
    return builder_.createBinary(Opcode::Mul, half, builder_.createResize(odd, type));
  }
  default: return builder_.createResize(factor.value, type, factor.kind == Factor::Kind::Signed);
  }
}

Value* Expander::write(const Polynomial& polynomial, Type* type) {
  MINIOPT_CHECK(polynomial.isValid());
  if (type->isPointer()) {
    const Factor base = baseOf(polynomial);
    Value* offset = write(polynomial - Polynomial(base), indexTypeOf(base.value));
    return isZero(offset) ? base.value
                          : builder_.createGep(builder_.context().intType(8), {base.value, offset});
  }
  SmallVector<Polynomial::Term> terms(polynomial.terms().begin(), polynomial.terms().end());
  std::ranges::stable_partition(terms, [](const Polynomial::Term& term) { return term.coefficient != -1; });
  HashMap<const Value*, Value*> frozen;
  const auto writeOne = [&](Factor factor) {
    if (builder_.context().dialect.has(Feature::Freeze) && needsFreeze(factor, polynomial)) {
      Value*& fixed = frozen[factor.value];
      if (!fixed) fixed = builder_.create(Opcode::Freeze, factor.value->spelledType(), {factor.value});
      factor.value = fixed;
    }
    return writeFactor(factor, type);
  };
  Value* sum = nullptr;
  for (const Polynomial::Term& term : terms) {
    Value* product = writeOne(term.factors()[0]);
    for (const Factor& factor : term.factors().subspan(1))
      product = builder_.createBinary(Opcode::Mul, product, writeOne(factor));
    const bool subtracts = sum && term.coefficient == -1;
    if (term.coefficient != 1 && !subtracts)
      product = builder_.createBinary(Opcode::Mul, product, makeInt(type, term.coefficient));
    sum = sum ? builder_.createBinary(subtracts ? Opcode::Sub : Opcode::Add, sum, product) : product;
  }
  Constant* constant = makeInt(type, polynomial.constantPart());
  return !sum ? constant : constant->isZero() ? sum : builder_.createBinary(Opcode::Add, sum, constant);
}

Value* Expander::writeBackEdges(const TripCount& trips) {
  Type* type = trips.type;
  if (trips.constant) return makeInt(type, *trips.constant);
  const auto plus = [&](Value* value, int amount) {
    return amount == 0 ? value : builder_.createBinary(Opcode::Add, value, makeInt(type, amount));
  };
  Value* count = write(trips.distance(), type);
  if (trips.stride == 1)
    count = plus(count, trips.isStrict() ? 0 : 1);
  else if (trips.stays == Predicate::Ne)
    count = builder_.createBinary(Opcode::UDiv, count, makeInt(type, trips.stride));
  else
    count = plus(builder_.createBinary(Opcode::UDiv, plus(count, trips.isStrict() ? -1 : 0),
                                       makeInt(type, trips.stride)),
                 1);
  if (!trips.needsGuard) return count;
  Value* first = write(trips.first, type);
  return builder_.createSelect(builder_.createCompare(trips.stays, first, write(trips.bound, type)), count,
                               makeZero(type));
}

Value* Expander::writeRounds(const TripCount& trips, Type* type) {
  return builder_.createBinary(Opcode::Add, builder_.createResize(writeBackEdges(trips), type),
                               makeInt(type, 1));
}

Recurrence StepFreezer::freeze(const Recurrence& path) {
  if (!vocabulary_.allows(Opcode::Freeze)) return path;
  for (const Polynomial::Term& term : path.step.terms()) {
    for (const Factor& factor : term.factors()) {
      if (frozen_.contains(factor.value) || isNeverUndefOrPoison(factor.value)) continue;
      frozen_[factor.value] = builder_.create(Opcode::Freeze, factor.value->spelledType(), {factor.value});
    }
  }
  return {substitute(path.start), substitute(path.step)};
}

Polynomial StepFreezer::substitute(const Polynomial& polynomial) const {
  Polynomial sum = polynomial.constantPart();
  for (const Polynomial::Term& term : polynomial.terms()) {
    Polynomial product = term.coefficient;
    for (Factor factor : term.factors()) {
      if (Value* fixed = lookup(frozen_, factor.value)) factor.value = fixed;
      product = product * Polynomial(factor);
    }
    sum = sum + product;
  }
  return sum;
}

} // namespace miniopt
