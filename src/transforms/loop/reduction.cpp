#include "transforms/loop/reduction.h"

#include <algorithm>
#include <cmath>

namespace miniopt {
namespace {

// Each link is looked up among all others.
constexpr size_t LongestChain = 32;

/// The sign of a zero that it gives does not matter.
bool ignoresSignOfZero(const Instruction* instruction) {
  const Attribute* promise = instruction->function()->attributes().find("no-signed-zeros-fp-math");
  return instruction->hasFlag(flag::NoSignedZeros) || (promise && promise->text == "true");
}

/// `MaxNum` for `a > b ? a : b` and `MinNum` for `a < b ? a : b`, if neither NaNs nor zeros tell the orders
/// apart.
Builtin extremeOf(const Instruction* select) {
  const Instruction* compare = select->condition()->as(Opcode::FCmp);
  if (!compare || !compare->hasFlag(flag::NoNaNs) || !ignoresSignOfZero(select)) return Builtin::None;
  const unsigned ifTrue = compare->operand(0) == select->operand(1) ? 0 : 1;
  if (compare->operand(ifTrue) != select->operand(1) || compare->operand(1 - ifTrue) != select->operand(2))
    return Builtin::None;
  const Predicate predicate = ifTrue == 0 ? compare->predicate() : swapped(compare->predicate());
  const bool takesGreater = holdsFor(predicate, outcome::Greater);
  if (takesGreater == holdsFor(predicate, outcome::Less)) return Builtin::None;
  return takesGreater ? Builtin::MaxNum : Builtin::MinNum;
}

bool isMerge(const Instruction* instruction) {
  return isPhi(instruction) || (instruction->is(Opcode::Select) && extremeOf(instruction) == Builtin::None);
}

/// The compare of a minimum or maximum. The select has the same operands, and speaks for both. An arm of the
/// select is compared too, so only its condition can have a single use.
bool isPartOfExtreme(const Instruction* compare) {
  if (!compare->hasOneUse()) return false;
  const Instruction* select = compare->onlyUser()->as(Opcode::Select);
  return select && extremeOf(select) != Builtin::None;
}

struct Operation {
  Opcode opcode = Opcode::None;
  Builtin builtin = Builtin::None;
};

/// The operation by which the link adds to the value, which comes in as operand `index`.
Operation operationOf(const Instruction* link, unsigned index, bool mayReorder) {
  constexpr unsigned Addend = 3; // Of `fmuladd`: after the callee and the two factors.
  const Opcode opcode = link->opcode();
  const Builtin builtin = builtinOf(link);
  if (opcode == Opcode::Select) return {opcode, extremeOf(link)};
  if (isMinOrMax(builtin) || isAnyOf(builtin, Builtin::Minimum, Builtin::Maximum)) return {opcode, builtin};
  // A signalling NaN may make these two forget all that came before.
  if (isAnyOf(builtin, Builtin::MinNum, Builtin::MaxNum) && link->hasFlag(flag::NoNaNs))
    return {opcode, builtin};
  if (link->type()->isFloat() && !link->hasFlag(flag::Reassociate) && !mayReorder) return {};
  if (builtin == Builtin::FMulAdd && index == Addend) return {Opcode::FAdd};
  // Subtracting from the value is adding something negative.
  if (opcode == Opcode::FSub && index == 0) return {Opcode::FAdd};
  if (opcode == Opcode::Sub && index == 0) return {Opcode::Add};
  if (isCommutative(opcode)) return {opcode};
  return {};
}

bool isLink(const Value* value, const Reduction& found) {
  return std::ranges::count(found.chain, value) != 0;
}

/// Adds the user of a link to the chain. Returns false if that use shows the phi to be no reduction.
bool follow(const Use& use, const Loop& loop, bool mayReorder, Reduction& found) {
  Instruction* user = use.user();
  if (!loop.contains(user->block())) return use.get() == found.result;
  if (user->is(Opcode::Store)) return use.get() == found.result && loop.isInvariant(user->address());
  if (isPartOfExtreme(user)) return true;
  if (found.chain.size() > LongestChain) return false;
  const bool isCondition = user->is(Opcode::Select) && use.operandIndex() == 0;
  if (isCondition) return false;
  if (isMerge(user)) {
    if (!isLink(user, found)) found.chain.push_back(user);
    return true;
  }
  // Meeting the value twice would count it twice.
  if (isLink(user, found)) return false;
  const auto [opcode, builtin] = operationOf(user, use.operandIndex(), mayReorder);
  if (opcode == Opcode::None) return false;
  const bool isFirst = found.opcode == Opcode::None;
  if (!isFirst && (opcode != found.opcode || builtin != found.builtin)) return false;
  found.opcode = opcode;
  found.builtin = builtin;
  found.chain.push_back(user);
  return true;
}

bool choosesAmongLinks(const Instruction* merge, const Reduction& found) {
  // The first operand of a select is its condition.
  const unsigned firstChoice = isPhi(merge) ? 0 : 1;
  return std::ranges::all_of(merge->operands(firstChoice),
                             [&](const Value* choice) { return isLink(choice, found); });
}

/// The predicate for which the select takes `other` in place of `phi`, if it compares just these two.
std::optional<Predicate> whenTaking(const Instruction* select, const Value* other, const Value* phi) {
  const Instruction* compare = select->condition()->as(Opcode::FCmp);
  if (!compare || !compare->hasOneUse()) return std::nullopt;
  const unsigned side = compare->operand(0) == other ? 0 : 1;
  if (compare->operand(side) != other || compare->operand(1 - side) != phi) return std::nullopt;
  const Predicate predicate = side == 0 ? compare->predicate() : swapped(compare->predicate());
  return select->operand(1) == other ? predicate : inverse(predicate);
}

/// Whether a search for the greatest, or the least, can end with only one of the two zeros.
bool meetsOneZero(const Value* candidate, const Value* start, bool takesGreater) {
  if (candidate->is<Instruction>() && builtinOf(candidate->as<Instruction>()) == Builtin::FAbsIntrinsic)
    return true;
  // From such a start on, no zero is taken.
  const double first = floatValue(start).value_or(NAN);
  return takesGreater ? first >= 0 : first <= 0;
}

} // namespace

std::optional<Reduction> Reduction::of(Instruction* phi, const Loop& loop, bool mayReorder) {
  Reduction found{
      phi, {phi}, phi->incomingValue(loop.latch())->as<Instruction>(), Opcode::None, Builtin::None};
  for (size_t next = 0; next < found.chain.size(); ++next)
    for (const Use& use : found.chain[next]->uses())
      if (!follow(use, loop, mayReorder, found)) return std::nullopt;
  // This also refuses another phi of the header, which has a start of its own.
  for (const Instruction* link : std::span(found.chain).subspan(1))
    if (isMerge(link) && !choosesAmongLinks(link, found)) return std::nullopt;
  if (found.opcode == Opcode::None || !isLink(found.result, found)) return std::nullopt;
  return found;
}

std::optional<Reduction> Reduction::ofStrictExtreme(Instruction* phi, const Loop& loop) {
  Instruction* select = phi->incomingValue(loop.latch())->as(Opcode::Select);
  // Where subnormals count as zeros, many more numbers compare as equal.
  if (!select || phi->function()->mayFlushSubnormals()) return std::nullopt;
  if (select->operand(1) != phi && select->operand(2) != phi) return std::nullopt;
  const Value* candidate = select->operand(select->operand(1) == phi ? 2 : 1);
  const std::optional<Predicate> takes = whenTaking(select, candidate, phi);
  const bool takesGreater = takes == Predicate::FOgt;
  if (!takesGreater && takes != Predicate::FOlt) return std::nullopt;
  for (const Instruction* user : phi->users())
    if (user != select && user != select->condition()) return std::nullopt;
  for (const Instruction* user : select->users())
    if (user != phi && loop.contains(user->block())) return std::nullopt;
  return Reduction{.phi = phi,
                   .chain = {phi, select},
                   .result = select,
                   .opcode = Opcode::Select,
                   .builtin = takesGreater ? Builtin::MaxNum : Builtin::MinNum,
                   .mayChangeSignOfZero =
                       !meetsOneZero(candidate, phi->incomingValue(loop.preheader()), takesGreater)};
}

bool Reduction::maySkip() const { return isMerge(result); }

Value* Reduction::neutral(Value* start) const {
  switch (opcode) {
  case Opcode::Add:
  case Opcode::Or:
  case Opcode::Xor: return makeZero(phi->type());
  case Opcode::And: return makeInt(phi->type(), -1);
  case Opcode::Mul: return makeInt(phi->type(), 1);
  case Opcode::FAdd: return makeFloat(phi->type(), -0.0);
  case Opcode::FMul: return makeFloat(phi->type(), 1.0);
  default: return start;
  }
}

Value* Reduction::combine(IRBuilder& builder, Value* first, Value* second,
                          const Vocabulary& vocabulary) const {
  if (opcode == Opcode::Select) {
    const Predicate takesFirst = builtin == Builtin::MaxNum ? Predicate::FOgt : Predicate::FOlt;
    return builder.createSelect(builder.createCompare(takesFirst, first, second), first, second);
  }
  if (opcode != Opcode::Call) return builder.createBinary(opcode, first, second);
  Instruction* extreme = vocabulary.createIntrinsic(builder, builtin, first->type(), {first, second});
  if (isAnyOf(builtin, Builtin::MinNum, Builtin::MaxNum)) extreme->addFlags(flag::NoNaNs);
  return extreme;
}

std::optional<LastChoice> LastChoice::of(Instruction* phi, const Loop& loop) {
  Instruction* select = phi->incomingValue(loop.latch())->as(Opcode::Select);
  if (!select || !phi->hasOneUse() || (select->operand(1) != phi && select->operand(2) != phi))
    return std::nullopt;
  for (const Instruction* user : select->users())
    if (user != phi && loop.contains(user->block())) return std::nullopt;
  return LastChoice{phi, select, select->operand(select->operand(1) == phi ? 2 : 1)};
}

} // namespace miniopt
