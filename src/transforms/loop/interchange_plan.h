// What loop-interchange decides about two nested loops before it changes anything.
#pragma once

#include "analysis/trip_count.h"
#include "transforms/pass.h"

namespace miniopt::interchange {

/// `for (phi = start; test; phi = step)`, where nothing but `phi` changes.
struct Counter {
  Instruction* phi;
  Instruction* step;
  Instruction* test;
  Value* start;
  TripCount trips;
};

struct Nest {
  const Loop* outer;
  const Loop* inner;
  Counter outerCounter;
  Counter innerCounter;
  std::vector<Instruction*> arithmetic = {}; ///< Between the loops, in order.
  /// The phi in which the inner loop gathers a value, and the store of it afterwards; or null.
  Instruction* gathered = nullptr;
  Instruction* store = nullptr;
  uint64_t mostOuterRounds = UINT64_MAX;
};

/// Null if the two cannot be interchanged, or would not gain. `outer` has only innermost loops inside.
std::optional<Nest> planNest(const Loop& outer, FunctionContext& context);

} // namespace miniopt::interchange
