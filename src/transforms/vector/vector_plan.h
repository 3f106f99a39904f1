#pragma once

#include "analysis/dependence.h"
#include "analysis/pragmas.h"
#include "analysis/trip_count.h"
#include "transforms/loop/reduction.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/overlap_checks.h"
#include "transforms/vector/target.h"

#include <algorithm>

namespace miniopt {

/// As many as the widest registers have bytes.
constexpr uint64_t MostLanes = 64;
/// Every pair of accesses is compared.
constexpr size_t MostAccesses = 48;
/// The lanes in which the vector loop numbers its rounds, to find the last that made a choice.
constexpr unsigned RoundNumberBits = 32;

/// A load or store, and how the vector loop makes it.
struct VectorAccess : LoopAccess {
  enum class Form : uint8_t {
    Consecutive,
    Reversed,
    /// It does not move. A load is made once before the vector loop, and a store once after it.
    Uniform,
    /// It takes every second, third or fourth element of a wide access, which its group shares.
    Interleaved,
    /// Lane by lane, in even steps.
    Strided,
    /// Lane by lane, at `base + scale * index`.
    Gathered,
  };

  Form form = Form::Strided;
  /// What holds in all rounds, also in those that skip the access.
  uint64_t alignment = 1;
  /// A store that some rounds skip. Their lanes write back what was there.
  bool blends = false;
  /// The same, where nothing may be written in those rounds. Even its address may then be poison.
  bool isGuarded = false;
  /// How many accesses come before it in a round of the original.
  size_t position = 0;

  /// If it is interleaved: the member of its group with the lowest address, how many elements it lies
  /// above that, and how many reach from the lowest to the highest.
  size_t leader = 0;
  unsigned member = 0;
  unsigned groupSpan = 0;
  /// If it is gathered.
  Factor index = {};

  /// If it is interleaved.
  unsigned elementsPerRound() const { return stride().value() / size(); }
};

/// The vector loop is entered only if a value that makes a stride is the one that leaves no gaps.
struct AssumedStride {
  Value* value;
  int64_t expected;
};

/// The vector loop is entered only if a narrow index does not wrap: if this stays from 0 to below 2^32.
struct AssumedRange {
  Recurrence path;
  static constexpr unsigned IndexBits = 32;
};

/// All that is decided about vectorizing one loop before anything is changed. Every polynomial that
/// emitVectorLoop derives from it has been found valid.
struct VectorPlan {
  const Loop* loop;
  TripCount trips;
  std::vector<Reduction> reductions = {};
  std::vector<LastChoice> choices = {};
  /// The phis that hold what another value was in the round before.
  HashSet<const Value*> carried = {};
  /// The values that are affine in the round, and so need no operands.
  HashMap<const Value*, Recurrence> inductions = {};
  /// The float phis that may be taken to move in even steps, each with its step.
  HashMap<const Value*, Value*> floatSteps = {};
  /// In the order in which the vector loop makes them.
  std::vector<VectorAccess> accesses = {};
  /// What has to be computed in every lane.
  HashSet<const Value*> needed = {};
  /// The integers whose lanes hold only so many of their low bits.
  HashMap<const Value*, unsigned> narrowed = {};

  std::vector<AssumedStride> assumedStrides = {};
  std::vector<AssumedRange> assumedRanges = {};
  OverlapChecks checks = {};
  /// The rounds that the dependences allow at a time.
  uint64_t mostAtOnce = UINT64_MAX;
  /// For each load that reads what an earlier round has stored: how many rounds earlier.
  std::vector<uint64_t> forwardingDistances = {};

  unsigned lanes = 0;
  /// How many vectors are worked on side by side.
  unsigned parts = 1;

  bool reordersAccesses() const { return !std::ranges::is_sorted(accesses, {}, &VectorAccess::position); }
  bool hasGuardedStore() const { return std::ranges::any_of(accesses, &VectorAccess::isGuarded); }
  unsigned laneBitsOf(const Value* value) const {
    const auto found = narrowed.find(value);
    return found == narrowed.end() ? value->type()->primitiveBits() : found->second;
  }
};

/// The vectors that hold one value in the rounds that run at once.
using Parts = SmallVector<Value*, 4>;

/// Null, with a remark, if the loop cannot be vectorized or would not gain.
std::optional<VectorPlan> planVectorLoop(const Loop& loop, const VectorTarget& target,
                                         FunctionContext& context);
/// Remarks that the loop stays scalar, and returns false.
bool refuseVectors(const Loop& loop, FunctionContext& context, std::string_view reason,
                   const Instruction* culprit = nullptr);
/// Sets `loop` and `trips` for a loop that can be counted if an unknown step is 1, and assumes that.
std::optional<VectorPlan> startPlanWithUnitStep(const Loop& loop, Evolution& evolution);
/// A phi that is taken to be carried, but comes from its own earlier values; null if there is none.
const Instruction* findRecurrence(const VectorPlan& plan);
/// Sets `accesses` and what is assumed of them. This and the next two return false, with a remark, if they
/// cannot.
bool planAccesses(VectorPlan& plan, Evolution& evolution, const VectorTarget& target,
                  FunctionContext& context);
/// Whether the load lies in one variable, and is aligned, in each round of a loop that goes round so often.
bool staysInItsObject(const LoopAccess& load, uint64_t backEdges);
/// Sorts `accesses`, and sets their `position`.
bool orderAccesses(VectorPlan& plan, FunctionContext& context);
/// Sets `checks`, `mostAtOnce` and `forwardingDistances`, and forms the interleaved groups.
bool planDependences(VectorPlan& plan, const VectorTarget& target, FunctionContext& context);
/// Sets `narrowed`.
void narrowLanes(VectorPlan& plan);
/// Sets `lanes` and `parts`. False if vectors would be no faster.
bool chooseWidth(VectorPlan& plan, const Pragmas& pragmas, const VectorTarget& target,
                 FunctionContext& context);
void emitVectorLoop(const VectorPlan& plan, FunctionContext& context);

} // namespace miniopt
