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
#include <bit>
#include <cmath>
#include <limits>

namespace miniopt {
namespace {

// Every pair of accesses is compared.
constexpr size_t MostAccesses = 48;
constexpr size_t LargestLoop = 400;
constexpr size_t MostChecks = 12;
constexpr uint64_t MostLanes = 64;
constexpr uint64_t MostParts = 8;
// A body that costs more than this keeps the processor busy by itself.
constexpr unsigned SmallBody = 24;

/// If every round skips its operation, the start comes out bit for bit. Combining the lanes would still
/// compute with it, which may change a NaN or flush a subnormal.
bool mayChangeUntouchedStart(const Reduction& reduction, const Loop& loop) {
  const bool maySkip = isPhi(reduction.result) || reduction.result->is(Opcode::Select);
  if (!maySkip || !reduction.phi->type()->isFloat()) return false;
  const std::optional<double> start = floatValue(reduction.phi->incomingValue(loop.preheader()));
  const bool isOrdinary = start && (*start == 0 || std::abs(*start) >= std::numeric_limits<float>::min());
  return !isOrdinary;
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
    if (trips->constant) rounds_ = std::min<uint64_t>(*trips->constant, UINT32_MAX) + 1;
    const bool isPlanned = canCount() && classifyPhis() && collectAccesses() && findNeeded() &&
                           checkDependences() && chooseWidth();
    return isPlanned ? std::move(plan_) : std::nullopt;
  }

private:
  bool refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    context_.missed(loop_.header(), "this loop is not vectorized: {}", reason).because(culprit, "here");
    return false;
  }

  bool isForced() const {
    return pragmas_.number("vectorize.enable") == 1 || pragmas_.number("vectorize.width") > 1;
  }
  bool runsEveryRound(const Instruction* instruction) const {
    return context_.dominators().dominates(instruction->block(), loop_.latch());
  }

  bool isAllowed() const {
    if (pragmas_.number("vectorize.enable") == 0 || pragmas_.number("vectorize.width") == 1 ||
        (pragmas_.onlyWhatIsAsked() && !isForced()))
      return refuse("a pragma forbids it");
    if (target_.registerBits() == 0)
      return refuse("the target has no vectors, or is not known; see --vector-bits");
    if (sizeOf(loop_) > LargestLoop || loop_.blocks().size() > LargestLoop) return refuse("it is too large");
    for (const Block* block : loop_.blocks()) {
      if (!block->terminator()->is(Opcode::Br) && !block->terminator()->is(Opcode::CondBr))
        return refuse("it has a branch of many ways", block->terminator());
      for (const Block* source : block->predecessors())
        if (block != loop_.header() &&
            context_.dominators().position(source) >= context_.dominators().position(block))
          return refuse("it holds a cycle");
    }
    return true;
  }

  bool canCount() const {
    return Expander::canWrite(plan_->trips, context_.vocabulary) ||
           refuse("its number of rounds cannot be computed in advance");
  }

  bool isInReduction(const Instruction* value) const {
    return std::ranges::any_of(plan_->reductions, [&](const Reduction& reduction) {
      return std::ranges::count(reduction.chain, value) != 0;
    });
  }

