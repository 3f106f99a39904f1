#pragma once

#include "analysis/dependence.h"
#include "analysis/pragmas.h"
#include "analysis/trip_count.h"
#include "transforms/loop/reduction.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/target.h"

namespace miniopt {

/// As many as the widest registers have bytes.
constexpr uint64_t MostLanes = 64;

/// All that is decided about vectorizing one loop before anything is changed. Every polynomial that
/// emitVectorLoop derives from it has been found valid.
struct VectorPlan {
  const Loop* loop;
  TripCount trips;
  std::vector<Reduction> reductions = {};
  /// The values that are affine in the round, and so need no operands.
  HashMap<const Value*, Recurrence> inductions = {};
  /// In the order in which they run.
  std::vector<LoopAccess> accesses = {};
  /// For each load that not every round makes: the alignment that holds in all rounds.
  HashMap<const Instruction*, uint64_t> speculatedAlignments = {};
  /// What has to be computed in every lane.
  HashSet<const Value*> needed = {};
  /// Pairs of accesses, by index and in order, whose addresses are compared before the loop.
  std::vector<std::pair<size_t, size_t>> checks = {};
  unsigned lanes = 0;
  /// How many vectors are worked on side by side.
  unsigned parts = 1;

  uint64_t alignmentFor(const Instruction* access) const {
    const auto speculated = speculatedAlignments.find(access);
    return speculated == speculatedAlignments.end() ? promisedAlignment(access) : speculated->second;
  }
};

/// Null, with a remark, if the loop cannot be vectorized or would not gain.
std::optional<VectorPlan> planVectorLoop(const Loop& loop, const VectorTarget& target,
                                         FunctionContext& context);
/// Sets `lanes` and `parts`, for at most `mostAtOnce` rounds at a time. False if vectors would be no faster.
bool chooseWidth(VectorPlan& plan, uint64_t mostAtOnce, const Pragmas& pragmas, const VectorTarget& target,
                 FunctionContext& context);
void emitVectorLoop(const VectorPlan& plan, FunctionContext& context);

/// A pragma asks for vectors, whatever they cost.
inline bool forcesVectors(const Pragmas& pragmas) {
  return pragmas.number("vectorize.enable") == 1 || pragmas.number("vectorize.width") > 1;
}

/// The two move in step, element by element, so only the distance between them matters.
inline bool moveInStep(const LoopAccess& first, const LoopAccess& second) {
  return first.stride() == second.stride() && first.size() == second.size() && first.isConsecutive();
}

/// For two that move in step: how many bytes the second is ahead of the first, less one.
inline Polynomial leadLessOne(const LoopAccess& first, const LoopAccess& second) {
  return (second.address - first.address) * (first.stride() > 0 ? 1 : -1) - 1;
}

/// Just past the highest byte that it touches up to a given round.
inline Polynomial endOf(const LoopAccess& access) {
  return (access.stride() > 0 ? access.address : access.path->start) + access.size();
}

} // namespace miniopt
