// Decides how each load and store of a loop is made in vectors:
// 1. Describe the addresses. Where a stride is known only at run time, assume that it leaves no gaps, and
//    where an index of 32 bits may wrap, that it does not.
// 2. Give each access the form that its address allows.
// 3. Where some rounds skip an access, show that it is harmless in those too. Failing that, guard a store.
#include "analysis/alias_scopes.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "transforms/loop/expander.h"
#include "transforms/utils/write_only.h"
#include "transforms/vector/vector_plan.h"

#include <algorithm>

namespace miniopt {
namespace {

using Form = VectorAccess::Form;

// With fewer than 2^32 rounds, an index that moves by less than this cannot wrap in 64 bits either.
constexpr int64_t LargestAssumedStep = int64_t{1} << 30;

/// It only tells the optimizer something, so the vector loop can do without it.
bool isHint(const Instruction* instruction) {
  return builtinOf(instruction) == Builtin::Assume || declaresScope(instruction);
}

bool mentions(const Polynomial& polynomial, const Value* value) {
  return !polynomial.allFactors([&](const Factor& factor) { return factor.value != value; });
}

Form formOf(const LoopAccess& access) {
  if (!access.path) return Form::Gathered;
  if (access.stride() == 0) return Form::Uniform;
  // An `i1` takes a byte in memory, but only a bit in a vector.
  if (access.instruction->accessType()->isInteger(1)) return Form::Strided;
  if (access.stride() == access.size()) return Form::Consecutive;
  return access.stride() == -access.size() ? Form::Reversed : Form::Strided;
}

class AccessPlanner {
public:
  AccessPlanner(VectorPlan& plan, Evolution& evolution, const VectorTarget& target, FunctionContext& context)
      : plan_(plan), loop_(*plan.loop), evolution_(evolution), target_(target), context_(context) {}

  bool run() {
    if (!collect()) return false;
    for (const AssumedStride& assumed : plan_.assumedStrides) rewriteAddresses(assumed);
    for (const VectorAccess& access : plan_.accesses) assumeNoWrap(access);
    for (const VectorAccess& access : plan_.accesses)
      if (const std::optional<AssumedStride> assumed = likelyStrideOf(access)) assume(*assumed);
    return std::ranges::all_of(plan_.accesses, [&](VectorAccess& access) { return settle(access); });
  }

private:
  bool refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    return refuseVectors(loop_, context_, reason, culprit);
  }

  bool runsEveryRound(const LoopAccess& access) const {
    return context_.dominators().dominates(access.instruction->block(), loop_.latch());
  }

  bool collect() {
    for (const Block* block : loop_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        if (isPhi(instruction) || instruction->isTerminator()) continue;
        if (instruction->isPlainAccess())
          plan_.accesses.push_back({LoopAccess::of(instruction, loop_, evolution_)});
        else if (!isPureButMayTrap(instruction) && !isHint(instruction))
          return refuse("it has a call, or another effect", instruction);
      }
    }
    return plan_.accesses.size() <= MostAccesses || refuse("it has too many accesses");
  }

  /// A stride that is one unknown mostly leaves no gaps, as in a Fortran array of assumed shape, or `x[i *
  /// inc]`.
  std::optional<AssumedStride> likelyStrideOf(const LoopAccess& access) const {
    if (!access.path || !runsEveryRound(access)) return std::nullopt;
    const Polynomial& step = access.path.value().step;
    if (step.constantPart() != 0 || step.terms().size() != 1) return std::nullopt;
    const Polynomial::Term& term = step.terms()[0];
    Value* value = term.factors()[0].value;
    if (term.degree != 1 || !target_.holdsInMemory(value->type())) return std::nullopt;
    if (!target_.holdsInMemory(access.instruction->accessType())) return std::nullopt;
    const bool isInElements = term.coefficient == access.size() || term.coefficient == -access.size();
    if (isInElements)
      return isRowLength(value, access) ? std::nullopt : std::optional(AssumedStride{value, 1});
    const bool isInBytes = term.coefficient == 1 || term.coefficient == -1;
    return isInBytes ? std::optional(AssumedStride{value, access.size()}) : std::nullopt;
  }

  /// The access seems to walk down a column: the loop counts up to the stride, or the loop around it moves
  /// the access on by one element.
  bool isRowLength(const Value* stride, const LoopAccess& access) const {
    if (mentions(plan_.trips.distance(), stride)) return true;
    return loop_.parent() && std::ranges::any_of(access.address.terms(), [&](const Polynomial::Term& term) {
             const Factor& factor = term.factors()[0];
             return term.degree == 1 && term.coefficient == access.size() && factor.value != stride &&
                    factor.kind != Factor::Kind::Pointer && !loop_.parent()->isInvariant(factor.value);
           });
  }

  void rewriteAddresses(const Value* changed, FunctionRef<Polynomial(const Factor&)> replacementOf) {
    for (VectorAccess& access : plan_.accesses)
      if (mentions(access.address, changed))
        access = {
            LoopAccess::at(access.address.compose(replacementOf), access.instruction, loop_, evolution_)};
  }

  void assume(const AssumedStride& assumed) {
    plan_.assumedStrides.push_back(assumed);
    rewriteAddresses(assumed);
  }

  void rewriteAddresses(const AssumedStride& assumed) {
    rewriteAddresses(assumed.value, [&](const Factor& factor) {
      return factor.value == assumed.value ? Polynomial(assumed.expected) : Polynomial(factor);
    });
  }