  bool noteInduction(Instruction* value) {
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
      if (noteInduction(phi)) continue;
      const std::optional<Reduction> reduction =
          target_.holds(phi->type()) ? Reduction::of(phi, loop_) : std::nullopt;
      if (!reduction)
        return refuse(phi->type()->isFloat()
                          ? "a float depends on the round before, and no fast-math flag allows another order"
                          : "a value depends on the round before",
                      phi);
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
        else if (!isPhi(instruction) && !instruction->isTerminator() &&
                 (effectsOf(instruction) & ~effect::MayTrap) != 0)
          return refuse("it has a call, or another effect", instruction);
      }
    }
    if (accesses.size() > MostAccesses) return refuse("it has too many accesses");
    for (const LoopAccess& access : accesses) {
      const Instruction* instruction = access.instruction;
      if (!target_.holds(instruction->accessType()) || instruction->accessType()->isInteger(1))
        return refuse("vectors cannot hold such values", instruction);
      if (!access.path) return refuse("an address does not move in even steps", instruction);
      if (!mayBeRerouted(instruction->address()) ||
          !Expander::canWrite(access.address, instruction->address()->type(), context_.vocabulary))
        return refuse("an address cannot be computed anew", instruction);
      if (access.writes() && access.stride().value_or(0) == 0)
        return refuse("a store does not move by a constant step", instruction);
      if (runsEveryRound(instruction)) continue;
      if (access.writes()) return refuse("a store happens only in some rounds", instruction);
      if (!speculate(access))
        return refuse("a load that happens only in some rounds might fault in the others", instruction);
    }
    return true;
  }

  /// The load will be made in every round, where its own alignment is not promised.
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

  /// The loop is closed only just before it is changed, so a use outside may be of any kind.
  bool findNeeded() {
    if (!canCopy(loop_)) return refuse("it cannot be copied");
    std::vector<Value*> pending;
    for (const LoopAccess& access : plan_->accesses)
      if (access.writes()) pending.push_back(access.instruction->storedValue());
    for (const Reduction& reduction : plan_->reductions) pending.push_back(reduction.result);
    for (const Block* block : loop_.blocks()) {
      if (block != loop_.latch() && block->terminator()->is(Opcode::CondBr))
        pending.push_back(block->terminator()->condition());
      for (Instruction* instruction : block->instructions())
        if (isUsedOutside(instruction, loop_) && !noteInduction(instruction)) pending.push_back(instruction);
    }
    while (!pending.empty()) {
      Value* value = pending.back();
      pending.pop_back();
      if (!target_.holds(value->type()))
        return refuse("vectors cannot hold such values", value->as<Instruction>());
      if (loop_.isInvariant(value) || !plan_->needed.insert(value).second) continue;
      auto* instruction = value->as<Instruction>();
      // A counter that is cut down, or scaled, is cheaper as a counter of its own.
      if ((instruction->is(Opcode::Trunc) || instruction->is(Opcode::Mul)) && runsEveryRound(instruction) &&
          noteInduction(instruction))
        continue;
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
    const Type* pointer = first.instruction->address()->type();
    if (!first.stride() || !second.stride() || pointer != second.instruction->address()->type() ||
        !Evolution::isPlainAddress(pointer) || !leadLessOne(first, second).isValid() ||
        !endOf(first).isValid() || !endOf(second).isValid())
      return refuse("two accesses may overlap, and their ranges cannot be compared", second.instruction);
    const auto isSame = [&](const std::pair<size_t, size_t>& check) {
      const LoopAccess& a = plan_->accesses[check.first];
      const LoopAccess& b = plan_->accesses[check.second];
      return a.address.equals(first.address) && b.address.equals(second.address) &&
             a.size() == first.size() && b.size() == second.size();
    };
    if (std::ranges::none_of(plan_->checks, isSame)) plan_->checks.emplace_back(firstIndex, secondIndex);
    return plan_->checks.size() <= MostChecks || refuse("too many of its accesses may overlap");
  }

  /// Rounds in which a later access comes first, which are the negative ones, must not share a vector.
  void limitLanes(Interval overlapping) {
    const auto farthest =
        static_cast<int64_t>(std::min<uint64_t>(rounds_.value_or(UINT32_MAX), UINT32_MAX)) - 1;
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

  unsigned costOf(const LoopAccess& access, unsigned lanes) const {
    const unsigned registers = target_.registersFor(access.instruction->accessType(), lanes);
    if (access.stride() == access.size()) return registers;
    if (access.stride() == -access.size()) return 2 * registers;
    if (access.stride() == 0) return 2;
    // Half a register can be loaded in place; narrower lanes need shuffles.
    return !access.writes() && access.size() == 8 ? 3 * lanes / 2 : 3 * lanes;
  }

  unsigned vectorCost(unsigned lanes) const {
    unsigned cost = 0;
    for (const LoopAccess& access : plan_->accesses) cost += costOf(access, lanes);
    anyInstruction(loop_, [&](const Instruction* instruction) {
      if (!plan_->needed.contains(instruction) || instruction->is(Opcode::Load)) return false;
      const unsigned registers = target_.registersFor(instruction->type(), lanes);
      if (plan_->inductions.contains(instruction))
        cost += registers;
      else if (!isPhi(instruction))
        cost +=
            target_.vectorCost(instruction, lanes,
                               instruction->operandCount() > 1 && loop_.isInvariant(instruction->operand(1)));
      else if (instruction->block() != loop_.header())
        cost += (instruction->operandCount() - 1) * (target_.selectCost() * registers + 1);
      return false;
    });
    return cost;
  }

  bool chooseWidth() {
    unsigned scalarCost = 0;
    uint64_t narrowest = 64;
    anyInstruction(loop_, [&](const Instruction* instruction) {
      if (plan_->needed.contains(instruction) || instruction->isPlainAccess() ||
          (instruction->isTerminator() && instruction->block() != loop_.latch()))
        scalarCost += timeOf(instruction);
      if (instruction->isPlainAccess() || (isPhi(instruction) && plan_->needed.contains(instruction)))
        narrowest = std::min(narrowest, std::max<uint64_t>(instruction->accessType()->primitiveBits(), 8));
      return false;
    });
    const uint64_t atOnce = std::min(mostAtOnce_, rounds_.value_or(UINT64_MAX));
    const uint64_t asked = std::bit_floor(pragmas_.number("vectorize.width").value_or(0));
    const uint64_t widest = std::bit_floor(std::min(
        {asked != 0 ? asked : std::max<uint64_t>(target_.registerBits() / narrowest, 2), atOnce, MostLanes}));

    // The loop's own counting costs about one for each round, in either form.
    double best = isForced() ? 1e9 : scalarCost + 0.25;
    for (uint64_t lanes = asked != 0 ? widest : 2; lanes <= widest && lanes > 1; lanes *= 2) {
      const double each = (vectorCost(lanes) + 1.0) / static_cast<double>(lanes);
      if (each >= best * 0.9) continue;
      best = each;
      plan_->lanes = lanes;
    }
    if (plan_->lanes == 0 || scalarCost == 0) return refuse("vectors would be no faster");
    const uint64_t parts = pragmas_.number("interleave.count")
                               .value_or(vectorCost(plan_->lanes) <= SmallBody && plan_->lanes < 16
                                             ? context_.parameter("interleave", 2)
                                             : 1);
    plan_->parts = std::bit_floor(std::clamp<uint64_t>(parts, 1, std::min(atOnce / plan_->lanes, MostParts)));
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
  uint64_t mostAtOnce_ = UINT64_MAX;
};

} // namespace

std::optional<VectorPlan> planVectorLoop(const Loop& loop, const VectorTarget& target,
                                         FunctionContext& context) {
  return Planner(loop, target, context).run();
}

} // namespace miniopt
