// Decides whether a loop can be vectorized. Each step may refuse, with a remark:
// 1. Check the loop's shape, and count its rounds.
// 2. Classify the header's phis as inductions and reductions.
// 3. Collect the accesses, whose addresses must move in even steps.
// 4. Find the values that are needed in every lane.
// 5. Check the dependences, which limit the lanes or ask for a test before the loop.
// 6. Choose the width.
#include "transforms/vector/vector_plan.h"

#include "analysis/pragmas.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/utils/write_only.h"
#include "transforms/vector/lanes.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace miniopt {
namespace {

// Every pair of accesses is compared.
constexpr size_t MostAccesses = 48;
// A larger body gains little, and is there twice afterwards.
constexpr size_t LargestLoop = 400;
// The overlap checks run each time that the loop is entered.
constexpr size_t MostChecks = 12;
// Any more rounds are as good as endless, and this many fit a signed number with room to spare.
constexpr uint64_t ManyRounds = UINT32_MAX;

/// If every round skips its operation, the start comes out bit for bit. Combining the lanes would still
/// compute with it, which may change a NaN or flush a subnormal.
bool mayChangeUntouchedStart(const Reduction& reduction, const Loop& loop) {
  const bool maySkip = isPhi(reduction.result) || reduction.result->is(Opcode::Select);
  if (!maySkip || !reduction.phi->type()->isFloat()) return false;
  const std::optional<double> start = floatValue(reduction.phi->incomingValue(loop.preheader()));
  const bool isOrdinary =
      start && (start.value() == 0 || std::abs(*start) >= std::numeric_limits<float>::min());
  return !isOrdinary;
}

/// Whether `createOverlapCheck` can write a test for the two.
bool canCompareRanges(const LoopAccess& first, const LoopAccess& second) {
  if (!first.stride() || !second.stride()) return false;
  const Type* pointer = first.instruction->address()->type();
  if (pointer != second.instruction->address()->type() || !Evolution::isPlainAddress(pointer)) return false;
  return leadLessOne(first, second).isValid() && endOf(first).isValid() && endOf(second).isValid();
}

bool touchSameBytes(const LoopAccess& first, const LoopAccess& second) {
  return first.address.equals(second.address) && first.size() == second.size();
}

class Planner {
public:
  Planner(const Loop& loop, const VectorTarget& target, FunctionContext& context)
      : loop_(loop), target_(target), context_(context), pragmas_(loop),
        evolution_(loop, context.loops(), context.dominators()), aliases_(&loop) {}

  std::optional<VectorPlan> run() {
    if (pragmas_.has("isvectorized") || !isAllowed()) return std::nullopt;
    const std::optional<TripCount> trips = tripCountOf(loop_, evolution_);
    if (!trips) {
      refuse(loop_.exitingBlocks().size() > 1 ? "it has more than one exit"
                                              : "its number of rounds is not known when it starts");
      return std::nullopt;
    }
    plan_.emplace(VectorPlan{&loop_, *trips});
    if (trips->constant) rounds_ = std::min(*trips->constant, ManyRounds) + 1;
    if (!canCount()) return std::nullopt;
    if (!classifyPhis()) return std::nullopt;
    if (!collectAccesses()) return std::nullopt;
    if (!findNeeded()) return std::nullopt;
    if (!checkDependences()) return std::nullopt;
    const uint64_t atOnce = std::min(mostAtOnce_, rounds_.value_or(UINT64_MAX));
    if (!chooseWidth(*plan_, atOnce, pragmas_, target_, context_)) {
      refuse("vectors would be no faster");
      return std::nullopt;
    }
    return std::move(plan_);
  }

private:
  bool refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    context_.missed(loop_.header(), "this loop is not vectorized: {}", reason).because(culprit, "here");
    return false;
  }

  bool isForbidden() const {
    if (pragmas_.number("vectorize.enable") == 0 || pragmas_.number("vectorize.width") == 1) return true;
    return pragmas_.onlyWhatIsAsked() && !forcesVectors(pragmas_);
  }

  bool runsEveryRound(const Instruction* instruction) const {
    return context_.dominators().dominates(instruction->block(), loop_.latch());
  }

  bool isAllowed() const {
    if (isForbidden()) return refuse("a pragma forbids it");
    if (target_.registerBits() == 0)
      return refuse("the target has no vectors, or is not known; see --vector-bits");
    if (sizeOf(loop_) > LargestLoop || loop_.blocks().size() > LargestLoop) return refuse("it is too large");
    for (const Block* block : loop_.blocks()) {
      if (!block->terminator()->isAnyOf(Opcode::Br, Opcode::CondBr))
        return refuse("it has a branch of many ways", block->terminator());
      if (block != loop_.header() && isReachedFromBelow(block)) return refuse("it holds a cycle");
    }
    return true;
  }

