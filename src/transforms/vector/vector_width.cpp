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
// One load, and a shuffle that spreads it over the lanes.
constexpr unsigned UniformLoadCost = 2;
// For each lane that is gathered or scattered: its address, the access, and a shuffle.
constexpr unsigned LoneLaneCost = 3;
// Half a register can be loaded in place, which makes two such lanes as cheap as one.
constexpr int64_t HalfRegisterBytes = 8;
// Besides its select, each further way into a merge needs a mask.
constexpr unsigned MaskCost = 1;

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
// More would run out of registers.
constexpr uint64_t MostParts = 8;

unsigned costOfAccess(const LoopAccess& access, unsigned lanes, const VectorTarget& target) {
  const unsigned registers = target.registersFor(access.instruction->accessType(), lanes);
  if (access.stride() == access.size()) return registers;
  if (access.stride() == -access.size()) return ReversedAccessCost * registers;
  if (access.stride() == 0) return UniformLoadCost;
  const bool loadsInPlace = !access.writes() && access.size() == HalfRegisterBytes;
  return loadsInPlace ? LoneLaneCost * lanes / 2 : LoneLaneCost * lanes;
}

unsigned costOfOperation(const Instruction* instruction, const VectorPlan& plan, unsigned lanes,
                         const VectorTarget& target) {
  const unsigned registers = target.registersFor(instruction->type(), lanes);
  if (plan.inductions.contains(instruction)) return registers;
  if (!isPhi(instruction)) {
    const bool hasUniformRight =
        instruction->operandCount() > 1 && plan.loop->isInvariant(instruction->operand(1));
    return target.vectorCost(instruction, lanes, hasUniformRight);
  }
  // A reduction's phi stays a phi, and any other becomes selects.
  if (instruction->block() == plan.loop->header()) return 0;
  return (instruction->operandCount() - 1) * (target.selectCost() * registers + MaskCost);
}

/// Of one round of the vector loop.
unsigned vectorCost(const VectorPlan& plan, unsigned lanes, const VectorTarget& target) {
  unsigned cost = 0;
  for (const LoopAccess& access : plan.accesses) cost += costOfAccess(access, lanes, target);
  for (const Block* block : plan.loop->blocks()) {
    for (const Instruction* instruction : block->instructions()) {
      if (plan.needed.contains(instruction) && !instruction->is(Opcode::Load))
        cost += costOfOperation(instruction, plan, lanes, target);
    }
  }
  return cost;
}

/// Of one round of the original, without its addresses and counting.
unsigned scalarCost(const VectorPlan& plan) {
  unsigned cost = 0;
  for (const Block* block : plan.loop->blocks()) {
    for (const Instruction* instruction : block->instructions()) {
      const bool isInnerBranch = instruction->isTerminator() && block != plan.loop->latch();
      if (isInnerBranch || instruction->isPlainAccess() || plan.needed.contains(instruction))
        cost += timeOf(instruction);
    }
  }
  return cost;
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
  return std::max(target.registerBits() / std::max<uint64_t>(narrowest, NarrowestLane), FewestLanes);
}

/// 0 if no number of lanes beats the original.
unsigned chooseLanes(const VectorPlan& plan, uint64_t mostAtOnce, const Pragmas& pragmas,
                     const VectorTarget& target) {
  const unsigned original = scalarCost(plan);
  if (original == 0) return 0;
  const uint64_t asked = std::bit_floor(pragmas.number("vectorize.width").value_or(0));
  const uint64_t wanted = asked != 0 ? asked : lanesInRegister(plan, target);
  const uint64_t most = std::bit_floor(std::min({wanted, mostAtOnce, MostLanes}));
  if (most < FewestLanes) return 0;

  unsigned best = 0;
  double bestCost = forcesVectors(pragmas) ? ForbiddingCost : original + ScalarCountingCost;
  const uint64_t fewest = asked != 0 ? most : FewestLanes;
  for (uint64_t lanes = fewest; lanes <= most; lanes *= 2) {
    const double cost = (vectorCost(plan, lanes, target) + VectorCountingCost) / static_cast<double>(lanes);
    if (cost >= bestCost * WorthwhileShare) continue;
    best = lanes;
    bestCost = cost;
  }
  return best;
}

} // namespace

bool chooseWidth(VectorPlan& plan, uint64_t mostAtOnce, const Pragmas& pragmas, const VectorTarget& target,
                 FunctionContext& context) {
  plan.lanes = chooseLanes(plan, mostAtOnce, pragmas, target);
  if (plan.lanes == 0) return false;
  const bool hasIdleTime = plan.lanes < ManyLanes && vectorCost(plan, plan.lanes, target) <= SmallBody;
  const uint64_t usual = hasIdleTime ? context.parameter("interleave", UsualParts) : 1;
  const uint64_t wanted = pragmas.number("interleave.count").value_or(usual);
  const uint64_t most = std::min(mostAtOnce / plan.lanes, MostParts);
  plan.parts = std::bit_floor(std::clamp<uint64_t>(wanted, 1, most));
  return true;
}

} // namespace miniopt
