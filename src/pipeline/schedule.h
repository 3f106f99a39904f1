#pragma once

#include "ir/module.h"

namespace miniopt {

/// The order in which a run of function passes visits the functions.
class Schedule {
public:
  /// With `calleeFirst`, a function waits for the callees that come before it, and its calls of those are
  /// marked `flag::CalleeDone`. A callee whose blocks another function names never counts as done.
  Schedule(Module& module, bool calleeFirst);

  /// The serial order.
  const std::vector<Function*>& functions() const { return functions_; }
  /// Calls `task(index, worker)` for each function. One thread takes them in order.
  void run(unsigned threads, FunctionRef<void(size_t, unsigned)> task) const;

private:
  void markFinishedCallees(size_t index) const;
  void runAsGraph(unsigned threads, FunctionRef<void(size_t, unsigned)> task) const;

  bool calleeFirst_;
  std::vector<Function*> functions_;
  std::vector<uint32_t> indexOf_; ///< By global id, for the functions that are waited for.
  std::vector<uint32_t> calleeCounts_;
  std::vector<std::vector<uint32_t>> callers_;
};

} // namespace miniopt