  bool isReachedFromBelow(const Block* block) const {
    const DominatorTree& tree = context_.dominators();
    for (const Block* source : block->predecessors())
      if (tree.position(source) >= tree.position(block)) return true;
    return false;
  }

  bool canCount() const {
    if (!Expander::canWrite(plan_->trips, context_.vocabulary))
      return refuse("its number of rounds cannot be computed in advance");
    return true;
  }

  bool isInReduction(const Instruction* value) const {
    return std::ranges::any_of(plan_->reductions, [&](const Reduction& reduction) {
      return std::ranges::count(reduction.chain, value) != 0;
    });
  }

  /// Makes the value an induction, if it moves in even steps.
  bool tryAsInduction(Instruction* value) {
    // The lanes of a reduction hold partial results, even where the scalar value is affine.
    if (isInReduction(value)) return false;
    const std::optional<Recurrence> path = evolution_.recurrenceOf(value, loop_);
    if (!path || !(path->step * MostLanes).isValid()) return false;
    // Its first and last values are written out, and these can outgrow a polynomial where the path did not.
    const Polynomial round(Evolution::roundOf(loop_));
    for (const Polynomial& written : {path->start, path->at(round - 1), path->at(round)})
      if (!Expander::canWrite(written, value->type(), context_.vocabulary)) return false;
    plan_->inductions.emplace(value, *path);
    return true;
  }

  bool classifyPhis() {
    for (Instruction* phi : loop_.header()->phis()) {
      if (tryAsInduction(phi)) continue;
      const std::optional<Reduction> reduction =
          target_.holds(phi->type()) ? Reduction::of(phi, loop_) : std::nullopt;
      if (!reduction && phi->type()->isFloat())
        return refuse("a float depends on the round before, and no fast-math flag allows another order", phi);
      if (!reduction) return refuse("a value depends on the round before", phi);
      if (mayChangeUntouchedStart(*reduction, loop_))
        return refuse("a float might change even where every round leaves it alone", phi);
      plan_->reductions.push_back(*reduction);
    }
    return true;
  }

  bool collectAccesses() {
    std::vector<LoopAccess>& accesses = plan_->accesses;
    for (const Block* block : loop_.blocks()) {
      for (Instruction* instruction : block->instructions()) {
        if (instruction->isPlainAccess())
          accesses.push_back(LoopAccess::of(instruction, loop_, evolution_));
        else if (!isPhi(instruction) && !instruction->isTerminator() && !isPureButMayTrap(instruction))
          return refuse("it has a call, or another effect", instruction);
      }
    }
    if (accesses.size() > MostAccesses) return refuse("it has too many accesses");
    return std::ranges::all_of(accesses, [&](const LoopAccess& access) { return checkAccess(access); });
  }

  bool checkAccess(const LoopAccess& access) {
    const Instruction* instruction = access.instruction;
    if (!target_.holdsInMemory(instruction->accessType()))
      return refuse("vectors cannot hold such values", instruction);
    if (!access.path) return refuse("an address does not move in even steps", instruction);
    if (!mayBeRerouted(instruction->address()) ||
        !Expander::canWrite(access.address, instruction->address()->type(), context_.vocabulary))
      return refuse("an address cannot be computed anew", instruction);
    if (access.writes() && access.stride().value_or(0) == 0)
      return refuse("a store does not move by a constant step", instruction);
    if (runsEveryRound(instruction)) return true;
    if (access.writes()) return refuse("a store happens only in some rounds", instruction);
    if (!speculate(access))
      return refuse("a load that happens only in some rounds might fault in the others", instruction);
    return true;
  }

  /// The load will be made in every round, where its own alignment is not promised. That is safe if every
  /// round has another access to those bytes, the witness.
  bool speculate(const LoopAccess& load) {
    if (isSafeToSpeculate(load.instruction)) return true;
    const bool storesCount = mayReadBackStores(*load.instruction->function());
    const auto witness = std::ranges::find_if(plan_->accesses, [&](const LoopAccess& other) {
      if (other.writes() && !storesCount) return false;
      return runsEveryRound(other.instruction) && other.address.equals(load.address) &&
             other.size() >= load.size();
    });
    if (witness == plan_->accesses.end()) return false;
    plan_->speculatedAlignments[load.instruction] = promisedAlignment(witness->instruction);
    return true;
  }

