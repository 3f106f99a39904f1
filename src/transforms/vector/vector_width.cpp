// Chooses how many rounds of a loop run at once: each power of two that fits a register is costed, and the
// cheapest for each round wins. Costs are in simple instructions, as in analysis/costs.h.
#include "transforms/loop/loop_queries.h"
#include "transforms/vector/vector_plan.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// For each register: the access, and a shuffle that turns it round.
constexpr unsigned ReversedAccessCost = 2;
// For each lane of a strided access: its address, the access, and a shuffle.
constexpr unsigned LoneLaneCost = 3;
// The same, if the index must first be taken out of a vector.
constexpr unsigned GatheredLaneCost = 4;
// A gather takes as long for each lane, so more of them would only leave more rounds to the scalar loop.
constexpr unsigned NarrowestGatheredLane = 32;
// Half a register can be loaded in place, which makes two such lanes as cheap as one.
constexpr int64_t HalfRegisterBytes = 8;
// A load that straddles two recent stores waits until both have reached the cache.
constexpr unsigned ForwardingStall = 30;
// A store is no longer recent after this many rounds of the vector loop.
constexpr uint64_t RecentRounds = 8;
// Each float operation of a reduction waits for the one before, in which time this many others could run.
constexpr unsigned FloatLatency = 8;
// Besides its select, each further way into a merge needs a mask.
constexpr unsigned MaskCost = 1;
// The test of a guarded store's whole mask. Each lane adds 1, for the rounds in which they disagree.
constexpr unsigned GuardCost = 2;

// The loop's own counting. The scalar loop shares it among its rounds once it is unrolled.
constexpr double VectorCountingCost = 1;
constexpr double ScalarCountingCost = 0.25;
// More lanes leave more rounds to the scalar loop, so they must bring the cost below this share.
constexpr double WorthwhileShare = 0.9;
constexpr double ForbiddingCost = 1e9;
constexpr uint64_t FewestLanes = 2;

// A body that costs more than this keeps the processor busy by itself.
constexpr unsigned SmallBody = 24;
// From this many lanes on, a second vector would leave too many rounds to the scalar loop.
constexpr unsigned ManyLanes = 16;
constexpr unsigned UsualParts = 2;
// In a body this cheap, the counting still shows with two vectors.
constexpr unsigned TinyBody = 4;
constexpr unsigned PartsOfTinyBody = 4;
// With this many rounds, it does not matter how many are left to the scalar loop.
constexpr uint64_t LongLoop = 256;
// More would run out of registers.
constexpr uint64_t MostParts = 8;

unsigned costOfAccess(const VectorAccess& access, const VectorPlan& plan, unsigned lanes,
                      const VectorTarget& target) {
  using enum VectorAccess::Form;
  const Type* type = access.instruction->accessType();
  const unsigned registers = target.registersFor(type, lanes);
  const unsigned blending = access.blends ? 1 + target.selectCost() + MaskCost : 0;
  const unsigned guarding = access.isGuarded ? GuardCost + lanes : 0;
  switch (access.form) {
  case Consecutive: return (1 + blending) * registers + guarding;
  case Reversed: return (ReversedAccessCost + blending) * registers;
  case Uniform: return 0;
  case Interleaved: {
    const unsigned wideAccess = &access == &plan.accesses[access.leader] ? access.elementsPerRound() : 0;
    return (wideAccess + target.interleavingCost(type, access.elementsPerRound()).value()) * registers;
  }
  case Gathered: return GatheredLaneCost * lanes;
  case Strided: break;
  }
  const bool loadsInPlace = !access.writes() && access.size() == HalfRegisterBytes;
  return loadsInPlace ? LoneLaneCost * lanes / 2 : LoneLaneCost * lanes;
}

unsigned costOfOperation(const Instruction* instruction, const VectorPlan& plan, unsigned lanes,
                         const VectorTarget& target) {
  const unsigned registers = target.registersFor(instruction->type(), lanes);
  if (plan.inductions.contains(instruction) || plan.carried.contains(instruction) ||
      plan.floatSteps.contains(instruction))
    return registers;
  if (!isPhi(instruction)) {
    const bool hasUniformRight =
        instruction->operandCount() > 1 && plan.loop->isInvariant(instruction->operand(1));
    const unsigned bits = plan.laneBitsOf(instruction);
    const unsigned operandBits = plan.laneBitsOf(laneOperandsOf(instruction)[0]);
    if (instruction->isAnyOf(Opcode::ZExt, Opcode::SExt, Opcode::Trunc))
      return bits == operandBits ? 0
                                 : target.vectorCost(instruction, lanes, false, std::max(bits, operandBits));
    return target.vectorCost(instruction, lanes, hasUniformRight,
                             plan.narrowed.contains(instruction) ? bits : WidestLane);
  }
  // A reduction's phi stays a phi, and any other becomes selects.
  if (instruction->block() == plan.loop->header()) return 0;
  return (instruction->operandCount() - 1) * (target.selectCost() * registers + MaskCost);
}

/// Of one round of the vector loop.
unsigned vectorCost(const VectorPlan& plan, unsigned lanes, const VectorTarget& target) {
  unsigned cost = 0;
  for (const VectorAccess& access : plan.accesses) cost += costOfAccess(access, plan, lanes, target);
  for (const uint64_t distance : plan.forwardingDistances)
    if (distance % lanes != 0 && distance < RecentRounds * lanes) cost += ForwardingStall;
  // A select, and the counting of the rounds.
  cost += plan.choices.size() * (target.selectCost() + 1);
  for (const Block* block : plan.loop->blocks()) {
    for (const Instruction* instruction : block->instructions()) {
      if (plan.needed.contains(instruction) && !instruction->is(Opcode::Load))
        cost += costOfOperation(instruction, plan, lanes, target);
    }
    const Instruction* branch = block->terminator();
    if (branch->is(Opcode::Switch))
      cost += branch->caseCount() * (1 + MaskCost) * target.registersFor(branch->condition()->type(), lanes);
  }
  return cost;
}

