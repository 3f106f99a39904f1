#pragma once

#include "ir/facts.h"
#include "ir/module.h"

namespace miniopt {

/// The order in which a run of function passes visits the functions.
class Schedule {
public:
  /// With `calleeFirst`, a function waits for the callees that come before it, and the facts are told which
  /// those are. A callee whose blocks another function names never counts as finished.
  Schedule(Module& module, Facts& facts, bool calleeFirst);

  /// The serial order.
  const std::vector<Function*>& functions() const { return functions_; }
  /// Calls `task(index, worker)` for each function. One thread takes them in order.
  void run(unsigned threads, FunctionRef<void(size_t, unsigned)> task) const;

private:
  void runAsGraph(unsigned threads, FunctionRef<void(size_t, unsigned)> task) const;

  bool calleeFirst_;
  std::vector<Function*> functions_;
  std::vector<uint32_t> calleeCounts_;
  std::vector<std::vector<uint32_t>> callers_;
};

} // namespace miniopt
