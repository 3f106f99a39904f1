#include "transforms/loop/expander.h"

#include "analysis/address.h"
#include "analysis/definedness.h"
#include "ir/context.h"
#include "support/check.h"

#include <algorithm>
#include <climits>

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
  return polynomial.allFactors([&](const Factor& factor) {
    if (!vocabulary.isRestricted() || factor.kind == Factor::Kind::Round) return true;
    // The subset has no casts, nor the shift that pairs of rounds take, whose value is a block.
    return factor.value->type() == type;
  });
}

bool Expander::canWrite(const TripCount& trips, const Vocabulary& vocabulary) {
  if (trips.constant) return true;
  // A guard takes a `select` and a stride a `udiv`, which the subset lacks.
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
  return type->isPointer() ? writeAddress(polynomial) : writeSum(polynomial, type);
}

Value* Expander::writeAddress(const Polynomial& address) {
  const Factor base = baseOf(address);
  Value* offset = write(address - Polynomial(base), indexTypeOf(base.value));
  if (isZero(offset)) return base.value;
  return builder_.createGep(builder_.context().intType(CHAR_BIT), {base.value, offset});
}

Value* Expander::writeSum(const Polynomial& polynomial, Type* type) {
  // Negated terms come last, where they can be subtracted instead of multiplied by -1.
  SmallVector<Polynomial::Term> terms(polynomial.terms().begin(), polynomial.terms().end());
  std::ranges::stable_partition(terms, [](const Polynomial::Term& term) { return term.coefficient != -1; });

  FrozenValues frozen;
  Value* sum = nullptr;
  for (const Polynomial::Term& term : terms) {
    Value* product = writeProduct(term, polynomial, type, frozen);
    if (sum && term.coefficient == -1) {
      sum = builder_.createBinary(Opcode::Sub, sum, product);
      continue;
    }
    if (term.coefficient != 1)
      product = builder_.createBinary(Opcode::Mul, product, makeInt(type, term.coefficient));
    sum = sum ? builder_.createBinary(Opcode::Add, sum, product) : product;
  }
  Constant* constant = makeInt(type, polynomial.constantPart());
  if (!sum) return constant;
  if (constant->isZero()) return sum;
  return builder_.createBinary(Opcode::Add, sum, constant);
}

/// The term without its coefficient.
Value* Expander::writeProduct(const Polynomial::Term& term, const Polynomial& whole, Type* type,
                              FrozenValues& frozen) {
  Value* product = nullptr;
  for (Factor factor : term.factors()) {
    if (builder_.context().dialect.has(Feature::Freeze) && needsFreeze(factor, whole)) {
      Value*& fixed = frozen[factor.value];
      if (!fixed) fixed = builder_.create(Opcode::Freeze, factor.value->spelledType(), {factor.value});
      factor.value = fixed;
    }
    Value* written = writeFactor(factor, type);
    product = product ? builder_.createBinary(Opcode::Mul, product, written) : written;
  }
  return product;
}

/// How many strides the counter takes until the test fails, given that it holds at first.
Value* Expander::writeSteps(const TripCount& trips) {
  Type* type = trips.type;
  const auto plus = [&](Value* value, int amount) {
    return builder_.createBinary(Opcode::Add, value, makeInt(type, amount));
  };
  const auto inStrides = [&](Value* value) {
    return builder_.createBinary(Opcode::UDiv, value, makeInt(type, trips.stride));
  };
  // As from `a` to `a + 4 * n`, where the division can be done here.
  const bool mayDivide = trips.isExact && trips.isStrict();
  const std::optional<Polynomial> whole = trips.distance().dividedBy(static_cast<int64_t>(trips.stride));
  if (mayDivide && whole) return write(*whole, type);
  Value* distance = write(trips.distance(), type);
  if (trips.stride == 1) return trips.isStrict() ? distance : plus(distance, 1);
  if (trips.stays == Predicate::Ne) return inStrides(distance);
  // One more stride than fits into the distance to the last value that passes the test.
  Value* toLastPassing = trips.isStrict() ? plus(distance, -1) : distance;
  return plus(inStrides(toLastPassing), 1);
}

Value* Expander::writeBackEdges(const TripCount& trips) {
  Type* type = trips.type;
  if (trips.constant) return makeInt(type, *trips.constant);
  Value* steps = writeSteps(trips);
  if (!trips.needsGuard) return steps;
  Value* first = write(trips.first, type);
  Value* bound = write(trips.bound, type);
  Value* holdsAtFirst = builder_.createCompare(trips.stays, first, bound);
  return builder_.createSelect(holdsAtFirst, steps, makeZero(type));
}

Value* Expander::writeRounds(const TripCount& trips, Type* type) {
  Value* backEdges = builder_.createResize(writeBackEdges(trips), type);
  return builder_.createBinary(Opcode::Add, backEdges, makeInt(type, 1));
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
  return polynomial.substitute([&](Factor factor) {
    if (Value* fixed = lookup(frozen_, factor.value)) factor.value = fixed;
    return factor;
  });
}

} // namespace miniopt