bool gathersFloats(const VectorPlan& plan) {
  return !plan.floatSteps.empty() || std::ranges::any_of(plan.reductions, [](const Reduction& reduction) {
    return reduction.phi->type()->isFloat();
  });
}

/// The loop around it loads its bounds anew each time, as for the rows of a sparse matrix or the edges of a
/// node. Such loops are mostly short, so the processor works on the sums of several at once.
bool walksRaggedRows(const VectorPlan& plan) {
  const Loop* outer = plan.loop->parent();
  return outer && !plan.trips.distance().allFactors([&](const Factor& factor) {
    return !factor.value->is(Opcode::Load) || outer->isInvariant(factor.value);
  });
}

/// Without its addresses and counting.
unsigned scalarCost(const Block* block, const VectorPlan& plan) {
  unsigned cost = 0;
  for (const Instruction* instruction : block->instructions()) {
    const bool isInnerBranch = instruction->isTerminator() && block != plan.loop->latch();
    if (isInnerBranch || instruction->isPlainAccess() || plan.needed.contains(instruction))
      cost += timeOf(instruction);
    if (instruction->is(Opcode::Switch)) cost += sizeOf(instruction);
  }
  return cost;
}

/// Of one round of the original. What it may skip counts in full, as selects also save its branches from
/// being mispredicted. With a guarded store the branches stay, so that counts half.
unsigned scalarCost(const VectorPlan& plan, const DominatorTree& tree) {
  unsigned cost = plan.choices.size();
  for (const Block* block : plan.loop->blocks()) {
    const bool countsHalf = plan.hasGuardedStore() && !tree.dominates(block, plan.loop->latch());
    cost += scalarCost(block, plan) / (countsHalf ? 2 : 1);
  }
  const bool waitsForFloats = gathersFloats(plan) && !walksRaggedRows(plan);
  return waitsForFloats ? std::max(cost, FloatLatency) : cost;
}

/// How many of the narrowest values that the loop loads, stores or carries fill a register.
uint64_t lanesInRegister(const VectorPlan& plan, const VectorTarget& target) {
  uint64_t narrowest = WidestLane;
  for (const Block* block : plan.loop->blocks()) {
    for (const Instruction* instruction : block->instructions()) {
      if (instruction->isPlainAccess() || (isPhi(instruction) && plan.needed.contains(instruction)))
        narrowest = std::min<uint64_t>(narrowest, instruction->accessType()->primitiveBits());
    }
  }
  const bool gathers =
      std::ranges::count(plan.accesses, VectorAccess::Form::Gathered, &VectorAccess::form) != 0;
  narrowest = std::max<uint64_t>(narrowest, gathers ? NarrowestGatheredLane : NarrowestLane);
  return std::max(target.registerBits() / narrowest, FewestLanes);
}

/// 0 if no number of lanes beats the original.
unsigned chooseLanes(const VectorPlan& plan, uint64_t mostAtOnce, const Pragmas& pragmas,
                     const VectorTarget& target, const DominatorTree& tree) {
  const unsigned original = scalarCost(plan, tree);
  if (original == 0) return 0;
  const uint64_t asked = std::bit_floor(pragmas.number("vectorize.width").value_or(0));
  const uint64_t wanted = asked != 0 ? asked : lanesInRegister(plan, target);
  const uint64_t most = std::bit_floor(std::min({wanted, mostAtOnce, MostLanes}));
  if (most < FewestLanes) return 0;

  unsigned best = 0;
  double bestCost = pragmas.forceVectors() ? ForbiddingCost : original + ScalarCountingCost;
  const uint64_t fewest = asked != 0 ? most : FewestLanes;
  for (uint64_t lanes = fewest; lanes <= most; lanes *= 2) {
    const double cost = (vectorCost(plan, lanes, target) + VectorCountingCost) / static_cast<double>(lanes);
    if (cost >= bestCost * WorthwhileShare) continue;
    best = lanes;
    bestCost = cost;
  }
  return best;
}

uint64_t usualParts(const VectorPlan& plan, const VectorTarget& target, const FunctionContext& context) {
  const unsigned cost = vectorCost(plan, plan.lanes, target);
  if (plan.lanes >= ManyLanes || cost > SmallBody || plan.hasGuardedStore()) return 1;
  const bool isLongAndTiny = plan.trips.constant >= LongLoop && cost <= TinyBody;
  return context.parameter("interleave", isLongAndTiny ? PartsOfTinyBody : UsualParts);
}

} // namespace

bool chooseWidth(VectorPlan& plan, const Pragmas& pragmas, const VectorTarget& target,
                 FunctionContext& context) {
  uint64_t mostAtOnce = plan.mostAtOnce;
  if (plan.trips.constant && plan.trips.constant.value() < mostAtOnce) mostAtOnce = *plan.trips.constant + 1;
  plan.lanes = chooseLanes(plan, mostAtOnce, pragmas, target, context.dominators());
  if (plan.lanes == 0) return false;
  const uint64_t usual = usualParts(plan, target, context);
  const uint64_t wanted = pragmas.number("interleave.count").value_or(usual);
  const uint64_t most = std::min(mostAtOnce / plan.lanes, MostParts);
  plan.parts = std::bit_floor(std::clamp<uint64_t>(wanted, 1, most));
  return true;
}

} // namespace miniopt
