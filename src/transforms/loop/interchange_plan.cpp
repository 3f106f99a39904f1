// Decides whether two nested loops can be interchanged. Each step may refuse, with a remark:
// 1. Find the two counters.
// 2. Sort out what stands between the loops: arithmetic, and the store of one gathered value.
// 3. Collect the accesses, with their strides in both loops.
// 4. See whether the inner loop would touch fewer cache lines.
// 5. Check the dependences, which may limit the outer loop's rounds.
#include "transforms/loop/interchange_plan.h"

#include "analysis/costs.h"
#include "analysis/dependence.h"
#include "analysis/pragmas.h"
#include "ir/effects.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_form.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/write_only.h"

namespace miniopt::interchange {
namespace {

// Every pair of accesses is compared.
constexpr size_t MostAccesses = 48;
// The nest is there twice afterwards.
constexpr size_t LargestNest = 300;
// A shorter loop is no good as the inner one.
constexpr uint64_t FewestRounds = 8;
constexpr int64_t CacheLine = 64;
// The traffic must shrink by more than this factor, to pay for a value that is gathered in memory.
constexpr int64_t LeastGain = 2;

/// The bytes of new cache lines that an access touches in each round.
int64_t trafficOf(std::optional<int64_t> stride) {
  return stride ? std::abs(std::clamp(*stride, -CacheLine, CacheLine)) : CacheLine;
}

/// Nothing but phis, the test and its branch stands in the header.
bool holdsOnlyTest(const Block* header, const Instruction* test) {
  return header->firstNonPhi() == test && test->next() == header->terminator() && test->hasOneUse();
}

std::optional<Counter> counterOf(const Loop& loop, const Loop& outer, Evolution& evolution) {
  Instruction* branch = loop.header()->terminator();
  if (loop.exitingBlocks() != SmallVector<Block*, 4>{loop.header()}) return std::nullopt;
  const std::optional<TripCount> trips = tripCountAt(loop, loop.header(), evolution);
  if (!trips || !loop.contains(branch->successor(0))) return std::nullopt;
  auto* test = branch->condition()->as<Instruction>();
  Instruction* phi = test->operand(0)->as(Opcode::Phi);
  if (!phi || phi->block() != loop.header() || !holdsOnlyTest(loop.header(), test)) return std::nullopt;
  Instruction* step = phi->incomingValue(loop.latch())->as(Opcode::Add);
  Value* start = phi->incomingValue(loop.preheader());
  if (!step || step->operand(0) != phi || !intValue(step->operand(1))) return std::nullopt;
  if (!outer.isInvariant(start) || !outer.isInvariant(test->operand(1))) return std::nullopt;
  return Counter{phi, step, test, start, *trips};
}

class Planner {
public:
  Planner(const Loop& outer, const Loop& inner, FunctionContext& context)
      : outer_(outer), inner_(inner), context_(context),
        evolution_(outer, context.loops(), context.dominators()), aliases_(&outer) {}

  std::optional<Nest> run() {
    const std::optional<Counter> outerCounter = counterOf(outer_, outer_, evolution_);
    const std::optional<Counter> innerCounter = counterOf(inner_, outer_, evolution_);
    if (!outerCounter || !innerCounter) {
      refuse("they do not both count between fixed bounds, with the test at the top");
      return std::nullopt;
    }
    nest_.emplace(Nest{&outer_, &inner_, *outerCounter, *innerCounter});
    if (!sortOutBetween()) return std::nullopt;
    if (!collectAccesses()) return std::nullopt;
    if (!gains()) return std::nullopt;
    if (!checkDependences()) return std::nullopt;
    if (!canCount()) return std::nullopt;
    return nest_;
  }

private:
  struct Access : LoopAccess {
    /// In bytes for each round. Nothing unless the address is affine in both rounds, and this is a constant.
    std::optional<int64_t> outerStride = std::nullopt;
    std::optional<int64_t> innerStride = std::nullopt;
  };

  bool refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    context_.missed(outer_.header(), "this loop and the one inside are not interchanged: {}", reason)
        .because(culprit, "here");
    return false;
  }

  /// Takes the phi for the gathered value, if it starts alike in all outer rounds and is only stored
  /// afterwards.
  bool tryAsGathered(Instruction* phi) {
    if (nest_->gathered || !outer_.isInvariant(phi->incomingValue(inner_.preheader()))) return false;
    for (Instruction* user : phi->users()) {
      if (inner_.contains(user->block())) continue;
      const bool storesIt = user->isPlainAccess() && user->address() != phi;
      if (nest_->store || !storesIt) return false;
      nest_->store = user;
    }
    nest_->gathered = phi;
    return nest_->store != nullptr;
  }

  /// It is outside the inner loop, and is neither the outer one's control nor the gathered value's store.
  bool standsBetween(const Instruction* instruction) const {
    if (inner_.contains(instruction->block())) return false;
    if (instruction->is(Opcode::Br) || instruction == nest_->store) return false;
    if (instruction->block() != outer_.header()) return true;
    return isPhi(instruction) && instruction != nest_->outerCounter.phi;
  }

  /// It will be computed anew in every inner round, and must come out the same each time.
  bool canRecompute(const Instruction* instruction) const {
    if (!isPure(instruction) || choosesItsResult(instruction)) return false;
    return std::ranges::all_of(instruction->operands(),
                               [&](const Value* operand) { return inner_.isInvariant(operand); });
  }