  /// What the loop stores, gathers, branches on, or leaves for later. The loop is closed only just before it
  /// is changed, so a use outside may be of any kind.
  std::vector<Value*> findResults() {
    std::vector<Value*> pending;
    for (const LoopAccess& access : plan_->accesses)
      if (access.writes()) pending.push_back(access.instruction->storedValue());
    for (const Reduction& reduction : plan_->reductions) pending.push_back(reduction.result);
    for (const Block* block : loop_.blocks()) {
      if (block != loop_.latch() && block->terminator()->is(Opcode::CondBr))
        pending.push_back(block->terminator()->condition());
      for (Instruction* instruction : block->instructions())
        if (isUsedOutside(instruction, loop_) && !tryAsInduction(instruction)) pending.push_back(instruction);
    }
    return pending;
  }

  bool findNeeded() {
    if (!canCopy(loop_)) return refuse("it cannot be copied");
    std::vector<Value*> pending = findResults();
    while (!pending.empty()) {
      Value* value = pending.back();
      pending.pop_back();
      if (!target_.holds(value->type()))
        return refuse("vectors cannot hold such values", value->as<Instruction>());
      if (loop_.isInvariant(value)) continue;
      const bool isNew = plan_->needed.insert(value).second;
      if (!isNew) continue;
      auto* instruction = value->as<Instruction>();
      // A counter that is cut down, or scaled, is cheaper as a counter of its own.
      const bool mayBeCounter =
          instruction->isAnyOf(Opcode::Trunc, Opcode::Mul) && runsEveryRound(instruction);
      if (mayBeCounter && tryAsInduction(instruction)) continue;
      if (plan_->inductions.contains(value) || instruction->is(Opcode::Load)) continue;
      if (!isPhi(instruction) && !target_.isLaneWise(instruction))
        return refuse("an operation has no vector form, or may trap", instruction);
      std::ranges::copy(laneOperandsOf(instruction), std::back_inserter(pending));
    }
    return true;
  }

  bool addCheck(size_t firstIndex, size_t secondIndex) {
    const LoopAccess& first = plan_->accesses[firstIndex];
    const LoopAccess& second = plan_->accesses[secondIndex];
    if (!canCompareRanges(first, second))
      return refuse("two accesses may overlap, and their ranges cannot be compared", second.instruction);
    const auto isSame = [&](const std::pair<size_t, size_t>& check) {
      return touchSameBytes(plan_->accesses[check.first], first) &&
             touchSameBytes(plan_->accesses[check.second], second);
    };
    if (std::ranges::none_of(plan_->checks, isSame)) plan_->checks.emplace_back(firstIndex, secondIndex);
    if (plan_->checks.size() > MostChecks) return refuse("too many of its accesses may overlap");
    return true;
  }

  /// Rounds in which a later access comes first, which are the negative ones, must not share a vector.
  void limitLanes(Interval overlapping) {
    const auto farthest = static_cast<int64_t>(std::min(rounds_.value_or(ManyRounds), ManyRounds)) - 1;
    const Interval reversed{std::max(overlapping.least, -farthest), std::min<int64_t>(overlapping.most, -1)};
    if (!reversed.isEmpty()) mostAtOnce_ = std::min<uint64_t>(mostAtOnce_, -reversed.most);
  }

  /// All lanes of one access run before any of the next, which is wrong if a later access should have come
  /// first, from an earlier round.
  bool checkDependences() {
    const std::vector<LoopAccess>& accesses = plan_->accesses;
    for (size_t second = 0; second < accesses.size(); ++second) {
      for (size_t first = 0; first < second; ++first) {
        const Dependence dependence(accesses[first], accesses[second], aliases_);
        if (dependence.kind() == Dependence::Kind::Unknown && !addCheck(first, second)) return false;
        // With a constant gap, both move as the store among them does: by a constant other than 0.
        if (dependence.kind() == Dependence::Kind::ConstantGap)
          limitLanes(dependence.roundsApart(accesses[first].stride().value()));
        if (mostAtOnce_ < 2)
          return refuse("a round uses memory that the round before has touched",
                        accesses[second].instruction);
      }
    }
    return true;
  }

  const Loop& loop_;
  const VectorTarget& target_;
  FunctionContext& context_;
  Pragmas pragmas_;
  Evolution evolution_;
  AliasAnalysis aliases_;
  std::optional<VectorPlan> plan_;
  std::optional<uint64_t> rounds_;
  uint64_t mostAtOnce_ = UINT64_MAX; ///< The rounds that the dependences allow in one vector.
};

} // namespace

std::optional<VectorPlan> planVectorLoop(const Loop& loop, const VectorTarget& target,
                                         FunctionContext& context) {
  return Planner(loop, target, context).run();
}

} // namespace miniopt