  /// As in `a[i + offset]` with `unsigned`s. While its formula fits the index's type, the two are equal.
  void assumeNoWrap(VectorAccess access) {
    if (access.path || !runsEveryRound(access) || !findMover(access)) return;
    const Factor index = access.index;
    Type* wide = index.value->context().intType(Evolution::WidestTracked);
    if (!index.value->type()->isInteger(AssumedRange::IndexBits)) return;
    const std::optional<Recurrence> path = evolution_.recurrenceOf(index.value, loop_);
    const int64_t step = path ? path->step.constant().value_or(0) : 0;
    if (step == 0 || step <= -LargestAssumedStep || step >= LargestAssumedStep) return;

    const Polynomial round(Evolution::roundOf(loop_));
    const int64_t lowest = index.kind == Factor::Kind::Signed ? INT32_MIN : 0;
    const Recurrence aboveLowest{path.value().start - lowest, step};
    if (!Expander::canWrite(aboveLowest.at(round), wide, context_.vocabulary)) return;
    plan_.assumedRanges.push_back({aboveLowest});
    rewriteAddresses(index.value, [&](const Factor& factor) {
      return factor == index ? path.value().at(round) : Polynomial(factor);
    });
  }

  bool settle(VectorAccess& access) {
    const Instruction* instruction = access.instruction;
    const Type* type = instruction->accessType();
    if (!target_.holdsInMemory(type) && !type->isInteger(1))
      return refuse("vectors cannot hold such values", instruction);
    access.form = formOf(access);
    access.alignment = promisedAlignment(instruction);
    if (access.form == Form::Gathered && !findIndex(access))
      return refuse("an address does not move in even steps", instruction);
    if (!mayBeRerouted(instruction->address()) ||
        !Expander::canWrite(access.address, instruction->address()->type(), context_.vocabulary))
      return refuse("an address cannot be computed anew", instruction);
    if (access.writes() && !access.stride())
      return refuse("a store does not move by a constant step", instruction);
    if (runsEveryRound(access)) return true;
    if (access.writes()) {
      access.blends = canBlend(access);
      access.isGuarded = !access.blends;
      return access.blends || canGuard(access) || refuse("a store happens only in some rounds", instruction);
    }
    const bool staysInside = plan_.trips.constant && staysInItsObject(access, plan_.trips.constant.value());
    return isSafeToSpeculate(instruction) || staysInside || isCovered(access) ||
           refuse("a load that happens only in some rounds might fault in the others", instruction);
  }

  /// Sets `index` to an unknown of the address that changes in the loop.
  bool findMover(VectorAccess& access) const {
    for (const Polynomial::Term& term : access.address.terms()) {
      access.index = term.factors()[0];
      if (!access.index.countsRounds() && !loop_.isInvariant(access.index.value)) return true;
    }
    return false;
  }

  /// Finds the one integer that moves a load which every round makes.
  bool findIndex(VectorAccess& access) const {
    if (access.writes() || !runsEveryRound(access) || !findMover(access)) return false;
    return target_.holdsInMemory(access.index.value->type()) &&
           access.address.coefficientOf(access.index).constant() &&
           evolution_.isInvariant(access.address.without(access.index), loop_);
  }

  /// Storing back what was there is no new race if the round stores to those bytes anyway.
  bool canBlend(VectorAccess& store) const {
    // An `i1` would not bring back the other bits of its byte.
    if (!target_.holdsInMemory(store.instruction->accessType())) return false;
    return store.isConsecutive() && isCovered(store);
  }

  /// A test of its address has to be frozen.
  bool canGuard(const VectorAccess& store) const {
    return store.form == Form::Consecutive && context_.vocabulary.allows(Opcode::Freeze);
  }

  /// Whether every way through the loop has a witness: an access to the same bytes, which for a store must be
  /// a store. Only the alignment that they all promise holds in every round.
  bool isCovered(VectorAccess& access) const {
    const bool storesCount = mayReadBackStores(*access.instruction->function());
    HashSet<const Block*> covered;
    for (const VectorAccess& other : plan_.accesses) {
      const bool isWitness = other.writes() ? storesCount : !access.writes();
      if (!isWitness || !other.address.equals(access.address) || other.size() < access.size()) continue;
      covered.insert(other.instruction->block());
      access.alignment = std::min(access.alignment, promisedAlignment(other.instruction));
    }
    const auto isKnownCovered = [&](const Block* block) { return covered.contains(block); };
    for (const Block* block : loop_.blocks().subspan(1))
      if (std::ranges::all_of(block->predecessors(), isKnownCovered)) covered.insert(block);
    return covered.contains(loop_.latch());
  }

  VectorPlan& plan_;
  const Loop& loop_;
  Evolution& evolution_;
  const VectorTarget& target_;
  FunctionContext& context_;
};

} // namespace

bool staysInItsObject(const LoopAccess& load, uint64_t backEdges) {
  if (!load.stride()) return false;
  const Polynomial& start = load.path.value().start;
  if (start.terms().size() != 1) return false;
  Value* object = start.terms()[0].factors()[0].value;
  const std::optional<uint64_t> size = objectSize(object);
  if (!size || !isAlwaysReadable(object, load.instruction)) return false;
  const Int128 first = start.constantPart();
  const Int128 last = first + Int128{load.stride().value()} * Int128{backEdges};
  const Int128 alignment = promisedAlignment(load.instruction);
  const bool isAligned = first % alignment == 0 && load.stride().value() % alignment == 0;
  return isAligned && std::min(first, last) >= 0 &&
         std::max(first, last) + load.size() <= Int128{size.value()};
}

bool planAccesses(VectorPlan& plan, Evolution& evolution, const VectorTarget& target,
                  FunctionContext& context) {
  return AccessPlanner(plan, evolution, target, context).run();
}

} // namespace miniopt