  bool sortOutBetween() {
    for (Instruction* phi : inner_.header()->phis())
      if (phi != nest_->innerCounter.phi && !tryAsGathered(phi))
        return refuse("a value is carried from round to round", phi);
    if (nest_->store && !mayReadBackStores(*outer_.header()->function()))
      return refuse("a value would be gathered in memory that the function may only write", nest_->store);
    for (const Block* block : blocksInOrder(outer_, context_.dominators())) {
      for (Instruction* instruction : block->instructions()) {
        if (isUsedOutside(instruction, outer_)) return refuse("a value is used after them", instruction);
        if (!standsBetween(instruction)) continue;
        if (!canRecompute(instruction))
          return refuse("more than arithmetic stands between them", instruction);
        nest_->arithmetic.push_back(instruction);
      }
    }
    return true;
  }

  void addAccess(Instruction* instruction) {
    // An address that is used in every round stays in its object. In rounds that skip the access it could
    // wrap round the address space and come back, unless its arithmetic promises not to.
    const bool mayBeSkipped =
        instruction != nest_->store && !context_.dominators().dominates(instruction->block(), inner_.latch());
    const Polynomial address = evolution_.of(
        instruction->address(), mayBeSkipped ? Evolution::Reading::Signed : Evolution::Reading::Wrapping);
    const Factor outerRound = Evolution::roundOf(outer_);
    const Factor innerRound = Evolution::roundOf(inner_);
    Access& access = accesses_.emplace_back(Access{{instruction, address}});
    const bool isAffine = evolution_.isInvariant(address.without(outerRound).without(innerRound), outer_);
    if (!isAffine) return;
    access.outerStride = address.coefficientOf(outerRound).constant();
    access.innerStride = address.coefficientOf(innerRound).constant();
  }

  bool collectAccesses() {
    if (!allCyclesEnd(inner_.blocks(), context_.loops(), context_.dominators()))
      return refuse("the inner one may not end");
    for (const Block* block : inner_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        if (instruction->isPlainAccess())
          addAccess(instruction);
        else if (!instruction->isAnyOf(Opcode::Phi, Opcode::Br, Opcode::CondBr) &&
                 !isPureButMayTrap(instruction))
          return refuse("the inner one has a call, or another effect", instruction);
      }
    }
    if (nest_->store) addAccess(nest_->store);
    if (accesses_.size() > MostAccesses) return refuse("they have too many accesses");
    return true;
  }

  bool gains() const {
    int64_t before = 0;
    int64_t after = 0;
    for (const Access& access : accesses_) {
      before += trafficOf(access.innerStride);
      after += trafficOf(access.outerStride);
    }
    const bool isOuterShort = nest_->outerCounter.trips.constant.value_or(UINT64_MAX) < FewestRounds;
    if (isOuterShort || LeastGain * after >= before) return refuse("that would be no faster");
    return true;
  }

  /// How many outer rounds may run without the interchange reversing the two; nothing if that is not known.
  std::optional<uint64_t> safeOuterRounds(const Access& writer, const Access& other) {
    const Dependence dependence(writer, other, aliases_);
    if (dependence.kind() == Dependence::Kind::None) return Dependence::Never;
    if (dependence.kind() == Dependence::Kind::Unknown) return std::nullopt;
    // The gathered value will be stored in every round, where nothing else may see it.
    const bool seesPartialResult =
        (writer.instruction == nest_->store) != (other.instruction == nest_->store);
    if (seesPartialResult || !writer.outerStride || !writer.innerStride) return std::nullopt;
    return dependence.nearestReversal(writer.outerStride.value(), writer.innerStride.value());
  }

  bool checkDependences() {
    const uint64_t neededRounds = nest_->outerCounter.trips.constant.value_or(FewestRounds);
    for (const Access& writer : accesses_) {
      if (!writer.writes()) continue;
      for (const Access& other : accesses_) {
        const std::optional<uint64_t> safeRounds = safeOuterRounds(writer, other);
        if (!safeRounds || *safeRounds < neededRounds)
          return refuse("that may change the order of two accesses to one place", other.instruction);
        nest_->mostOuterRounds = std::min(nest_->mostOuterRounds, safeRounds.value());
      }
    }
    return true;
  }

  /// The test in front of the nest may need the outer loop's number of rounds.
  bool canCount() const {
    if (!Expander::canWrite(nest_->outerCounter.trips, context_.vocabulary))
      return refuse("the outer one's number of rounds cannot be computed in advance");
    return true;
  }

  const Loop& outer_;
  const Loop& inner_;
  FunctionContext& context_;
  Evolution evolution_;
  AliasAnalysis aliases_;
  std::optional<Nest> nest_;
  std::vector<Access> accesses_;
};

} // namespace

std::optional<Nest> planNest(const Loop& outer, FunctionContext& context) {
  if (sizeOf(outer) > LargestNest) {
    context.missed(outer.header(), "this loop and the one inside are not interchanged: they are too large");
    return std::nullopt;
  }
  if (Pragmas(outer).onlyWhatIsAsked() || !canCopy(outer)) return std::nullopt;
  // The blocks of inner loops come last.
  const Loop& inner = *context.loops().loopOf(outer.blocks().back());
  if (!isSimple(inner)) return std::nullopt;
  return Planner(outer, inner, context).run();
}

} // namespace miniopt::interchange
