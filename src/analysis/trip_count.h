#pragma once

#include "analysis/evolution.h"

namespace miniopt {

/// How often a loop goes round before one exit is taken, if no other is taken first. The test in round 0
/// compares `first` with `bound`, and the compared value moves towards the bound by `stride` in each round.
struct TripCount {
  Polynomial first;
  Polynomial bound;
  Predicate stays; ///< The loop goes on while this holds.
  bool rises;
  uint64_t stride;
  Type* type; ///< Of the compared integers, and of the count.
  /// The bound may already have been passed in round 0, so the distance to it is not simply the count.
  bool needsGuard;
  /// The number of back edges taken, which is one less than the number of rounds.
  std::optional<uint64_t> constant;
  /// `first` and `bound` are the compared numbers themselves, and not just equal to them in the low bits.
  bool isExact = false;

  /// It is counted as if it met the bound exactly. One that steps over it runs into undefined behaviour,
  /// unless something else has ended the loop by then.
  bool mayMissBound() const { return stays == Predicate::Ne && stride != 1; }
  bool isStrict() const { return !holdsFor(stays, outcome::Equal); }
  Polynomial distance() const { return rises ? bound - first : first - bound; }
};

/// Null if it is not known, or the block does not run in every round.
std::optional<TripCount> tripCountAt(const Loop& loop, const Block* exiting, Evolution& evolution);
/// For a loop that is left only from its latch.
std::optional<TripCount> tripCountOf(const Loop& loop, Evolution& evolution);

/// It goes round a finite number of times, or may be assumed to if it has no effect. Inner loops are not
/// looked at.
bool isSureToEnd(const Loop& loop, const LoopForest& forest, const DominatorTree& tree);
/// The same for every cycle among these blocks.
bool allCyclesEnd(std::span<Block* const> blocks, const LoopForest& forest, const DominatorTree& tree);

} // namespace miniopt
