// Takes the conditions of a loop's branches apart.
#pragma once

#include "analysis/loops.h"

namespace miniopt {

/// A truth value, and what it has to be.
struct Requirement {
  Value* condition;
  bool holds;

  /// For a compare: the predicate that has to hold.
  Predicate predicate() const;
};

/// The parts that must all be met for `whole` to be met, and that are enough for it: `a` and `b` for a true
/// `a && b`, or a false `a || b`. They come in the order in which they are evaluated. What is invariant in
/// the loop stays in one piece.
SmallVector<Requirement, 4> partsOf(Requirement whole, const Loop& loop);

/// Whether the latch of a simple loop ends in a conditional branch that may leave it.
bool testsAtLatch(const Loop& loop);
/// What a conditional branch that may leave the loop needs in order to stay in it.
Requirement requirementToStay(const Instruction* branch, const Loop& loop);

} // namespace miniopt
