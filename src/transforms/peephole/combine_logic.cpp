// Makes one compare of two that test one value against constants, and settles a choice within a choice.
//
//   x != 9 && x <u 10   =>   x <u 9
//
// A compare with a constant is an interval, so `and` intersects and `or` unites. The new compare has no
// flags, and no operand that the first lacked. So it is no more poisonous than the `select` that C's `&&`
// becomes.
#include "analysis/range.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

constexpr unsigned AnyOutcome = outcome::Less | outcome::Equal | outcome::Greater | outcome::Unordered;

/// `a && b` or `a || b`, as a select or as a bit operation.
struct Logic {
  bool isAnd;
  Instruction* first;
  Instruction* second;
};

std::optional<Logic> asLogic(const Instruction* logic) {
  if (!logic->type()->isInteger(1) || !logic->isAnyOf(Opcode::And, Opcode::Or, Opcode::Select))
    return std::nullopt;
  bool isAnd = logic->is(Opcode::And);
  Value* second = logic->operand(1);
  if (logic->is(Opcode::Select)) {
    isAnd = isZero(logic->operand(2));
    if (!isAnd && second != makeBool(logic->context(), true)) return std::nullopt;
    if (!isAnd) second = logic->operand(2);
  }
  if (!logic->operand(0)->is<Instruction>() || !second->is(Opcode::ICmp)) return std::nullopt;
  return Logic{isAnd, logic->operand(0)->as<Instruction>(), second->as<Instruction>()};
}

unsigned outcomesOf(Predicate predicate) { return static_cast<unsigned>(predicate) & AnyOutcome; }

/// The second compare's predicate as one on the operands of the first, if its outcomes mean the same.
std::optional<Predicate> inTermsOf(const Instruction* first, const Instruction* second) {
  const bool isSame = second->operand(0) == first->operand(0) && second->operand(1) == first->operand(1);
  const bool isMirrored = second->operand(0) == first->operand(1) && second->operand(1) == first->operand(0);
  if (!isSame && !isMirrored) return std::nullopt;
  const bool hasSigns = isSigned(first->predicate()) || isSigned(second->predicate());
  if (hasSigns && (isUnsignedOrder(first->predicate()) || isUnsignedOrder(second->predicate())))
    return std::nullopt;
  return isSame ? second->predicate() : swapped(second->predicate());
}

/// What `other` is wherever the test has that result, if it compares the same values.
std::optional<bool> impliedBy(const Instruction* test, bool result, const Value* other) {
  if (other->opcode() != test->opcode()) return std::nullopt;
  const std::optional<Predicate> asked = inTermsOf(test, other->as<Instruction>());
  if (!asked) return std::nullopt;
  const unsigned possible = outcomesOf(result ? test->predicate() : inverse(test->predicate()));
  if ((possible & outcomesOf(*asked)) == 0) return false;
  return (possible & ~outcomesOf(*asked)) == 0 ? std::optional(true) : std::nullopt;
}

/// From `low` up to just before `end`, going round if need be. It is neither empty nor everything.
struct Interval {
  Integer low;
  Integer end;

  Interval complement() const { return {end, low}; }
  Integer size() const { return end - low; }
};

struct Test {
  Value* value;
  Interval interval;
};

std::optional<Test> asTest(const Instruction* compare) {
  const Integer* bound = compare->is(Opcode::ICmp) ? intValue(compare->operand(1)) : nullptr;
  if (!bound || bound->width() > Range::MaxWidth) return std::nullopt;
  const Predicate predicate = compare->predicate();
  const Integer least = isSigned(predicate) ? Integer::signedMin(bound->width()) : Integer(bound->width(), 0);
  const Integer next = *bound + Integer(bound->width(), 1);
  Interval interval;
  switch (outcomesOf(predicate)) {
  case outcome::Equal: interval = {*bound, next}; break;
  case outcome::Less | outcome::Greater: interval = {next, *bound}; break;
  case outcome::Less: interval = {least, *bound}; break;
  case outcome::Greater: interval = {next, least}; break;
  default: return std::nullopt; // The rules make these strict.
  }
  if (interval.low == interval.end) return std::nullopt;
  const Instruction* sum = compare->operand(0)->as(Opcode::Add);
  const Integer* added = sum ? intValue(sum->operand(1)) : nullptr;
  if (!added) return Test{compare->operand(0), interval};
  return Test{sum->operand(0), {interval.low - *added, interval.end - *added}};
}

/// One test of whether the value is in the interval; null if that takes an `add` that may not be made.
Value* testInterval(Instruction* position, Value* value, const Interval& interval, bool mayAdd) {
  IRBuilder builder(position);
  const auto compare = [&](Predicate predicate, Value* left, const Integer& right) {
    return builder.createCompare(predicate, left, makeInt(position->context(), right));
  };
  const auto& [low, end] = interval;
  if (interval.size().isOne()) return compare(Predicate::Eq, value, low);
  if (interval.size().isAllOnes()) return compare(Predicate::Ne, value, end);
  if (low.isZero()) return compare(Predicate::Ult, value, end);
  if (end.isZero()) return compare(Predicate::Uge, value, low);
  if (low.isSignedMin()) return compare(Predicate::Slt, value, end);
  if (end.isSignedMin()) return compare(Predicate::Sge, value, low);
  if (!mayAdd) return nullptr;
  Value* shifted = builder.createBinary(Opcode::Add, value, makeInt(position->context(), -low));
  return compare(Predicate::Ult, shifted, interval.size());
}

Value* mergeIntervals(Instruction* position, const Logic& logic) {
  const std::optional<Test> first = asTest(logic.first);
  const std::optional<Test> second = first ? asTest(logic.second) : std::nullopt;
  if (!second || first->value != second->value) return nullptr;
  // A union is the complement of the intersection of the complements.
  const Interval a = logic.isAnd ? first->interval : first->interval.complement();
  const Interval b = logic.isAnd ? second->interval : second->interval.complement();
  const auto holds = [](const Interval& interval, const Integer& number) {
    return (number - interval.low).ult(interval.size());
  };
  const bool bStartsInside = holds(a, b.low);
  const bool aStartsInside = holds(b, a.low);
  if (!bStartsInside && !aStartsInside) return makeBool(position->context(), !logic.isAnd);
  const bool meetTwice = bStartsInside && aStartsInside && a.low != b.low;
  if (meetTwice) return nullptr;
  const Integer low = bStartsInside ? b.low : a.low;
  const Interval shared{low, (a.end - low).ult(b.end - low) ? a.end : b.end};
  const bool freesBoth = logic.first->hasOneUse() && logic.second->hasOneUse();
  return testInterval(position, first->value, logic.isAnd ? shared : shared.complement(), freesBoth);
}

/// In `(c && x > 0) && x < 9`, the two compares are neighbours too.
Value* mergeWithInner(Instruction* position, const Logic& outer) {
  const std::optional<Logic> inner = outer.first->hasOneUse() ? asLogic(outer.first) : std::nullopt;
  if (!inner || inner->isAnd != outer.isAnd) return nullptr;
  Value* merged = mergeIntervals(position, {outer.isAnd, inner->second, outer.second});
  if (!merged) return nullptr;
  Value* shortCut = makeBool(position->context(), !outer.isAnd);
  IRBuilder builder(position);
  if (outer.isAnd) return builder.createSelect(inner->first, merged, shortCut);
  return builder.createSelect(inner->first, shortCut, merged);
}

} // namespace

Value* mergeCompares(Instruction* logic, FunctionContext& context) {
  const std::optional<Logic> parts = asLogic(logic);
  if (!parts) return nullptr;
  Value* merged = mergeIntervals(logic, *parts);
  if (!merged) merged = mergeWithInner(logic, *parts);
  if (merged) context.done(logic, "the two compares of {} become one", logic);
  return merged;
}

/// In `a != b ? (a == b ? x : y) : z` the inner choice is made already. So tuples are compared.
Value* settleInnerChoice(Instruction* select, FunctionContext&) {
  const auto* test = select->condition()->as<Instruction>();
  if (!test || !isCompare(test->opcode())) return nullptr;
  for (const unsigned arm : {1U, 2U}) {
    const Instruction* inner = select->operand(arm)->as(Opcode::Select);
    const std::optional<bool> holds = inner ? impliedBy(test, arm == 1, inner->condition()) : std::nullopt;
    if (!holds) continue;
    select->setOperand(arm, inner->operand(*holds ? 1 : 2));
    return select;
  }
  return nullptr;
}

} // namespace miniopt
